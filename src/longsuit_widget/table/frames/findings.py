"""The shapes of the inspector, hints and review, which are sent apart from the frame.

A chance is from 0 to 1, and a margin is half of a 95% interval.
"""

from typing import Literal

from longsuit_widget.analysis.results import Forced
from longsuit_widget.analysis.reviews.grading import Grade
from longsuit_widget.analysis.reviews.luck import Split
from longsuit_widget.bots.reasons import Prize
from longsuit_widget.game import Suit
from longsuit_widget.table.frames.shapes import Data

AnalysisStage = Literal["first", "refining", "done", "failed"]
ReviewStage = Literal["loading", "working", "done", "failed"]


class MadeData(Data, frozen=True):
    """A move that was made."""

    seat: int
    move: str
    kept: bool
    """The move is "pass", and keeps a drawn card."""


class LoggedData(MadeData, frozen=True):
    why: str | None
    events: int
    """The round's count of events once the move has been made."""


class CandidateData(Data, frozen=True):
    move: str
    score: float | None
    """On the bot's own scale."""


class SearchNodeData(Data, frozen=True):
    move: str
    seat: int
    """The one that makes the move."""
    visits: int
    value: float
    """That seat's mean result."""
    children: list["SearchNodeData"]
    """Most visited first. Rarely visited ones may be left out."""


class BeliefData(Data, frozen=True):
    """What the seat on turn could work out about another seat's hand."""

    seat: int
    chances: dict[str, float]
    """By card."""
    truth: list[str]


class SubjectData(MadeData, frozen=True):
    """One move, and the position that it was made in."""

    number: int
    """Its place in the round, from 1."""
    why: str | None
    """Left out until it is worked out, or if no known bot made the move. It may also be empty."""
    candidates: list[CandidateData]
    """Best first."""
    tree: list[SearchNodeData] | None
    """The first moves of a search tree."""
    hand: list[str]
    pile: list[str]
    """Top card last."""
    suit: Suit
    beliefs: list[BeliefData]


class InspectionData(Data, frozen=True):
    log: list[LoggedData]
    """Every move of the round."""
    subject: SubjectData | None
    """The move that led to the position shown or, in live play, the latest by a computer."""


class StepData(Data, frozen=True):
    seat: int
    move: str


class OptionData(Data, frozen=True):
    move: str
    chance: float
    margin: float
    points: float | None
    """Expected for this round, in a match."""
    gap: float
    """Behind the best move, on the same deals."""
    gap_margin: float
    close: bool
    """It is not the best, but too close to it to call."""
    reasons: tuple[str, ...]
    by_force: Forced | None
    line: list[StepData]
    """In a solved ending, this move and the best play after it. Otherwise empty."""


class AnalysisData(Data, frozen=True):
    number: int
    """Of the move that it is about, from 1. Always 0 in a hint."""
    stage: AnalysisStage
    """The first is a quick look, which stays while the engine loads."""
    deals: int
    prize: Prize
    points_are: Literal["left", "collected"]
    moves: list[OptionData]
    """Every legal move, best first."""
    summary: str
    facts: tuple[str, ...]
    """About the position."""
    assumes: str
    """Who is taken to play on in each seat."""


class GradedData(MadeData, frozen=True):
    number: int
    grade: Grade
    chance: float
    """After this move, on what its seat knew."""
    margin: float
    loss: float
    """The chance that it gave up."""
    loss_margin: float
    forfeit: float
    """The chance that it gave up besides, by not calling "Last card!"."""
    by_force: Forced | None


class ReviewData(Data, frozen=True):
    stage: ReviewStage
    progress: float
    """From 0 to 1."""
    prize: Prize
    moves: list[GradedData]
    """In order, as far as they have been judged."""
    costliest: list[int]
    """The numbers of the inaccuracies and worse, worst first."""
    truth: list[list[float]]
    """The chances with every hand known: after 0, 1, 2… moves, then by seat."""
    split: tuple[Split, ...] | None
    """By seat."""
    assumes: str


class AttemptData(Data, frozen=True):
    """A what-if's first move, once it has been made."""

    graded: GradedData
    original: str | None
    """The move of the real game."""
    analysis: AnalysisData


class Findings(Data, frozen=True):
    """Each is sent as the trait of its name after an underscore, while the screen calls for it."""

    inspection: InspectionData | None
    opinion: AnalysisData | None
    """Of the position of the inspection's subject."""
    hint: AnalysisData | None
    review: ReviewData | None
    """Of the timeline's round."""
    attempt: AttemptData | None


Finding = InspectionData | AnalysisData | ReviewData | AttemptData
FINDING_TRAITS = tuple(f"_{name}" for name in Findings.__struct_fields__)
