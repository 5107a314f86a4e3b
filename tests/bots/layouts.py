"""Rounds to try the bots in: dealt ones, and laid-out ones that no deal would give."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from game.playouts import positions, random_game, random_rules

from longsuit_widget import Game, Hand, View
from longsuit_widget.game.moves import legal_in


def laid_out(rng: Random) -> Game:
    """Hands of 1 to 40 cards, a stock that may be empty, perhaps a penalty and a score."""
    rules, players = random_rules(rng), rng.randint(2, 6)
    while len(rules.deck) < 3 * players + 1:
        rules = random_rules(rng)
    cards = rng.sample(rules.deck, len(rules.deck))
    owed = rng.choice([0, 0, 2, 6, 60]) if rules.draw_two else 0
    top = next(card for card in cards if not owed or card.rank == rules.draw_two)
    cards.remove(top)
    sizes = [rng.choice([1, 2, 3]) for _ in range(players)]
    sizes[rng.randrange(players)] = min(rng.choice([1, 5, 12, 40]), len(cards) - 3 * (players - 1))
    hands = [[cards.pop() for _ in range(size)] for size in sizes]
    game = Game.from_position(
        rules,
        hands=hands,
        top=top,
        stock=rng.choice([None, [], cards[:1], cards[:4]]),
        turn=rng.randrange(players),
        suit=rng.choice(rules.suits) if top.rank == rules.wild else None,
        owed=owed,
        clockwise=rng.random() < 0.5,
        reshuffles_left=rng.choice([0, 1, 2]),
        seed=rng.getrandbits(64),
    )
    game._totals = tuple(rng.randrange(rules.target or 1) for _ in range(players))
    return game


def rounds(rng: Random, count: int) -> Iterator[Game]:
    for number in range(count):
        yield laid_out(rng) if number % 2 else random_game(rng)


def some_positions(rng: Random, count: int, share: float) -> Iterator[Game]:
    """The opening of each round, and a share of what follows when anything legal is played."""
    for round_ in rounds(rng, count):
        for game in positions(round_, rng, greed=rng.choice([0, 0.4, 0.8])):
            if not game.moves or game.over or rng.random() < share:
                yield game


def with_other_hidden_cards(game: Game, rng: Random) -> Game:
    """A copy in which the cards that the mover cannot see have changed places."""
    twin = game.copy()
    state = twin._state
    others = [seat for seat in range(game.players) if seat != game.turn]
    hidden = [*game.stock, *(card for seat in others for card in game.hands[seat])]
    rng.shuffle(hidden)
    for seat in others:
        state.hands[seat] = Hand(hidden.pop() for _ in game.hands[seat]).mask
    state.stock[: len(hidden)] = [card.number for card in hidden]
    twin._legal = legal_in(state)
    return twin


def with_totals(view: View, *totals: int) -> View:
    return replace(view, totals=totals)
