"""The arguments of `Table()`, checked and turned into an arrangement."""

import hashlib
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import name_of
from longsuit_widget.game import Game, Match, Rules
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy
from longsuit_widget.game.rules import rules_or_default
from longsuit_widget.table.arrangement import CHAIRS, Arrangement, Roster

Opponents = int | Bot | Sequence[Bot] | None
_tables_on_page: Counter[str] = Counter()


class Invitation:
    def __init__(
        self,
        game: Game | Match | None,
        rules: Rules | None,
        opponents: Opponents,
        people: int,
        take_turns: bool,
        seed: int | None,
    ) -> None:
        if not isinstance(game, Game | Match | None):
            advice = " Pass rules as rules=…" if isinstance(game, Rules) else ""
            raise TypeError(f"game must be a Game or a Match, not {reprlib.repr(game)}.{advice}")
        self.match = Match.from_game(game) if isinstance(game, Game) else game
        self._rules_given = rules is not None
        self.seed = None if seed is None else seed_or_entropy(seed)
        people = whole_number("people", people, 0, self.match.players if self.match else CHAIRS)
        guests, computers = _read_opponents(opponents, people)
        self.roster = Roster(guests, first_chair=people)
        if self.match:
            if rules not in (None, self.match.rules):
                raise ValueError("The game has its own rules, so leave out rules=…")
            if opponents is not None and computers != self.match.players - people:
                raise ValueError(
                    f"The game has {self.match.players} players, "
                    f"so it takes {self.match.players - people} opponents, not {computers}."
                )
            rules, computers = self.match.rules, self.match.players - people
        self.arrangement = replace(
            Arrangement.of(rules_or_default(rules), people, computers),
            take_turns=true_or_false("take_turns", take_turns),
        )

    def kind(self, *, on_page: bool) -> str | None:
        """Equal for tables made with the same arguments. A given or watched game is not saved."""
        if self.match or "person" not in self.arrangement.chairs:
            return None
        # Only what differs from the defaults counts, so a new option does not orphan old saves.
        usual = asdict(Rules())
        arrangement = self.arrangement
        arguments = (
            sorted(item for item in asdict(arrangement.rules).items() if item not in usual.items()),
            self._rules_given,
            arrangement.chairs,
            arrangement.chairs_chosen,
            arrangement.take_turns,
            [name_of(guest) for guest in self.roster.guests.values()],
            self.seed,
        )
        kind = hashlib.sha256(repr(arguments).encode()).hexdigest()[:16]
        if not on_page:
            return kind
        # Like tables on one page are told apart by their order, which a reload keeps.
        _tables_on_page[kind] += 1
        return f"{kind}-{_tables_on_page[kind]}"


def _read_opponents(opponents: Opponents, people: int) -> tuple[Sequence[Bot], int | None]:
    if opponents is None:
        return (), {0: 2, 1: None}.get(people, 0)
    guests: Sequence[Bot] = ()
    count: object = opponents
    if callable(opponents):
        guests, count = [opponents], 1
    elif isinstance(opponents, list | tuple):
        guests, count = opponents, len(opponents)
    fewest, most = max(0, 2 - people), CHAIRS - people
    return guests, whole_number("The number of opponents", count, fewest, most)
