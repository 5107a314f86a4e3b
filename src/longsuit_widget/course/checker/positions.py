"""The positions that a bot is tried in: those that its author is least likely to have met first."""

from collections.abc import Iterator
from itertools import chain, cycle
from random import Random
from typing import Any, NamedTuple

from longsuit_widget.game import Game, Hand, Match, Rules
from longsuit_widget.game.arguments import whole_number
from longsuit_widget.game.cards import DECK
from longsuit_widget.game.rules import MOST_PLAYERS, rules_or_default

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
    counts = (2, 3, 4) if players is None else [whole_number("players", players, 2, MOST_PLAYERS)]
    settings = [(each, count) for count in counts for each in all_rules]
    return chain(_rare(settings, rng), _from_play(settings, rng))


def _rare(settings: list[Setting], rng: Random) -> list[Position]:
    first_of_kind: dict[str, Position] = {}
    others = []
    for rules, players in settings:
        for about, game in _rare_games(rules, players, rng):
            if about in first_of_kind:
                others.append(Position(game, about))
            else:
                first_of_kind[about] = Position(game, about, essential=True)
    return [*first_of_kind.values(), *others]


def _rare_games(rules: Rules, players: int, rng: Random) -> Iterator[tuple[str, Game]]:
    def laid_out(hand: str, top: str = "5H", draws: str = "", **options: Any) -> Game:
        """Each card of `draws` comes off the stock in turn, and the bot draws the first."""
        named = set(Hand(f"{hand} {top} {draws}"))
        spare = [card for card in DECK if card not in named]
        rng.shuffle(spare)
        hands: list[Any] = [[spare.pop() for _ in range(3)] for _ in range(players - 1)]
        hands.insert(SEAT, hand)
        layout: dict[str, Any] = {"stock": [*Hand(draws), *spare], "seed": 0} | options
        game = Game.from_position(rules, hands=hands, top=top, turn=SEAT, **layout)
        if draws:
            game.play("draw")
        return game

    no_stock: dict[str, Any] = {"stock": "", "reshuffles_left": 0}
    yield "several cards play", laid_out("3S 7H KH 5C 9C")
    yield "its last card is an eight", laid_out("8S")
    yield "no card plays", laid_out("3S 9C KD")
    yield "no card plays and the stock is empty", laid_out("3S 9C KD", **no_stock)
    yield "only an eight plays", laid_out("3S 8C KD")
    yield "it holds nothing but eights", laid_out("8S 8D")
    yield "its last card plays", laid_out("7H")
    yield "an eight has named another suit", laid_out("3H 3C KD", "8C", suit="H")
    yield "the stock is empty", laid_out("7H 9C 5D", **no_stock)
    yield "it has just drawn a card that plays", laid_out("3S 9C", draws="10H")
    yield "it has just drawn an eight", laid_out("3S 9C", draws="8D")
    if rules.draw_limit != 1:
        yield "it has just drawn a card that does not play", laid_out("3S 9C", draws="KD")
    if two := rules.draw_two:
        other = "Q" if two == "K" else "K"
        plain, top = f"{other}H {other}C 8S", f"{two}H"
        yield "it owes cards and cannot answer", laid_out(plain, top, owed=2)
        yield "it owes cards and can answer", laid_out(f"{plain} {two}C", top, owed=4)
        if rules.drawn_two_plays:
            game = laid_out(plain, top, f"{two}S {other}D", owed=2)
            yield "it has just paid a penalty and drawn an answer to it", game
    yield "its hand is huge", laid_out(Hand(DECK[:13] + DECK[20:46]).code)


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
