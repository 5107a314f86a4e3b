"""A second, naive implementation of the rules, against which the engine is tested.

It was written from the rules in prose and shares nothing with the package: cards are codes
such as "10H", hands are lists, and moves are "7H", "8S>H", "draw" and "pass". Keep it that way,
or the two will agree on their mistakes. It shuffles nothing: it is told every deal and new stock.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

SUITS = ["C", "D", "H", "S"]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def rank_of(card: str) -> str:
    return card[:-1]


def suit_of(card: str) -> str:
    return card[-1]


def points_of(hand: list[str]) -> int:
    special = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 1}
    return sum(special.get(rank_of(card)) or int(rank_of(card)) for card in hand)


def lowest(numbers: list[int]) -> list[int]:
    """The seats that share the lowest number."""
    return [seat for seat, number in enumerate(numbers) if number == min(numbers)]


@dataclass(frozen=True)
class Options:
    hand_size: int | None
    draw_limit: int | None
    free_draw: bool
    may_keep: bool
    reshuffles: int
    draw_two: str | None
    drawn_two_plays: bool
    reverse: str | None
    skip: str | None
    target: int | None

    def cards_dealt(self, players: int) -> int:
        if self.hand_size is not None:
            return self.hand_size
        return 7 if players == 2 else 5


class Round:
    """One round. `new_stock` is given the cards to reshuffle and returns them, next card first."""

    def __init__(
        self,
        options: Options,
        hands: list[list[str]],
        top: str,
        stock: list[str],
        turn: int,
        new_stock: Callable[[list[str]], list[str]],
    ):
        self.options = options
        self.hands = [list(hand) for hand in hands]
        self.pile = [top]
        self.stock = list(stock)
        self.turn = turn
        self.new_stock = new_stock
        self.suit = suit_of(top)
        self.clockwise = True
        self.owed = 0
        self.reshuffles_left = options.reshuffles
        self.passes = 0
        self.drawn: list[str] = []  # in this turn, in order
        self.paid = False  # whether those cards were a penalty
        self.winners: list[int] = []
        self.reached: Counter[str] = Counter()  # rare paths, so a test can prove it met them

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def hand(self) -> list[str]:
        return self.hands[self.turn]

    def points(self) -> list[int]:
        return [points_of(hand) for hand in self.hands]

    def plays(self, card: str) -> bool:
        return rank_of(card) in ("8", rank_of(self.pile[-1])) or suit_of(card) == self.suit

    def twos(self, cards: list[str]) -> list[str]:
        return [card for card in cards if rank_of(card) == self.options.draw_two]

    def ways_to_play(self, card: str) -> list[str]:
        if rank_of(card) == "8" and len(self.hand) > 1:
            return [f"{card}>{suit}" for suit in SUITS]
        return [card]

    def legal_moves(self) -> list[str]:
        if self.over:
            return []
        if self.paid:
            return [*self.twos(self.drawn), "pass"]
        if self.owed:
            return [*self.twos(self.hand), "draw"]
        if self.drawn:
            if not self.plays(self.drawn[-1]):
                return ["draw"]
            return self.ways_to_play(self.drawn[-1]) + (["pass"] if self.options.may_keep else [])
        moves = [way for card in self.hand if self.plays(card) for way in self.ways_to_play(card)]
        if self.stock and (self.options.free_draw or not moves):
            moves.append("draw")
        return moves or ["pass"]

    def move(self, move: str) -> None:
        assert move in self.legal_moves(), f"{move} is not one of {self.legal_moves()}"
        if move == "pass":
            self.pass_turn()
        elif move == "draw" and self.owed:
            self.pay()
        elif move == "draw":
            self.draw()
        else:
            card, _, named = move.partition(">")
            self.play(card, named)

    def play(self, card: str, named: str) -> None:
        self.hand.remove(card)
        self.pile.append(card)
        self.suit = named or suit_of(card)
        self.passes = 0
        if self.paid:
            self.reached["drawn two played"] += 1
        if not self.hand:
            self.reached["out on an eight"] += rank_of(card) == "8"
            self.reached["out on a two"] += rank_of(card) == self.options.draw_two
            self.owed = 0
            self.winners = [self.turn]
            return
        self.reached["reshuffle after a play"] += self.reshuffle_if_due()

        owed = 0
        if rank_of(card) == self.options.draw_two:
            if self.stock:
                owed = self.owed + 2
                self.reached["stacked twos"] += owed > 2
            else:
                self.reached["plain two"] += 1
        if rank_of(card) == self.options.reverse and len(self.hands) > 2:
            self.clockwise = not self.clockwise
            self.reached["reverse"] += 1
        if rank_of(card) == self.options.skip:
            self.end_turn()
            self.reached["skip"] += 1
        self.end_turn()
        self.owed = owed

    def draw(self) -> None:
        self.take_card()
        self.reached["reshuffle after a draw"] += self.reshuffle_if_due()
        if self.plays(self.drawn[-1]):
            return
        if len(self.drawn) == self.options.draw_limit or not self.stock:
            self.end_turn()

    def pay(self) -> None:
        while self.stock and len(self.drawn) < self.owed:
            self.take_card()
            if self.reshuffle_if_due() and len(self.drawn) < self.owed:
                self.reached["reshuffle inside a penalty"] += 1
        self.reached["forgiven penalty"] += len(self.drawn) < self.owed
        if self.options.drawn_two_plays and self.twos(self.drawn):
            self.paid = True
        else:
            self.end_turn()

    def pass_turn(self) -> None:
        if self.drawn:
            self.reached["drawn two kept" if self.paid else "drawn card kept"] += 1
        else:
            self.passes += 1
        if self.passes == len(self.hands):
            self.winners = lowest([len(hand) for hand in self.hands])
            self.reached["blocked"] += 1
            self.reached["shared win"] += len(self.winners) > 1
        else:
            self.end_turn()

    def take_card(self) -> None:
        card = self.stock.pop(0)
        self.hand.append(card)
        self.drawn.append(card)
        self.passes = 0

    def reshuffle_if_due(self) -> bool:
        if self.stock or len(self.pile) == 1 or self.reshuffles_left == 0:
            return False
        under = self.pile[:-1]
        self.stock = list(self.new_stock(under))
        assert sorted(self.stock) == sorted(under), "a new stock is the cards under the top card"
        self.pile = self.pile[-1:]
        self.reshuffles_left -= 1
        return True

    def end_turn(self) -> None:
        self.turn = (self.turn + (1 if self.clockwise else -1)) % len(self.hands)
        self.owed = 0
        self.drawn = []
        self.paid = False


class Scoresheet:
    """A match: it is told each finished round."""

    def __init__(self, options: Options, players: int, dealer: int):
        self.options = options
        self.dealer = dealer
        self.totals = [0] * players
        self.winners: list[int] = []

    @property
    def starter(self) -> int:
        return (self.dealer + 1) % len(self.totals)

    def add(self, finished: Round) -> None:
        assert finished.over
        if self.options.target is None:
            self.winners = finished.winners
            return
        self.totals = [old + new for old, new in zip(self.totals, finished.points(), strict=True)]
        if max(self.totals) >= self.options.target:
            self.winners = lowest(self.totals)
        else:
            self.dealer = self.starter
