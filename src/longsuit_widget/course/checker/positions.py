"""The positions that a bot is tried in: those that its author is least likely to have met first."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, product
from random import Random
from typing import Any, NamedTuple

from longsuit_widget.game import Card, Game, Hand, Match, Rules
from longsuit_widget.game.cards import DECK, a_card_of, cards_of
from longsuit_widget.game.rules import rules_or_default

SEAT = 1  # a table gives seat 0 to the person
USUAL_RULES = (
    Rules.long_suit(),
    Rules.action(),
    Rules(draw_limit=3, draw_two="2", skip="Q", reverse="A", reshuffles=0),
)
_MOST_FROM_A_ROUND = 120

Setting = tuple[Rules, int]


class Position(NamedTuple):
    game: Game
    """With the bot to move. It may be played on once the next position is asked for."""
    about: str = ""
    essential: bool = False


def positions_for(rules: Rules | None, players: int | None, rng: Random) -> Iterator[Position]:
    """Without end."""
    all_rules = USUAL_RULES if rules is None else [rules_or_default(rules)]
    settings = [(each, each.check_players(2 if players is None else players)) for each in all_rules]
    for count, each in product((3, 4) if players is None else (), all_rules):
        with suppress(ValueError):  # a short deck cannot deal to so many
            settings.append((each, each.check_players(count)))
    return chain(_rare(settings, rng), _from_play(settings, rng))


def _rare(settings: list[Setting], rng: Random) -> list[Position]:
    first_of_kind: dict[str, Position] = {}
    others = []
    for rules, players in settings:
        for about, game in _rare_games(rules, players, rng):
            if game is None:
                continue
            if about in first_of_kind:
                others.append(Position(game, about))
            else:
                first_of_kind[about] = Position(game, about, essential=True)
    return [*first_of_kind.values(), *others]


def _rare_games(rules: Rules, players: int, rng: Random) -> Iterator[tuple[str, Game | None]]:
    """They are written for a full deck with eights wild, and `_laid_out` fits them to the rules."""
    laid_out, a_wild = partial(_laid_out, rules, players, rng), a_card_of(rules.wild)
    no_stock: dict[str, Any] = {"stock": "", "reshuffles_left": 0}
    yield "several cards play", laid_out("3S 7H KH 5C 9C")
    yield f"its last card is {a_wild}", laid_out("8S")
    yield "no card plays", laid_out("3S 9C KD")
    yield "no card plays and the stock is empty", laid_out("3S 9C KD", **no_stock)
    yield f"only {a_wild} plays", laid_out("3S 8C KD")
    yield f"it holds nothing but {cards_of(rules.wild)}", laid_out("8S 8D")
    yield "its last card plays", laid_out("7H")
    yield f"{a_wild} has named another suit", laid_out("3H 3C KD", "8C", suit="H")
    yield "the stock is empty", laid_out("7H 9C 5D", **no_stock)
    yield "it has just drawn a card that plays", laid_out("3S 9C", draws="10H")
    yield f"it has just drawn {a_wild}", laid_out("3S 9C", draws="8D")
    if rules.draw_limit != 1 or rules.after_draw == "any":
        yield "it has just drawn a card that does not play", laid_out("3S 9C", draws="KD")
    if rules.after_draw == "any" and rules.free_draw:
        yield "it has drawn, and a card that it held plays", laid_out("3S 7H", draws="KD")
    if rules.draw_two:
        two = _swapped(rules.draw_two, rules)
        other = "Q" if two == "K" else "K"
        plain, top = f"{other}H {other}C 8S", f"{two}H"
        yield "it owes cards and cannot answer", laid_out(plain, top, owed=2)
        yield "it owes cards and can answer", laid_out(f"{plain} {two}C", top, owed=4)
        if rules.drawn_two_plays:
            game = laid_out(plain, top, f"{two}S {other}D", owed=2)
            yield "it has just paid a penalty and drawn an answer to it", game
    if rules.big_draw:
        big = next(card for card in rules.deck if rules.big_draw in (card.rank, card.code))
        game = laid_out("8S", _swapped(big.rank, rules) + big.suit, owed=rules.big_draw_cards)
        yield "it owes cards that nothing answers", game
    if rules.same_rank:
        yield "it has just played, and holds more of that rank", laid_out("5C 5D 8S", plays=True)
    huge = (DECK[:13] + DECK[20:46])[: len(rules.deck) * 3 // 4]
    yield "its hand is huge", laid_out(Hand(huge).code)


def _laid_out(
    rules: Rules,
    players: int,
    rng: Random,
    hand: str,
    top: str = "5H",
    draws: str = "",
    suit: str = "",
    plays: bool = False,
    **options: Any,
) -> Game | None:
    """The position, or `None` if the deck has not the cards for it.

    Each card of `draws` comes off the stock in turn, and the bot draws the first. With `plays`,
    it plays the first card of its hand.
    """
    if not (fitted := _fitted(rules, Hand(f"{top} {draws} {hand}"), suit)):
        return None
    (pile, *cards), in_force = fitted
    drawn, held = cards[: len(Hand(draws))], cards[len(Hand(draws)) :]
    spare = [card for card in rules.deck if card != pile and card not in cards]
    if (each := min(3, (len(spare) - 1) // (players - 1))) < 1:
        return None
    rng.shuffle(spare)
    hands = [[spare.pop() for _ in range(each)] for _ in range(players - 1)]
    hands.insert(SEAT, held)
    layout: dict[str, Any] = {"stock": [*drawn, *spare], "seed": 0} | options
    game = Game.from_position(rules, hands=hands, top=pile, suit=in_force, turn=SEAT, **layout)
    if draws or plays:
        game.play(held[0] if plays else "draw")
    return game


def _fitted(rules: Rules, written: Hand, named: str) -> tuple[list[Card], str] | None:
    """A top card and others from the rules' deck, and the suit in force.

    A card that the deck lacks gives way to one that goes on the top card in the same way.
    """

    def role(card: Card, top: Card, suit: str) -> str:
        if card.rank == rules.wild:
            return "wild"
        return "rank" if card.rank == top.rank else "suit" if card.suit == suit else "none"

    deck = rules.deck
    old, *wanted = (Card(_swapped(card.rank, rules) + card.suit) for card in written)
    top = min(deck, key=lambda c: (c.rank != old.rank, c.rank == rules.wild, c != old))
    suits = [suit for suit in rules.suits if suit != top.suit] if named else [top.suit]
    if not suits:
        return None
    cards, suit = [top], named if named in suits else suits[0]
    for card in wanted:
        needed = role(card, old, named or old.suit)
        alike = [c for c in deck if role(c, top, suit) == needed and c not in cards]
        if not alike:
            return None
        cards.append(card if card in alike else alike[0])
    return cards, suit


def _swapped(rank: str, rules: Rules) -> str:
    """The eight and the wild rank change places."""
    return {"8": rules.wild, rules.wild: "8"}.get(rank, rank)


def _from_play(settings: list[Setting], rng: Random) -> Iterator[Position]:
    """Two rounds at a time, so that a match has totals. Some players hoard, to use up the stock."""
    for (rules, players), hoarding in zip(cycle(settings), cycle([0.0, 0.1, 0.5, 0.0])):
        match = Match(rules, players, rng.getrandbits(64), first=rng.randrange(players))
        yield from _from_round(match.game, hoarding, rng)
        if not match.over:
            yield from _from_round(match.next_round(), 0.0, rng)


def _from_round(game: Game, hoarding: float, rng: Random) -> Iterator[Position]:
    while not game.over:
        if game.turn != 0 and len(game.moves) < _MOST_FROM_A_ROUND:
            yield Position(game)
        plays = [move for move in game.legal_moves if move.card]
        holds_back = not plays or rng.random() < hoarding
        game.play(game.legal_moves[-1] if holds_back else rng.choice(plays))
