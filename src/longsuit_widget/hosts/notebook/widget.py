"""The widget: it ties a sitting to traits and to the browser's messages."""

import os
from dataclasses import replace
from inspect import signature
from typing import TYPE_CHECKING, Any

import msgspec
from anywidget import AnyWidget
from ipywidgets import Layout
from traitlets import Bool, Bunch, Dict, Instance, Int, TraitError, Unicode, validate

from longsuit_widget.bots.runner.threads import in_background
from longsuit_widget.game import Game, Match, Rules
from longsuit_widget.game.arguments import known_keywords, true_or_false
from longsuit_widget.hosts.notebook import cells, front_end, still
from longsuit_widget.hosts.notebook.presence import Presence
from longsuit_widget.hosts.notebook.traits import SettingTraits
from longsuit_widget.table import insight, messages
from longsuit_widget.table.core import Sitting
from longsuit_widget.table.frames.findings import Finding
from longsuit_widget.table.frames.shapes import Frame
from longsuit_widget.table.inbox import Inbox
from longsuit_widget.table.log import report
from longsuit_widget.table.play import decisions
from longsuit_widget.table.play.arrangement import Arrangement, taken
from longsuit_widget.table.play.decisions import DecisionMade, MoveMade
from longsuit_widget.table.play.level import Levelling
from longsuit_widget.table.play.modes import Vantage
from longsuit_widget.table.play.options import Invitation, Opponents
from longsuit_widget.table.saves.preferences import Preferences
from longsuit_widget.table.saves.saves import Saves
from longsuit_widget.table.settings import SETTINGS

if TYPE_CHECKING:
    import pandas as pd


class Table(SettingTraits, AnyWidget):
    """A table of Crazy Eights. Display it to play.

    game: a `Game` or `Match` to sit down at, in seat 0.
    rules: the rules of the first deal.
    opponents: how many computers, or a list of bots.
    people: how many people share the screen. With 0, you watch the computers.
    inspect: show how each computer decides. It is on by default when you watch.
    hints: show each move's chance of winning on your turn.
    take_turns: the first move of a one-round game goes round the table.
    seed: fixes the deals and, at a given level, the computers' choices.
    remember: `False` reads and writes no file.

    `level`, `level_pinned`, `names`, `avatars`, `speed`, `sound`, `card_face`, `card_back` and
    `background` are keywords too, and traits. Giving a `level` pins it.
    """

    _esm = front_end.LOADER
    _css = front_end.STYLE
    _script = Unicode(front_end.SCRIPT).tag(sync=True)
    _id = Unicode().tag(sync=True)  # the model's, once it is in a notebook's output

    frame = Dict(read_only=True).tag(sync=True)
    # A trait and not a message, because only a trait is sure to arrive after the frame before it.
    _receipt = Dict().tag(sync=True)

    # Each is `None` unless the screen calls for it: see `insight`.
    _inspection = Instance(dict, allow_none=True).tag(sync=True)
    _opinion = Instance(dict, allow_none=True).tag(sync=True)
    _hint = Instance(dict, allow_none=True).tag(sync=True)
    _review = Instance(dict, allow_none=True).tag(sync=True)
    _attempt = Instance(dict, allow_none=True).tag(sync=True)

    rules = Instance(Rules, (), help="The rules of the next deal.")
    opponents = Int(help="How many computers play the next deal.")
    take_turns = Bool(help="The first move of a one-round game goes round the table.")
    last_move = Instance(MoveMade, allow_none=True, read_only=True)
    last_decision = Instance(DecisionMade, allow_none=True, read_only=True)
    inspect = Bool(help="The inspector is open.")
    hints = Bool(help="Your moves show their chances of winning.")

    def __init__(
        self,
        game: Game | Match | None = None,
        *,
        rules: Rules | None = None,
        opponents: Opponents = None,
        people: int = 1,
        inspect: bool | None = None,
        hints: bool = False,
        take_turns: bool = False,
        seed: int | None = None,
        remember: bool = True,
        **chosen: Any,
    ) -> None:
        own = list(signature(Table.__init__).parameters)[1:-1]
        known_keywords("Table", chosen, [*own, *SETTINGS, "layout"])
        invitation = Invitation(game, rules, opponents, people, take_turns, seed)
        remember = true_or_false("remember", remember)
        vantage = Vantage(
            inspector=not people if inspect is None else true_or_false("inspect", inspect),
            hints=true_or_false("hints", hints),
        )
        if "level" in chosen:
            chosen.setdefault("level_pinned", True)
        super().__init__(**chosen)

        # Under Voilà each visitor is a stranger, known only by the token that their browser sends.
        self._on_page = on_page = "VOILA_BASE_URL" in os.environ
        kind = invitation.kind(on_page=on_page) if remember else None
        memory = Saves(kind, awaits_token=remember and on_page)
        strangers = [*invitation.roster.guests, *([] if people else [0])]
        preferences = Preferences(self, memory, chosen, strangers, self._keep)
        self._sitting = Sitting(
            invitation.arrangement,
            invitation.roster,
            memory,
            Levelling(self, preferences),
            vantage,
            seed=invitation.seed,
            on_page=on_page,
            run_guest=in_background,
            on_frame=self._show,
            on_move=self._announce,
        )
        own_layout = [] if isinstance(chosen.get("layout"), Layout) else [self.layout]
        self._presence = Presence(self, own_layout, self._sitting.lock)
        self._insight = insight.Insight(self._sitting, self._put)
        everything = ["frame", "_pictures", *SETTINGS, *insight.TRAITS]
        self._inbox = Inbox(self._sitting, self, preferences, lambda: self.send_state(everything))
        if remember and not on_page:
            memory.open_for_notebooks()
            preferences.recall()
        self.observe(self._rearrange, ["rules", "opponents", "take_turns"])
        self.observe(self._switch, ["inspect", "hints"])
        self.on_msg(self._receive)
        # A bot that never answers must not stop the table from being shown.
        with self._sitting.awaiting_computers(seconds=2):
            self._sitting.open(invitation.match)

    @property
    def match(self) -> Match | None:
        """The match on the table; `None` before the first deal."""
        turns = self._sitting.turns
        return turns.match if turns else None

    @property
    def game(self) -> Game | None:
        """The round on the table. It is live: play a move on it and the table follows."""
        match = self.match
        return match.game if match else None

    @property
    def error(self) -> BaseException | None:
        """What the bot that is holding up play did wrong, in full, with its traceback."""
        turns = self._sitting.playing
        fault = turns.fault if turns else None
        return fault.error if fault else None

    def deal(self) -> None:
        """Start a new game, in place of any that is on the table."""
        with self._sitting.awaiting_computers():
            self._sitting.catch_up()
            self._sitting.deal()

    def step(self) -> bool:
        """Go one move on, in a watched game or from an earlier position. `False` at the end."""
        sitting = self._sitting
        with sitting.awaiting_computers():
            if not (sitting.turns and sitting.vantage.can_step(sitting.turns)):
                return False
            with sitting.changing():
                sitting.vantage.step(sitting.turns)
        return True

    def seek(self, moves: int, round: int | None = None) -> None:
        """Show the position after so many moves of a round: by default, the round in sight."""
        sitting = self._sitting
        with sitting.changing():
            if sitting.turns is None:
                raise ValueError("There is no game on the table yet.")
            in_sight = sitting.vantage.place(sitting.turns).round
            sitting.vantage.seek(sitting.turns, in_sight if round is None else round, moves)

    @property
    def what_if(self) -> Game | None:
        """A copy of the side game that is being tried at the table, if there is one."""
        with self._sitting.lock:
            what_if = self._sitting.vantage.what_if
            return what_if.turns.match.game.copy() if what_if else None

    def decisions(self) -> "pd.DataFrame":
        """A row for each move that a computer has made in this game, with its reason."""
        with self._sitting.lock:
            turns = self._sitting.turns
            made = list(turns.decisions.values()) if turns else []
        return decisions.to_frame(made)

    def close(self) -> None:
        """Take the table off the screen. Its game goes on as a plain `Game`, with no computers."""
        if hasattr(self, "_insight"):  # a table whose arguments were refused is closed too
            with self._sitting.lock:
                self._sitting.close()
                self._insight.stop()
                self._presence.end()
            if self.comm and self._id:
                still.remove(self._id)
        super().close()

    # From the sitting

    def _show(self, frame: Frame) -> None:
        with self.hold_sync():  # one message, so that no hint is ever seen on another position
            self._put("frame", frame)
            self._insight.follow(self.names)
        arrangement = self._sitting.arrangement
        self.rules = arrangement.rules
        self.opponents = arrangement.chairs.count("computer")
        self.take_turns = arrangement.take_turns
        self.inspect = self._sitting.vantage.inspector
        self.hints = self._sitting.vantage.hints

    def _put(self, trait: str, data: Frame | Finding | None) -> None:
        self.set_trait(trait, msgspec.to_builtins(data))

    def _announce(self, made: MoveMade) -> None:
        self.set_trait("last_move", made)
        if isinstance(made, DecisionMade):
            self.set_trait("last_decision", made)

    def notify_change(self, change: Bunch) -> None:
        try:
            super().notify_change(change)
        except Exception as error:
            # An observer's mistake must not leave the computers halfway through their turns.
            if not (hasattr(self, "_inbox") and (self._sitting.busy or self._inbox.answering)):
                raise
            report(f"An observer of Table.{change.name} failed", error)

    # From Python

    @validate("opponents")
    def _check_opponents(self, proposal: Bunch) -> int:
        try:
            self._sitting.arrangement.with_computers(proposal.value)
        except ValueError as error:
            raise TraitError(str(error)) from None
        return int(proposal.value)

    def _rearrange(self, change: Bunch) -> None:
        with self._sitting.lock:
            if self._rearranged(change) != self._sitting.arrangement:
                self._sitting.catch_up()
                with self._sitting.changing():
                    self._sitting.arrangement = self._rearranged(change)

    def _rearranged(self, change: Bunch) -> Arrangement:
        now = self._sitting.arrangement
        if change.name == "rules":
            return now if change.new == now.rules else now.with_rules(change.new)
        if change.name == "opponents":
            same = change.new == now.chairs.count("computer")
            return now if same else now.with_computers(change.new)
        return replace(now, take_turns=change.new)

    def _switch(self, change: Bunch) -> None:
        sitting, what = self._sitting, "inspector" if change.name == "inspect" else "hints"
        with sitting.lock:
            if getattr(sitting.vantage, what) != change.new:
                sitting.catch_up()
                with sitting.changing():
                    sitting.vantage.show(sitting.turns, what, change.new)

    def _keep(self, changed: dict[str, object]) -> None:
        with self._sitting.lock:
            self._sitting.memory.keep_settings(changed)
            self._sitting.show_notice()

    # From the browser

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser may write no trait, so put back whatever it tried to change."""
        if isinstance(sync_data, dict):
            self.send_state([name for name in sync_data if name in self.keys])

    def _receive(self, _: object, content: object, buffers: list[memoryview]) -> None:
        if message := messages.read(content):
            with self._sitting.lock:
                self._receipt = {"id": message.id, "refusal": self._inbox.answer(message, buffers)}
        else:
            self._presence.hear(content)

    # As notebook output

    def __repr__(self) -> str:
        return f"<Table: {self.rules}, {len(taken(self._sitting.arrangement.chairs))} players>"

    @property
    def model_id(self) -> str:
        if hasattr(self, "_presence"):
            self._presence.lend()
        return str(super().model_id)

    def _ipython_display_(self) -> None:
        """The widget, and then a picture for a saved or exported notebook, which has no kernel."""
        with self._presence.showing():
            bundle = super()._repr_mimebundle_() if self.comm else None
            if bundle and cells.in_kernel() and not self._on_page:
                self._id = self.model_id
        data, metadata = bundle or ({"text/plain": repr(self)}, {})
        cells.publish(data, metadata=metadata)
        if bundle and self._id:
            still.show(self._picture(), self._id)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """For hosts other than IPython. It has the picture too, for those that have no widgets."""
        bundle = super()._repr_mimebundle_(**options) if self.comm else None
        if bundle:
            bundle[0]["image/svg+xml"] = self._picture()
        return bundle

    def _picture(self) -> str:
        with self._sitting.lock:
            return still.of_table(self.frame, self._sitting.turns, self.names)
