"""A second, naive implementation of the rules, against which the engine is tested.

It was written from the rules in prose and shares nothing with the package: cards are codes
such as "10H", hands are lists, and moves are "7H", "8S>H", "7H uncalled", "draw" and "pass".
Keep it that way, or the two will agree on their mistakes.
It shuffles nothing: it is told every deal and new stock.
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


def points_of(hand: list[str], wild: str = "8") -> int:
    special = {"J": 10, "Q": 10, "K": 10, "A": 1} | {wild: 50}
    return sum(special.get(rank_of(card)) or int(rank_of(card)) for card in hand)


def lowest(numbers: list[int]) -> list[int]:
    """The seats that share the lowest number."""
    return [seat for seat, number in enumerate(numbers) if number == min(numbers)]


@dataclass(frozen=True)
class Options:
    suits: str
    ranks: str
    wild: str
    after_draw: str
    big_draw: str | None
    big_draw_cards: int
    same_rank: bool
    last_card_call: bool
    blocked: str
    scoring: str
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

    def deck(self) -> list[str]:
        return [rank + suit for suit in self.suits for rank in self.ranks.split()]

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
        self.laid: list[str] = []  # played in this turn
        self.winners: list[int] = []
        self.reached: Counter[str] = Counter()  # rare paths, so a test can prove it met them

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def hand(self) -> list[str]:
        return self.hands[self.turn]

    def points(self) -> list[int]:
        return [points_of(hand, self.options.wild) for hand in self.hands]

    def scores(self) -> list[int]:
        points = self.points()
        if self.options.scoring == "penalty":
            return points
        return [
            sum(other - own for other in points if other > own) if seat in self.winners else 0
            for seat, own in enumerate(points)
        ]

    def is_wild(self, card: str) -> bool:
        return rank_of(card) == self.options.wild

    def plays(self, card: str) -> bool:
        same_rank = rank_of(card) == rank_of(self.pile[-1])
        return self.is_wild(card) or same_rank or suit_of(card) == self.suit

    def answers(self, cards: list[str]) -> list[str]:
        """Only a two answers, and only a two is answered."""
        two = self.options.draw_two
        return [card for card in cards if rank_of(card) == rank_of(self.pile[-1]) == two]

    def more_of(self, played: str) -> list[str]:
        if not self.options.same_rank or self.is_wild(played):
            return []
        return [card for card in self.hand if rank_of(card) == rank_of(played) and card != played]

    def ways_to_play(self, card: str) -> list[str]:
        if self.is_wild(card) and len(self.hand) > 1:
            return [f"{card}>{suit}" for suit in self.options.suits]
        return [card]

    def legal_moves(self) -> list[str]:
        options = self.options
        if self.over:
            return []
        if self.laid:
            return [*self.more_of(self.laid[-1]), "pass"]
        if self.paid:
            return [*self.answers(self.drawn), "pass"]
        if self.owed:
            return [*self.answers(self.hand), "draw"]
        if self.drawn and options.after_draw == "drawn":
            if not self.plays(self.drawn[-1]):
                return ["draw"]
            return self.ways_to_play(self.drawn[-1]) + (["pass"] if options.may_keep else [])
        moves = [way for card in self.hand if self.plays(card) for way in self.ways_to_play(card)]
        at_the_limit = len(self.drawn) == options.draw_limit
        if self.stock and not at_the_limit and (options.free_draw or not moves):
            return [*moves, "draw"]
        if not moves or (self.drawn and options.may_keep):
            return [*moves, "pass"]
        return moves

    def needs_a_call(self, move: str) -> bool:
        if not self.options.last_card_call or move in ("draw", "pass") or len(self.hand) != 2:
            return False
        return not self.more_of(move.partition(">")[0])

    def move(self, move: str) -> None:
        move, uncalled, _ = move.partition(" uncalled")
        assert move in self.legal_moves(), f"{move} is not one of {self.legal_moves()}"
        assert not uncalled or self.needs_a_call(move)
        if move == "pass":
            self.pass_turn()
        elif move == "draw" and self.owed:
            self.pay()
        elif move == "draw":
            self.draw()
        else:
            card, _, named = move.partition(">")
            self.play(card, named, bool(uncalled))

    def play(self, card: str, named: str, uncalled: bool) -> None:
        options = self.options
        self.reached["older card after a draw"] += bool(
            self.drawn and not self.laid and card not in self.drawn
        )
        self.reached["drawn two played"] += self.paid
        self.reached["followed"] += bool(self.laid)
        self.hand.remove(card)
        self.pile.append(card)
        self.laid.append(card)
        self.suit = named or suit_of(card)
        self.passes = 0
        self.paid = False
        if not self.hand:
            self.reached["out on a wild card"] += self.is_wild(card)
            self.reached["out on a two"] += rank_of(card) == options.draw_two
            self.owed = 0
            self.winners = [self.turn]
            return
        self.reached["reshuffle after a play"] += self.reshuffle_if_due()
        for _ in range(2 if uncalled else 0):
            if self.stock:
                self.take_card()
                self.reshuffle_if_due()
                self.reached["forfeit"] += 1

        if not self.stock:
            self.reached["plain two"] += rank_of(card) == options.draw_two
            self.owed = 0
        elif rank_of(card) == options.draw_two:
            self.owed += 2
            self.reached["stacked twos"] += self.owed > 2
        elif options.big_draw in (card, rank_of(card)):
            self.owed += options.big_draw_cards
            self.reached["big draws added up"] += self.owed > options.big_draw_cards
        if rank_of(card) == options.reverse and len(self.hands) > 2 and len(self.laid) == 1:
            self.clockwise = not self.clockwise
            self.reached["reverse"] += 1
        if uncalled or not self.more_of(card):
            self.stop_playing()

    def stop_playing(self) -> None:
        owed = self.owed
        if rank_of(self.pile[-1]) == self.options.skip:
            self.reached["skip"] += 1
            self.reached["two skips as one"] += len(self.laid) > 1
            self.end_turn()
        self.end_turn()
        self.owed = owed

    def draw(self) -> None:
        self.take_card()
        self.reached["reshuffle after a draw"] += self.reshuffle_if_due()
        if self.options.after_draw == "any" or self.plays(self.drawn[-1]):
            return
        if len(self.drawn) == self.options.draw_limit or not self.stock:
            self.end_turn()

    def pay(self) -> None:
        while self.stock and len(self.drawn) < self.owed:
            self.take_card()
            if self.reshuffle_if_due() and len(self.drawn) < self.owed:
                self.reached["reshuffle inside a penalty"] += 1
        self.reached["forgiven penalty"] += len(self.drawn) < self.owed
        if self.options.drawn_two_plays and self.answers(self.drawn):
            self.paid = True
        else:
            self.end_turn()

    def pass_turn(self) -> None:
        if self.laid:
            self.reached["stopped early"] += 1
            self.stop_playing()
            return
        if self.drawn:
            self.reached["drawn two kept" if self.paid else "drawn card kept"] += 1
        else:
            self.passes += 1
        if self.passes == len(self.hands):
            sizes = [len(hand) for hand in self.hands]
            self.winners = lowest(sizes if self.options.blocked == "cards" else self.points())
            self.reached["blocked"] += 1
            self.reached["blocked, and not the fewest cards"] += self.winners != lowest(sizes)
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
        self.laid = []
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
        self.totals = [old + new for old, new in zip(self.totals, finished.scores(), strict=True)]
        if max(self.totals) >= self.options.target:
            sign = 1 if self.options.scoring == "penalty" else -1
            self.winners = lowest([sign * total for total in self.totals])
        else:
            self.dealer = self.starter
