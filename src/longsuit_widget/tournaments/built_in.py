"""Tournament games between built-in bots, played wholly by compiled code."""

import zlib
from functools import cached_property

import numpy as np

from longsuit_widget import compiled
from longsuit_widget.belief.knowledge import Knowledge
from longsuit_widget.belief.records import STATE, as_record, as_records, as_state
from longsuit_widget.bots.lineup import RULES_OF_THUMB, line_up
from longsuit_widget.bots.policy import NO_MOVE, WHOLE_ROUND, Policy
from longsuit_widget.game import Match, engine, record
from longsuit_widget.game.moves import move_of
from longsuit_widget.game.state import State
from longsuit_widget.tournaments import arena
from longsuit_widget.tournaments.schedule import Batch, Schedule


class CompiledSchedule(Schedule):
    @cached_property
    def batch_size(self) -> int:
        """About a tenth of a second's work, so that progress shows, but at least one deal."""
        cost = 1 + sum(policy.cost for policy in self._policies())
        rounds = 1 + (self.rules.target or 0) / 25
        return max(1, int(8000 / cost / rounds))

    def play(self, first_deal: int) -> Batch:
        return self._play(first_deal, followed=-1)[0]

    def replay(self, game: int, trace: bytes) -> Match:
        """Moves are too many to keep, so the batch is played again. Its trace is a checksum."""
        batch, place = divmod(game, self.batch_size * len(self.bots))
        again, rounds = self._play(batch * self.batch_size, followed=place)
        if again.trace != trace:
            raise RuntimeError(
                f"Game {game} went differently when played again. It may have been played on "
                "another kind of processor, or a bot's weights may have changed since."
            )
        return Match.from_json(record.write(self.rules, (0,) * len(self.bots), rounds))

    def _policies(self) -> list[Policy]:
        return [bot.compiled_policy() for bot in self.bots]  # type: ignore[attr-defined]

    def _play(self, first_deal: int, followed: int) -> tuple[Batch, list[record.Round]]:
        """All the batch's matches go round by round in step, until the last has ended.

        The rounds returned are those of the game at place `followed` in the batch.
        """
        players, games = len(self.bots), self.games_from(first_deal)
        policies = self._policies()
        lineup, stop = line_up(policies), self.stop.view([("now", np.int64)])[0]
        seatings = (self.seating(games) << 4 * np.arange(players)).sum(axis=1)
        by_thumb = {*map(type, policies)} <= {*map(type, RULES_OF_THUMB)}
        known = None if by_thumb else as_record(Knowledge())
        shares, totals = np.zeros((len(games), players)), np.zeros((len(games), players), np.int64)
        scores = arena.Scores(shares, totals, self.rules.target or 0)
        room = WHOLE_ROUND * (followed >= 0)
        trail = arena.Trail(followed, np.empty(room, np.int64), np.empty(room, STATE))
        dealing, playing = np.random.default_rng([self.seed, first_deal]).spawn(2)
        blank, rounds = as_records(State.before_deal(self.rules, players)), []

        going, first = np.arange(len(games)), 0
        while len(going) and not self.stop[0]:
            deals = blank.repeat(len(games) // players)
            compiled.run(
                arena.play_round, deals, first, going, seatings, lineup, known, scores, trail,
                stop, dealing, playing,
            )  # fmt: skip
            if followed in going:
                rounds.append(self._round(as_state(deals[followed // players]), trail))
            going, first = going[~shares[going].any(axis=1)], (first + 1) % players
        checksum = zlib.crc32(totals.data).to_bytes(4) + playing.bytes(4)
        return self.by_bot(games, shares, totals, checksum), rounds

    def _round(self, dealt: State, trail: arena.Trail) -> record.Round:
        moves = trail.moves[trail.moves != NO_MOVE].tolist()
        states = [dealt, *map(as_state, trail.states[: len(moves)])]
        reshuffled = [
            after.stock[: before.under.bit_count() + (move < engine.DRAW)]
            for before, move, after in zip(states, moves, states[1:], strict=False)
            if after.reshuffles_left < before.reshuffles_left
        ]
        made = [move_of(self.rules, move) for move in moves]
        return record.Round(dealt, self.seed, reshuffled, made)
