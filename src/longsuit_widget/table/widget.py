"""The widget: it ties a sitting to traits and to the browser's messages."""

import inspect
import itertools
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Bunch, Dict, Instance, Int, TraitError, validate

from longsuit_widget.game import Game, Match, Rules, picture
from longsuit_widget.game.arguments import known_keywords, true_or_false
from longsuit_widget.home import data_folder
from longsuit_widget.table import messages, settings
from longsuit_widget.table.arrangement import taken
from longsuit_widget.table.database import Database
from longsuit_widget.table.frame import Frame
from longsuit_widget.table.invitation import Invitation, Opponents
from longsuit_widget.table.memory import Memory
from longsuit_widget.table.preferences import Preferences
from longsuit_widget.table.settings import SETTINGS, Settings
from longsuit_widget.table.sitting import MoveMade, Sitting

_STATIC = Path(__file__).parent / "static"
_LARGEST_UPLOAD = 4_000_000  # the browser has shrunk a picture well below this
_places_on_page = itertools.count()


class Table(Settings, AnyWidget):
    """A table of Crazy Eights. Display it to play.

    game: a `Game` or `Match` to sit down at, in seat 0.
    rules: the rules of the first deal.
    opponents: how many computers, or a list of bots.
    people: how many people share the screen.
    take_turns: the first move of a one-round game goes round the table.
    seed: fixes the deals and the computers' choices.
    remember: `False` reads and writes no file.

    `names`, `avatars`, `speed`, `sound`, `card_face`, `card_back` and `background` are keywords
    too, and traits.
    """

    _esm = (_STATIC / "table.js").read_text(encoding="utf-8")
    _css = (_STATIC / "table.css").read_text(encoding="utf-8")

    frame = Dict(read_only=True).tag(sync=True)
    # A trait and not a message, because only a trait is sure to arrive after the frame before it.
    _receipt = Dict().tag(sync=True)

    rules = Instance(Rules, (), help="The rules of the next deal.")
    computers = Int(help="How many computers play the next deal.")
    take_turns = Bool(help="The first move of a one-round game goes round the table.")
    last_move = Instance(MoveMade, allow_none=True, read_only=True)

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
        **chosen: Any,
    ) -> None:
        own = [name for name in inspect.signature(Table).parameters if name != "chosen"]
        known_keywords("Table", chosen, [*own, *SETTINGS, "layout"])
        invitation = Invitation(game, rules, opponents, people, take_turns, seed)
        remember = true_or_false("remember", remember)
        super().__init__(**chosen)

        # Under Voilà each visitor is a stranger, known only by the token that their browser sends.
        on_page = "VOILA_BASE_URL" in os.environ
        self._awaits_token = remember and on_page
        self._memory = Memory(
            Database(data_folder() / "longsuit.sqlite3"),
            invitation.kind(next(_places_on_page) if on_page else 0),
        )
        self._sitting = Sitting(
            invitation.arrangement,
            invitation.roster,
            self._memory,
            seed=invitation.seed,
            on_frame=self._show,
            on_move=self._announce,
        )
        self._preferences = Preferences(self, self._memory, chosen, invitation.roster.guests)
        if remember and not on_page:
            self._memory.open_for_notebooks()
            self._preferences.recall()
        self.observe(self._rearrange, ["rules", "computers", "take_turns"])
        self.on_msg(self._receive)
        with self._sitting.changing(save=False):
            if invitation.match:
                self._sitting.sit_at(invitation.match, invitation.arrangement.chairs)

    @property
    def match(self) -> Match | None:
        """The match on the table; `None` before the first deal."""
        return self._sitting.turns.match if self._sitting.turns else None

    @property
    def game(self) -> Game | None:
        """The round on the table. It is live: play a move on it and the table follows."""
        return self.match.game if self.match else None

    @property
    def error(self) -> BaseException | None:
        """What the bot that is holding up play did wrong, in full, with its traceback."""
        turns = self._sitting.turns
        return turns.fault.__cause__ if turns and turns.fault else None

    def deal(self) -> None:
        """Start a new game, in place of any that is on the table."""
        with self._sitting.changing():
            self._sitting.deal()

    # From the sitting

    def _show(self, frame: Frame) -> None:
        self.set_trait("frame", frame | {"awaitsToken": self._awaits_token})
        arrangement = self._sitting.arrangement
        self.rules = arrangement.rules
        self.computers = arrangement.chairs.count("computer")
        self.take_turns = arrangement.take_turns

    def _announce(self, made: MoveMade) -> None:
        self.set_trait("last_move", made)

    def notify_change(self, change: Bunch) -> None:
        try:
            super().notify_change(change)
        except Exception:
            # An observer's mistake must not leave the computers halfway through their turns.
            if not self._sitting.busy:
                raise
            self.log.exception("An observer of Table.%s failed", change.name)

    # From Python

    @validate("computers")
    def _check_computers(self, proposal: Bunch) -> int:
        try:
            self._sitting.arrangement.with_computers(proposal.value)
        except ValueError as error:
            raise TraitError(str(error)) from None
        return int(proposal.value)

    def _rearrange(self, change: Bunch) -> None:
        with self._sitting.lock:
            now = wanted = self._sitting.arrangement
            if change.name == "rules" and change.new != now.rules:
                wanted = now.with_rules(change.new)
            elif change.name == "computers" and change.new != now.chairs.count("computer"):
                wanted = now.with_computers(change.new)
            elif change.name == "take_turns":
                wanted = replace(now, take_turns=change.new)
            if wanted != now:
                with self._sitting.changing():
                    self._sitting.arrangement = wanted

    # From the browser

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser may write no trait, so put back whatever it tried to change."""
        self.send_state([name for name in sync_data if name in self.keys])

    def _receive(self, _: object, content: object, buffers: list[memoryview]) -> None:
        message = messages.read(content)
        if message is None or sum(map(len, buffers)) > _LARGEST_UPLOAD:
            return
        refusal = None
        with self._sitting.lock:
            try:
                self._answer(message, buffers)
            except (ValueError, TraitError) as error:
                refusal = str(error)[:300]
            except Exception:
                # Left alone, it would show in no log, and its text would reach the browser.
                self.log.exception("Long Suit could not handle %s", type(message).__name__)
                refusal = "Something went wrong at the table. The Jupyter log has the details."
            self._receipt = {"id": message.id, "refusal": refusal}

    def _answer(self, message: messages.Message, buffers: list[memoryview]) -> None:
        match message:
            case messages.Hello():
                if self._awaits_token:
                    self._awaits_token = False
                    self._memory.open_for_browser(message.token)
                    self._preferences.recall()
                    self._sitting.refresh()
            case messages.Ping():
                if not self._sitting.catch_up() and message.revision != self._sitting.revision:
                    self.send_state(["frame", *SETTINGS])
            case messages.Set():
                value = bytes(buffers[0]) if buffers else message.value
                settings.from_browser(self, message.name, value, message.chair)
            case _:
                self._sitting.handle(message)

    # As notebook output

    def __repr__(self) -> str:
        return f"<Table: {self.rules}, {len(taken(self._sitting.arrangement.chairs))} players>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Adds a picture, for a saved or exported notebook where no kernel is running."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0]["image/svg+xml"] = self._picture()
        return bundle

    def _picture(self) -> str:
        chosen = dict(enumerate(self.names))
        if turns := self._sitting.turns:
            view, seats = turns.view, self.frame["round"]["seats"]
            hands = [
                view.hand if n == view.seat and view.hand else count
                for n, count in enumerate(view.counts)
            ]
            names = [chosen.get(seat["chair"]) or seat["name"] for seat in seats]
            return picture.of_round(view, hands, self.frame["round"]["turn"], names)
        chairs = self.frame["chairs"]
        return picture.of_seats(
            [chosen.get(n) or chairs[n]["name"] for n in taken(self._sitting.arrangement.chairs)]
        )
