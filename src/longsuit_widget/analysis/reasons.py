"""Plain words for what can be counted, or inferred, about a position and its moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random

from longsuit_widget.analysis.testbed import Testbed, played_on
from longsuit_widget.game import Move, Suit, engine, scoring
from longsuit_widget.game.masks import suit_mask
from longsuit_widget.game.moves import DRAW
from longsuit_widget.game.state import OVER, State

_DEALS = 200
_FEW_IN_STOCK = 6


def odds(chance: float) -> str:
    """A chance in words, no finer than the sample behind it can bear.

    >>> odds(0.68), odds(0.01), odds(1)
    ('about 7 in 10', 'under 1 in 10', 'over 9 in 10')
    """
    tenths = round(10 * chance)
    return {0: "under 1 in 10", 10: "over 9 in 10"}.get(tenths, f"about {tenths} in 10")


class Reasoner:
    """Words the facts and reasons, from the view alone. `names` replace "Seat 0" and so on."""

    def __init__(self, testbed: Testbed, deals: list[State] | None = None) -> None:
        self._testbed, self._view = testbed, testbed.view
        self._wilds = testbed.sight.wilds
        if deals:
            self._deals = deals

    @cached_property
    def _deals(self) -> list[State]:
        return self._testbed.likely_deals(_DEALS)

    def _odds(self, happens: Callable[[State], object]) -> str:
        return odds(sum(bool(happens(deal)) for deal in self._deals) / len(self._deals))

    def _odds_of_none(self, seat: int, cards: int) -> str:
        return self._odds(lambda deal: not deal.hands[seat] & cards)

    def facts(self, names: Sequence[str] = ()) -> tuple[str, ...]:
        view = self._view
        others = [seat for seat in range(len(view.counts)) if seat != view.seat]
        about_seats = (fact for seat in others for fact in self._about_seat(seat, names))
        return (*about_seats, *self._about_the_rest(others))

    def _about_seat(self, seat: int, names: Sequence[str]) -> Iterator[str]:
        view = self._view
        for suit in self._seems_to_lack(seat)[:2]:
            yield self._drew_on(seat, suit, names)
        if view.counts[seat] == 1:
            eight = self._odds(lambda deal: deal.hands[seat] & self._wilds)
            name = _name(seat, names)
            yield f"The chance that the last card held by {name} is an eight is {eight}."

    def _seems_to_lack(self, seat: int) -> list[Suit]:
        """The suits that it drew on and has not played since, latest first."""
        latest: dict[Suit, str] = {}
        for event in reversed(self._view.history):
            if event.seat == seat and event.kind in ("draw", "play"):
                latest.setdefault(event.suit, event.kind)
        return [suit for suit, kind in latest.items() if kind == "draw"]

    def _drew_on(self, seat: int, suit: Suit, names: Sequence[str]) -> str:
        none = self._odds_of_none(seat, suit_mask(suit.number) & ~self._wilds)
        # A name may be anybody's, or "You", so it gets no pronoun.
        name, holder = _name(seat, names, opening=True), "the hand" if names else "it"
        return f"{name} drew on {suit.word}; {none} that {holder} still has none."

    def _about_the_rest(self, others: list[int]) -> Iterator[str]:
        view = self._view
        if unseen := (self._wilds & ~view.hand.mask & ~view.played.mask).bit_count():
            held = self._odds(lambda deal: any(deal.hands[seat] & self._wilds for seat in others))
            eights = ("One eight is", "Two eights are", "Three eights are", "All four eights are")
            yield f"{eights[unseen - 1]} unseen. The chance that an opponent holds one is {held}."
        if view.stock_size <= _FEW_IN_STOCK and not view.reshuffles_left:
            yield f"The stock has {_cards(view.stock_size)}, and will not be reshuffled."

    def reasons(self, move: Move, names: Sequence[str] = ()) -> tuple[str, ...]:
        if move == DRAW:
            return tuple(self._about_drawing(names))
        after = played_on(self._deals[0], move.number, Random(0))
        if after.phase == OVER:
            return ("Goes out." if move.card else "Ends the round, blocked.",)
        return (*self._about_own_hand(move), *self._about_the_answer(move, after, names))

    def _about_drawing(self, names: Sequence[str]) -> Iterator[str]:
        view, sight = self._view, self._testbed.sight
        if view.owed:
            yield f"Pays the penalty of {_cards(_to_pay(self._deals[0]))}."
            return
        plays = engine.matching(sight)
        in_stock = sum(
            plays >> card & 1 for deal in self._deals for card in deal.stock[: deal.stock_size]
        )
        chance = odds(in_stock / view.stock_size / len(self._deals))
        yield f"The chance that the card drawn plays is {chance}."
        if len(view.legal_moves) > 1:
            following = engine.next_seat(sight)
            stuck = self._odds_of_none(following, plays)
            name = _name(following, names)
            yield f"If the pile stays as it is, the chance that {name} cannot play is {stuck}."

    def _about_own_hand(self, move: Move) -> Iterator[str]:
        view = self._view
        if not move.card:
            if len(view.legal_moves) > 1:
                yield f"Keeps the card, and leaves {view.suit.word} in force."
            return
        suit = move.suit or move.card.suit
        played = 1 << move.card.number
        rest = view.hand.mask & ~played
        more = (rest & suit_mask(suit.number) & ~self._wilds).bit_count()
        if move.suit:
            does = f"Spends an eight to name {suit.word}"
        else:
            does = f"Stays in {suit.word}" if suit == view.suit else f"Changes to {suit.word}"
        aside = ", eights aside" if rest & self._wilds else ""
        yield f"{does}, with {more or 'no'} more of them in hand{aside}."
        if view.rules.target and (points := scoring.points(played, self._wilds)) >= 10:
            yield f"Sheds {points} points."

    def _about_the_answer(self, move: Move, after: State, names: Sequence[str]) -> Iterator[str]:
        view, seat = self._view, after.turn
        if seat == view.seat:
            yield "Earns another turn."
            return
        name = _name(seat, names)
        if seat != engine.next_seat(self._testbed.sight):
            yield f"Makes {name} the next to play."
        after.hands[seat] = after.deck  # to ask the engine for every card that would play
        stuck = self._odds_of_none(seat, engine.playable(after))
        if engine.owed(after):
            yield f"The chance that {name} must draw {_to_pay(after)} is {stuck}."
            return
        yield f"The chance that {name} cannot play on it is {stuck}."
        suit = move.suit or (move.card.suit if move.card else view.suit)
        if suit in self._seems_to_lack(seat):
            yield self._drew_on(seat, suit, names)


def _to_pay(state: State) -> int:
    """The cards that a penalty costs, which is fewer than are owed if the stock runs out."""
    return engine.draw(state.copy(), state.penalty, engine.PAID, Random(0), None).bit_count()


def _name(seat: int, names: Sequence[str], *, opening: bool = False) -> str:
    name = names[seat] if names else f"Seat {seat}"
    return "you" if name == "You" and not opening else name


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count or 'no'} cards"
