"""Tournament games between built-in bots, played wholly by compiled code."""

import zlib

import numpy as np

from longsuit_widget.belief.arrays import Floats
from longsuit_widget.belief.knowledge import Integers
from longsuit_widget.belief.records import KNOWLEDGE, STATE, Records, as_records, as_state
from longsuit_widget.bots import ISMCTS, Bot, Champion, LongSuit, MonteCarlo, RandomCard, style
from longsuit_widget.bots.heuristics import MOST_MOVES
from longsuit_widget.bots.ladder import Level
from longsuit_widget.bots.network import padded
from longsuit_widget.bots.search import lookahead, tree
from longsuit_widget.bots.style import Style
from longsuit_widget.game import Match, record
from longsuit_widget.game.moves import MOVES
from longsuit_widget.game.state import State
from longsuit_widget.tournaments.schedule import Batch, Schedule

_MOST_MOVES_IN_A_ROUND = 5000  # ten stocks of 51 cards, each drawn, kept, played and passed on


def style_of(bot: Bot) -> Style | None:
    """`None` if the bot has to be called: a subclass may differ, and a time limit needs a clock."""
    if getattr(bot, "seconds", None):
        return None
    if type(bot) is RandomCard:
        return Style(style.RANDOM_CARD)
    if type(bot) is LongSuit:
        return Style(style.LONG_SUIT)
    if type(bot) is MonteCarlo:
        return Style(style.MONTE_CARLO, int(bot.deals))
    if type(bot) is ISMCTS:
        return Style(style.TREE_SEARCH, int(bot.iterations), float(bot.explore))
    if type(bot) is Champion:
        return Style(style.NETWORK, int(bot.search))
    if type(bot) is Level:
        return Style(style.NETWORK, lapses=bot.lapses, reluctance=bot.reluctance)
    return None


class CompiledSchedule(Schedule):
    @property
    def _styles(self) -> list[Style]:
        return [each for bot in self.bots if (each := style_of(bot))]

    @property
    def batch_size(self) -> int:
        """About a tenth of a second's work, so that progress shows, but at least one deal."""
        cost = 1.0
        for each in self._styles:
            per_trial = 20 if each.kind == style.NETWORK else 3
            cost += (each.kind > style.LONG_SUIT) * 15 + each.budget * per_trial
        rounds = 1 + (self.rules.target or 0) / 25
        return max(1, int(8000 / cost / rounds))

    def play(self, first_deal: int) -> Batch:
        return self._play(first_deal, followed=-1)[0]

    def replay(self, game: int, trace: bytes) -> Match:
        """Moves are too many to keep, so the batch is played again. Its trace is a checksum."""
        deal = game // len(self.bots)
        again, rounds = self._play(deal - deal % self.batch_size, followed=game)
        if again.trace != trace:
            raise RuntimeError(
                f"Game {game} went differently when played again. It may have been played on "
                "another kind of processor, or a bot's weights may have changed since."
            )
        return Match.from_json(record.write(self.rules, (0,) * len(self.bots), rounds))

    def _play(self, first_deal: int, followed: int) -> tuple[Batch, list[record.Round]]:
        """All the batch's matches go round by round in step, until the last has ended."""
        from longsuit_widget.compiled import arena

        players, target = len(self.bots), self.rules.target or 0
        games = self.games_from(first_deal)
        seating, equipment = self.seating(games), self._equipment()
        shares = np.zeros(seating.shape)
        totals = np.zeros(seating.shape, np.int64)
        dealing, playing = np.random.default_rng([self.seed, first_deal]).spawn(2)
        trail = np.empty((_MOST_MOVES_IN_A_ROUND * (followed >= 0), 54), np.int64)
        rounds = []

        going, first = np.arange(len(games)), 0
        while len(going) and not self.stop[0]:
            dealt = as_records(State.before_deal(self.rules, players)).repeat(len(games) // players)
            arena.deal_compiled(dealt, first, dealing)
            row = int(next(iter(np.flatnonzero(games[going] == followed)), -1))
            now_shares, now_totals = shares[going], totals[going]
            steps = arena.play_rounds_compiled(
                dealt[going // players], seating[going], now_totals, target, now_shares,
                trail, row, self.stop, *equipment, playing,
            )  # fmt: skip
            shares[going], totals[going] = now_shares, now_totals
            if row >= 0:
                rounds.append(self._round(as_state(dealt[going[row] // players]), trail[:steps]))
            going, first = going[~now_shares.any(axis=1)], (first + 1) % players
        checksum = zlib.crc32(totals.data).to_bytes(4) + playing.bytes(4)
        return self.by_bot(games, shares, totals, checksum), rounds

    def _equipment(
        self,
    ) -> tuple[Records, Records, Records | None, Records | None, Records | None, Floats | None]:
        """The arena's working arrays, with `None` for whatever no seated bot needs."""
        styles = self._styles
        learned = [each.kind == style.NETWORK for each in styles]
        searching = [each for each in styles if each.kind in (style.MONTE_CARLO, style.TREE_SEARCH)]
        networks = [
            (bot if isinstance(bot, Champion) else Champion()).network
            for bot, is_learned in zip(self.bots, learned, strict=True)
            if is_learned
        ]
        styles = [each._replace(network=sum(learned[:n])) for n, each in enumerate(styles)]
        looks_ahead = any(each.budget for each in styles if each.kind == style.NETWORK)
        return (
            as_records(*styles),
            np.zeros(4, STATE),
            np.zeros(2, KNOWLEDGE) if networks or searching else None,
            as_records(*padded(networks)) if networks else None,
            np.zeros(max(each.budget for each in searching) + 1, tree.NODE) if searching else None,
            np.zeros((MOST_MOVES, lookahead.COLUMNS)) if looks_ahead else None,
        )

    def _round(self, dealt: State, trail: Integers) -> record.Round:
        rows = trail.tolist()
        reshuffled = [stock[:size] for _, size, *stock in rows if size]
        moves = [MOVES[row[0]] for row in rows]
        return record.Round(dealt, self.seed, reshuffled, moves)
