"""The arguments of `Table()`, checked and turned into an arrangement."""

import hashlib
import reprlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from longsuit_widget.bots import Bot
from longsuit_widget.bots.contract import name_of
from longsuit_widget.game import Game, Match, Rules
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.chance import seed_or_entropy
from longsuit_widget.game.rules import rules_or_default
from longsuit_widget.table.play.arrangement import CHAIRS, Arrangement, Roster, taken
from longsuit_widget.table.saves.saves import Kind

Opponents = int | Bot | Sequence[Bot] | None
_tables_on_page: Counter[str] = Counter()


class Options:
    def __init__(
        self,
        game: Game | Match | None = None,
        *,
        rules: Rules | None = None,
        opponents: Opponents = None,
        people: int = 1,
        take_turns: bool = False,
        seed: int | None = None,
        remember: bool = True,
        on_page: bool = False,
        settings: Iterable[str] = (),
    ) -> None:
        self.remember = true_or_false("remember", remember)
        self.on_page = on_page
        """Each visitor is a stranger, known only by the token that their browser sends."""
        self.settings = tuple(settings)
        """The names of those that were given, and so win over what is remembered."""
        if not isinstance(game, Game | Match | None):
            advice = " Pass rules as rules=…" if isinstance(game, Rules) else ""
            raise TypeError(f"game must be a Game or a Match, not {reprlib.repr(game)}.{advice}")
        self.match = Match.from_game(game) if isinstance(game, Game) else game
        self._one_round = isinstance(game, Game)
        self._rules_given = rules is not None
        self.seed = None if seed is None else seed_or_entropy(seed)
        people = whole_number("people", people, 0, self.match.players if self.match else CHAIRS)
        guests, computers = _read_opponents(opponents, people)
        self.roster = Roster(guests, first_chair=people)
        self.strangers = [*self.roster.guests, *([] if people else [0])]
        """The chairs whose occupants go by their own names, and leave none behind."""
        # As if there were no game, so that a plain `Table()` can offer a game that was given.
        self._asked_for = replace(
            Arrangement.of(rules_or_default(rules), people, computers),
            take_turns=true_or_false("take_turns", take_turns),
        )
        self.arrangement = self._asked_for
        if self.match:
            if rules not in (None, self.match.rules):
                raise ValueError("The game has its own rules, so leave out rules=…")
            if opponents is not None and computers != self.match.players - people:
                raise ValueError(
                    f"The game has {self.match.players} players, "
                    f"so it takes {self.match.players - people} opponents, not {computers}."
                )
            self.arrangement = replace(
                Arrangement.of(self.match.rules, people, self.match.players - people),
                take_turns=self._asked_for.take_turns,
            )

    def kind(self) -> Kind | None:
        """Equal for tables made with the same arguments. A table of bots saves no game."""
        arrangement, match, on_page = self._asked_for, self.match, self.on_page
        if "person" not in arrangement.chairs or not self.remember:
            return None
        family = _digest(
            _unusual(arrangement.rules),
            self._rules_given,
            # Empty chairs after the fourth are left out, so that older saves keep their kind.
            arrangement.chairs[: max(4, len(taken(arrangement.chairs)))],
            arrangement.chairs_chosen,
            arrangement.take_turns,
            [name_of(guest) for guest in self.roster.guests.values()],
            self.seed,
        )
        if match:
            family += f"/{_digest(_unusual(match.rules), match.players)}"
        if on_page:
            # Like tables on one page are told apart by their order, which a reload keeps.
            _tables_on_page[family] += 1
            family += f"-{_tables_on_page[family]}"
        if match is None:
            return Kind(family, family, given=False)
        game = match.game
        cards = [hand.code for hand in (*game.hands, game.stock, game.played)]
        name = f"{family}/{_digest(cards, game.turn, game.suit.value, game.owed, match.totals)}"
        # A cell with no seed deals other cards at each run, and should still find its match. But a
        # notebook has many positions, and one is no reason to offer another.
        return Kind(name, name if self._one_round and not on_page else family, given=True)


def _unusual(rules: Rules) -> list[tuple[str, object]]:
    """What differs from the defaults, so that a new option does not orphan old saves."""
    return sorted(asdict(rules).items() - asdict(Rules()).items())


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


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
