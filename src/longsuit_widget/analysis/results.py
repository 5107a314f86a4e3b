"""What an analysis found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from longsuit_widget.analysis.display import render
from longsuit_widget.analysis.reasons import Reasoner
from longsuit_widget.analysis.tally import MoveTally, Z
from longsuit_widget.analysis.testbed import Testbed
from longsuit_widget.bots import heuristics
from longsuit_widget.bots.reasons import doing, prize
from longsuit_widget.game import Card, Move
from longsuit_widget.game.moves import PASS

if TYPE_CHECKING:
    import pandas as pd

# How far the value network is out when no play stands between it and the move, as a standard error.
_ERROR_OF_A_GLANCE = 0.04


@dataclass(frozen=True)
class Option:
    """One legal move. Chances are from 0 to 1, and a margin is half of a 95% interval."""

    move: Move
    win_chance: float
    margin: float
    points: float | None
    """Expected in the hand when the round ends. `None` where points do not count."""
    gap: float
    """Behind the best move, on the same deals."""
    gap_margin: float
    too_close_to_call: bool
    """It is behind the best move by no more than the noise."""
    _reasoner: Reasoner = field(repr=False, compare=False)

    @property
    def reasons(self) -> tuple[str, ...]:
        return self._reasoner.reasons(self.move)


class Analysis:
    """A position's legal moves, judged. `moves` has them best first, and `analysis["7H"]` one."""

    def __init__(
        self, testbed: Testbed, tally: MoveTally, reasoner: Reasoner, *, quick: bool
    ) -> None:
        self.view = view = testbed.view
        self.deals = int(tally.deals.max())
        self.quick = quick
        """These are the value network's first figures, with no play behind them."""
        self.prize = prize(view)
        self.reasoner = reasoner
        self.tally = tally

        seat, best = view.seat, tally.best(view.seat)
        chances, errors = (each[:, seat] for each in tally.chances())
        gaps, gap_errors = (each[best, :, seat] for each in tally.leads())
        if quick:
            errors, gap_errors = (np.hypot(e, _ERROR_OF_A_GLANCE) for e in (errors, gap_errors))
        # A move that was dropped early is placed by its gap, which its own few deals tell best.
        anchor = int(tally.deals.diagonal().argmax())
        top_chance = min(1.0, float(chances[anchor] + gaps[anchor]))
        certain = heuristics.wins_at_once(testbed.sight, testbed.known.target)

        def option(move: Move) -> Option:
            place = testbed.place_of(move)
            gap = max(0.0, float(gaps[place]))
            noise = 0.0 if place == best else tally.z_for_gaps() * float(gap_errors[place])
            return Option(
                move,
                win_chance=max(0.0, top_chance - gap),
                margin=0.0 if certain and move.card else Z * float(errors[place]),
                points=float(tally.points()[place, seat]) if view.rules.target else None,
                gap=gap,
                gap_margin=noise,
                too_close_to_call=place != best and gap <= noise,
                _reasoner=reasoner,
            )

        options = map(option, view.legal_moves)
        self.moves = tuple(sorted(options, key=lambda each: (each.gap, each.too_close_to_call)))

    @property
    def best(self) -> Option:
        return self.moves[0]

    def __iter__(self) -> Iterator[Option]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    def __contains__(self, move: Move | Card | str) -> bool:
        return Move(move) in self.view.legal_moves

    def __getitem__(self, move: Move | Card | str) -> Option:
        for option in self.moves:
            if option.move == Move(move):
                return option
        raise KeyError(f"{Move(move).code} is not a legal move here")

    @property
    def facts(self) -> tuple[str, ...]:
        """What is known, or likely, about the cards that this seat cannot see."""
        return self.reasoner.facts()

    @property
    def summary(self) -> str:
        best = self.best
        chance = f"{best.win_chance:.0%} to win the {self.prize}"
        # Eights that name the same suit are one choice.
        rivals = list({each.move.suit or each.move: each for each in self.moves[::-1]}.values())
        rivals = sorted(rivals, key=self.moves.index)[1:]
        close = [doing(each.move) for each in rivals if each.too_close_to_call]
        first = "passing" if self.view.legal_moves == (PASS,) else doing(best.move)
        if not rivals:
            return f"The only move is {first}: {chance}."
        if len(close) > 2:
            return f"Too close to call between {first} and {len(close)} other moves: {chance}."
        if close:
            *others, last = first, *close
            return f"Too close to call between {', '.join(others)} and {last}: {chance}."
        runner_up = f"{rivals[0].win_chance:.0%} for {doing(rivals[0].move)}"
        lead = "At first sight, the best move is" if self.quick else "The best move is"
        return f"{lead} {first}: {chance}, against {runner_up}."

    def to_frame(self) -> "pd.DataFrame":
        """A row for each move, best first."""
        import pandas as pd

        names = ["win_chance", "margin", "points", "gap", "gap_margin", "too_close_to_call"]
        if not self.view.rules.target:
            names.remove("points")
        columns = {name: [getattr(each, name) for each in self.moves] for name in names}
        columns["reasons"] = [" ".join(each.reasons) for each in self.moves]
        return pd.DataFrame(columns, pd.Index([each.move.code for each in self.moves], name="move"))

    def __repr__(self) -> str:
        rows = (
            f"{each.move.code:<5} {each.win_chance:6.1%} ± {100 * each.margin:.1f}"
            + ("" if each.points is None else f"  {each.points:5.1f} points left")
            + ("  too close to call" if each.too_close_to_call else "")
            for each in self.moves
        )
        return "\n".join([self.summary, *rows])

    def _repr_html_(self) -> str:
        return render("analysis", analysis=self)
