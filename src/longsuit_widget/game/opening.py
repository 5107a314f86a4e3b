"""The position that a round starts from: dealt, or laid out card by card."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from longsuit_widget.game import chance, engine, masks
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.cards import DECK, Card, Hand, Suit
from longsuit_widget.game.rules import Rules
from longsuit_widget.game.state import CHOOSING, MOST_PLAYERS, OWING, State

Cards = str | Iterable[str | Card]
_MOST_OWED = 200


@dataclass(frozen=True)
class Opening:
    """Cards that it does not name lie under the top card."""

    hands: tuple[Hand, ...]
    top: Card
    stock: Hand  # next card first
    suit: Suit
    turn: int
    owed: int
    clockwise: bool
    reshuffles_left: int

    @staticmethod
    @lru_cache(32)  # a tournament plays each deal once for every seat
    def dealt(rules: Rules, players: int, first: int, seed: int) -> "Opening":
        state = State.before_deal(rules, players)
        engine.deal(state, first, chance.stream(seed, "deal"))
        return Opening.just_dealt(state)

    @classmethod
    def just_dealt(cls, state: State) -> Self:
        top, stock = DECK[state.top], stock_of(state)
        return cls(
            hands_of(state), top, stock, top.suit, state.turn, 0, True, state.reshuffles_left
        )

    @classmethod
    def laid_out(
        cls,
        rules: Rules,
        *,
        hands: Sequence[Cards],
        top: str | Card,
        stock: Cards | None,
        suit: str | None,
        turn: int,
        owed: int,
        clockwise: bool,
        reshuffles_left: int | None,
        seed: int,
    ) -> Self:
        # A `Hand` here would seat one card in each place, and a set would seat them in any order.
        listed = isinstance(hands, Sequence) and not isinstance(hands, str | Hand)
        if not listed or not 2 <= len(hands) <= MOST_PLAYERS:
            raise ValueError("hands must be a list of 2 to 4 hands, like ['7H 8S', '2C KD']")
        if isinstance(stock, Set):
            raise ValueError("stock must list its cards, next card first, and a set has no order")
        held = tuple(Hand(sorted(Hand(hand))) for hand in hands)
        if Hand() in held:
            raise ValueError(f"The hand of seat {held.index(Hand())} is empty: the round is over")
        top = Card(top)
        in_stock = Hand(() if stock is None else stock)
        named = Counter([*(card for hand in held for card in hand), top, *in_stock])
        if twice := [card.code for card, times in named.items() if times > 1]:
            raise ValueError(f"There is one deck, but this position names {', '.join(twice)} twice")
        if stock is None:
            spare = State.before_deal(rules, len(held))
            unnamed = masks.DECK ^ Hand(named).mask
            engine.shuffle_into_stock(spare, unnamed, chance.stream(seed, "deal"))
            in_stock = stock_of(spare)
        if reshuffles_left is None:
            reshuffles_left = rules.reshuffles
        return cls(
            hands=held,
            top=top,
            stock=in_stock,
            suit=_suit_in_force(top, suit),
            turn=whole_number("turn", turn, 0, len(held) - 1),
            owed=_owed(rules, top, owed),
            clockwise=true_or_false("clockwise", clockwise),
            reshuffles_left=whole_number("reshuffles_left", reshuffles_left, 0, 9),
        )

    @cached_property
    def under(self) -> Hand:
        named = sum(cards.mask for cards in (*self.hands, self.stock, Hand(self.top)))
        return Hand.from_mask(masks.DECK ^ named)

    def state(self, rules: Rules, rng: engine.Chance) -> State:
        state = State.before_deal(rules, len(self.hands))
        state.hands[: state.players] = [hand.mask for hand in self.hands]
        state.stock_size = len(self.stock)
        state.stock[: state.stock_size] = [card.number for card in self.stock][::-1]
        state.under = self.under.mask
        state.top = self.top.number
        state.suit = self.suit.number
        state.turn = self.turn
        state.direction = 1 if self.clockwise else -1
        state.reshuffles_left = self.reshuffles_left
        engine.reshuffle_if_due(state, rng, None)
        state.penalty = self.owed if state.stock_size else 0
        state.phase = OWING if state.penalty else CHOOSING
        return state


def hands_of(state: State) -> tuple[Hand, ...]:
    return tuple(Hand.from_mask(hand) for hand in state.hands[: state.players])


def stock_of(state: State) -> Hand:
    return Hand.from_numbers(reversed(state.stock[: state.stock_size]))


def _suit_in_force(top: Card, suit: str | None) -> Suit:
    in_force = top.suit if suit is None else Suit(suit)
    if in_force != top.suit and top.rank != "8":
        raise ValueError(f"suit is {in_force.word}, but the top card {top} is no eight to name it")
    return in_force


def _owed(rules: Rules, top: Card, owed: int) -> int:
    owed = whole_number("owed", owed, 0, _MOST_OWED)
    if owed and top.rank != rules.draw_two:
        raise ValueError(f"owed is {owed}, but under these rules {top} makes nobody draw")
    if owed % 2:
        raise ValueError(f"owed is {owed}, but a penalty grows two cards at a time")
    return owed
