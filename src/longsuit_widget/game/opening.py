"""The position that a round starts from: dealt, or laid out card by card."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

from longsuit_widget.game import chance, engine
from longsuit_widget.game.arguments import true_or_false, whole_number
from longsuit_widget.game.cards import Card, Hand, Suit
from longsuit_widget.game.rules import MOST_PLAYERS, Rules
from longsuit_widget.game.state import CHOOSING, OWING, State

Cards = str | Iterable[str | Card]
_MOST_OWED = 200


@lru_cache(32)  # a tournament plays each deal once for every seat, so change only a copy
def dealt(rules: Rules, players: int, first: int, seed: int) -> State:
    state = State.before_deal(rules, players)
    engine.deal(state, first, chance.stream(seed, "deal"))
    return state


def laid_out(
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
) -> State:
    """The state that `Game.from_position` describes, once every part of it is checked."""
    # A `Hand` here would seat one card in each place, and a set would seat them in any order.
    listed = isinstance(hands, Sequence) and not isinstance(hands, str | Hand)
    if not listed or not 2 <= len(hands) <= MOST_PLAYERS:
        raise ValueError(f"hands must list 2 to {MOST_PLAYERS} hands, like ['7H 8S', '2C KD']")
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

    state = State.before_deal(rules, len(held))
    if strangers := Hand.from_mask(Hand(named).mask & ~state.deck):
        raise ValueError(f"The deck of these rules has no {', '.join(strangers.code.split())}")
    state.hands[: len(held)] = [hand.mask for hand in held]
    unnamed = state.deck ^ Hand(named).mask
    if stock is None:
        engine.shuffle_into_stock(state, unnamed, chance.stream(seed, "deal"))
    else:
        state.stock[: len(in_stock)] = [card.number for card in reversed(in_stock)]
        state.stock_size, state.under = len(in_stock), unnamed
    state.top, state.suit = top.number, _suit_in_force(rules, top, suit).number
    state.turn = whole_number("turn", turn, 0, len(held) - 1)
    state.penalty = _owed(rules, top, owed)
    state.phase = OWING if state.penalty else CHOOSING
    state.direction = 1 if true_or_false("clockwise", clockwise) else -1
    if reshuffles_left is not None:
        state.reshuffles_left = whole_number("reshuffles_left", reshuffles_left, 0, 9)
    return state


def ready_to_play(start: State, reshuffles: chance.Reshuffles) -> State:
    """A copy. If it was laid out with no stock, it is reshuffled, or else nothing can be owed."""
    state = start.copy()
    engine.reshuffle_if_due(state, reshuffles, None)
    if state.reshuffles_left < start.reshuffles_left:
        reshuffles.finish(state.stock)
    if state.phase == OWING and not state.stock_size:
        state.penalty, state.phase = 0, CHOOSING
    return state


def hands_of(state: State) -> tuple[Hand, ...]:
    return tuple(Hand.from_mask(hand) for hand in state.hands[: state.players])


def stock_of(state: State) -> Hand:
    return Hand.from_numbers(reversed(state.stock[: state.stock_size]))


def _suit_in_force(rules: Rules, top: Card, suit: str | None) -> Suit:
    in_force = top.suit if suit is None else Suit(suit)
    if in_force != top.suit and top.rank != rules.wild:
        raise ValueError(f"suit is {in_force.word}, but the top card {top} is not wild")
    if in_force not in rules.suits:
        raise ValueError(f"suit is {in_force.word}, but the deck of these rules has none")
    return in_force


def _owed(rules: Rules, top: Card, owed: int) -> int:
    owed = whole_number("owed", owed, 0, _MOST_OWED)
    # Under `same_rank`, others of its rank may lie on a big draw.
    made_it = [card for card in rules.deck if card.rank == top.rank] if rules.same_rank else [top]
    is_big = any(rules.big_draw in (card.rank, card.code) for card in made_it)
    if owed and not is_big and top.rank != rules.draw_two:
        raise ValueError(f"owed is {owed}, but under these rules {top} makes nobody draw")
    if owed % (step := rules.big_draw_cards if is_big else 2):
        raise ValueError(f"owed is {owed}, but this penalty grows {step} cards at a time")
    return owed
