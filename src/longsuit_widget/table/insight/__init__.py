"""The inspector, hints and review: working out what the screen calls for, and keeping it filled."""

from collections.abc import Callable, Sequence
from functools import partial

from longsuit_widget.bots import Decision
from longsuit_widget.table.core import Sitting
from longsuit_widget.table.frames.findings import Finding, InspectionData, LoggedData
from longsuit_widget.table.insight import inspection, jobs
from longsuit_widget.table.insight.analyst import Analyst, Steps, Wish
from longsuit_widget.table.play.turns import Turns

_ANALYSES = ("_hint", "_attempt", "_opinion", "_review")
TRAITS = ("_inspection", *_ANALYSES)


class Insight:
    def __init__(self, sitting: Sitting, show: Callable[[str, Finding | None], None]) -> None:
        self.analyst = Analyst(sitting.lock, show)
        self._sitting = sitting
        self._vantage = sitting.vantage
        self._show = show
        self._names: tuple[str, ...] = ()
        self._analysed: jobs.Analysed = {}

    def follow(self, chosen_names: Sequence[str]) -> None:
        """Bring every trait into line with the frame that has just been sent."""
        real, playing = self._sitting.turns, self._sitting.playing
        if real is None or playing is None:
            self.stop()
            return
        chosen = dict(enumerate(chosen_names))
        self._names = tuple(chosen.get(seat.chair) or seat.name for seat in playing.seats)
        opinion = self._inspect(real)
        self.analyst.want({
            "_hint": self._hint(playing),
            "_attempt": self._attempt(real),
            "_opinion": opinion,
            "_review": self._review(real),
        })  # fmt: skip

    def stop(self) -> None:
        self._show("_inspection", None)
        self.analyst.want(dict.fromkeys(_ANALYSES))

    def _inspect(self, real: Turns) -> Wish | None:
        """Show the inspection, and say which second opinion goes with it."""
        vantage = self._vantage
        if not vantage.revealing:
            self._show("_inspection", None)
            return None
        game, decisions = vantage.round(real), self._decisions(real)
        log = inspection.log_of(game, decisions)
        number = self._subject(real, log)
        subject = inspection.subject_of(game, number, decisions.get(number)) if number else None
        self._show("_inspection", InspectionData(log, subject))
        if not number:
            return None
        view = game.replay(number - 1).view()
        if vantage.reviewing and not vantage.what_if:
            move, round_ = game.moves[number - 1], vantage.place(real).round
            return self._wish(jobs.as_reviewed, view, move, round_, number, self._names)
        return self._wish(jobs.analysing, view, number, self._names)

    def _decisions(self, real: Turns) -> dict[int, Decision]:
        """Those of the round in sight, by number."""
        what_if, shown = self._vantage.what_if, self._vantage.place(real).round
        made = [each for each in real.decisions.values() if each.round == shown]
        if what_if:
            shared = [each for each in made if each.number <= what_if.place.at]
            made = [*shared, *what_if.turns.decisions.values()]
        return {each.number: each.decision for each in made}

    def _subject(self, real: Turns, log: list[LoggedData]) -> int:
        """The number of the move to explain, or 0."""
        vantage = self._vantage
        if not vantage.what_if and (vantage.earlier or vantage.reviewing or real.watched):
            return vantage.place(real).at
        seats = (vantage.what_if.turns if vantage.what_if else real).seats
        by_computers = (n for n, made in enumerate(log, start=1) if not seats[made.seat].person)
        return max(by_computers, default=0)

    def _hint(self, playing: Turns) -> Wish | None:
        vantage, what_if = self._vantage, self._vantage.what_if
        view, moves = playing.view, len(playing.match.game.moves)
        if what_if:
            withheld = what_if.retry and moves == what_if.place.at
        else:
            withheld = playing.watched or vantage.earlier is not None
        if not vantage.hints or withheld or not view.legal_moves:
            return None
        # It has no number, because a count of the moves would tell of cards that were kept.
        return self._wish(jobs.analysing, view, 0, self._names)

    def _attempt(self, real: Turns) -> Wish | None:
        what_if = self._vantage.what_if
        if what_if is None:
            return None
        (round_, at), tried = what_if.place, what_if.turns.match.game
        if len(tried.moves) == at:
            return None
        view, move = tried.replay(at).view(), tried.moves[at]
        original = next(iter(real.match.rounds[round_].moves[at:]), None)
        return self._wish(jobs.judging_attempt, view, move, original, round_, at + 1, self._names)

    def _review(self, real: Turns) -> Wish | None:
        vantage = self._vantage
        if not vantage.reviewing or vantage.what_if:
            return None
        # The round is over, so no other thread will change it.
        return self._wish(jobs.going_over, vantage.round(real), vantage.place(real).round)

    def _wish(self, job: Callable[..., Steps], *arguments: object) -> Wish:
        return Wish((job, *arguments), partial(job, self._analysed, *arguments))
