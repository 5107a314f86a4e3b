"""What the inspector shows of a round. This is full of hidden cards: see `modes.reveals`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite

from msgspec.structs import replace

from longsuit_widget.analysis.company import Company
from longsuit_widget.bots import SearchNode
from longsuit_widget.bots.opponents import beliefs
from longsuit_widget.game import Game, Move, View
from longsuit_widget.game.moves import PASS
from longsuit_widget.table.frames.findings import (
    BeliefData,
    CandidateData,
    InspectionData,
    LoggedData,
    SearchNodeData,
    SubjectData,
)
from longsuit_widget.table.frames.rounds import animated, codes
from longsuit_widget.table.play.decisions import Account
from longsuit_widget.table.play.guest_output import readable

_LONGEST_REASON = 1000
_MOST_CANDIDATES = 40
_MOST_NODES = 500
_DEEPEST = 40


@dataclass(frozen=True)
class Explanation:
    """An inspection, and the accounts that fill in its reasons as they become ready."""

    of: tuple[object, ...]
    """What is in sight. Equal ones share their work."""
    names: Sequence[str]
    bare: InspectionData = field(compare=False)
    accounts: Mapping[int, Account] = field(compare=False)

    def so_far(self) -> InspectionData:
        ready = {number: each for number, each in self.accounts.items() if each.is_ready}
        log = [
            replace(made, why=_why(ready[number].why(self.names))) if number in ready else made
            for number, made in enumerate(self.bare.log, start=1)
        ]
        subject = self.bare.subject
        if subject and subject.number in ready and (made := ready[subject.number].made):
            # Among equals, the move that was made comes first.
            chosen_first = sorted(made.candidates, key=lambda each: each.move != made.move)
            weighed = sorted(chosen_first, key=_by_score)[:_MOST_CANDIDATES]
            subject = replace(
                subject,
                why=log[subject.number - 1].why,
                candidates=[CandidateData(move.code, _number(score)) for move, score in weighed],
                tree=_tree(made.decision.tree) or None,
            )
        return InspectionData(log, subject)


def log_of(game: Game) -> list[LoggedData]:
    position, log = game.replay(0), []
    for move in game.moves:
        made = move_made(position.view(), move)
        position.play(move)
        log.append(LoggedData(*made, None, len(animated(position.view()))))
    return log


def move_made(view: View, move: Move) -> tuple[int, str, bool]:
    """The fields of a `MadeData`."""
    return view.seat, move.code, move == PASS and len(view.legal_moves) > 1


def subject_of(game: Game, number: int, company: Company) -> SubjectData:
    position = game.replay(number - 1)
    view = position.view()
    believed = beliefs(view, against=company.bots[: game.players])
    return SubjectData(
        *move_made(view, game.moves[number - 1]),
        number=number,
        why=None,
        candidates=[],
        tree=None,
        hand=codes(view.hand),
        pile=codes(view.played),
        suit=view.suit,
        beliefs=[
            BeliefData(
                seat,
                chances={card.code: float(f"{p:.3g}") for card, p in believed[seat].items()},
                truth=codes(hand),
            )
            for seat, hand in enumerate(position.hands)
            if seat != view.seat
        ],
    )


def _why(whole: str | None) -> str | None:
    if whole is None:
        return None
    why = readable(whole[:_LONGEST_REASON])
    return f"{why}…" if len(whole) > _LONGEST_REASON else why


def _number(score: float) -> float | None:
    """JSON has no infinity."""
    return score if isfinite(score) else None


def _by_score(candidate: tuple[Move, float]) -> float:
    score = candidate[1]
    return -score if score == score else float("inf")


def _tree(first_moves: tuple[SearchNode, ...]) -> list[SearchNodeData]:
    """The most visited nodes of a tree of any size."""
    top: list[SearchNodeData] = []
    waiting = [(node, top, 1) for node in first_moves]
    for _ in range(_MOST_NODES):
        if not waiting:
            break
        waiting.sort(key=lambda each: (each[2] == 1, each[0].visits))
        node, siblings, depth = waiting.pop()
        children: list[SearchNodeData] = []
        value = _number(node.value) or 0.0
        siblings.append(SearchNodeData(node.move.code, node.seat, node.visits, value, children))
        if depth < _DEEPEST:
            waiting += [(child, children, depth + 1) for child in node.children]
    return top
