"""Strength: of each bot against the baselines, and of the ladder."""

from collections.abc import Iterator
from random import Random

from longsuit_widget import Decision, Rules, View, bots, tournament

Row = tuple[str, str]
SEED = 2026
SEARCH = 100
CHAMPION, LONG_SUIT = bots.Champion(), bots.LongSuit()
SEARCHERS: list[bots.Bot] = [bots.MonteCarlo(), bots.ISMCTS()]

# Each has something that training never met: another rank for an action, a draw limit of 2 or 5,
# three or nine reshuffles, or another target.
UNSEEN_RULES = [
    (Rules(draw_limit=2, reshuffles=3, skip="J"), 2),
    (Rules(draw_limit=5, free_draw=False, draw_two="K", reverse="A", hand_size=10), 3),
    (Rules(draw_limit=None, may_keep=False, reshuffles=9, draw_two="7", skip="A", hand_size=3), 4),
    (Rules(hand_size=1, reshuffles=3), 2),
    (Rules(draw_limit=2, reverse="Q", target=150), 3),
]


def wins(bot: bots.Bot, rivals: list[bots.Bot], games: int, rules: Rules | None = None) -> str:
    standings = tournament([bot, *rivals], rules, games, SEED, workers=-1).to_frame()
    rate, low, high = standings.iloc[0][["win_rate", "low", "high"]]
    return f"{rate:.1%} ({low:.1%} to {high:.1%}) of {games:,}"


def champion() -> Iterator[Row]:
    one, three = [LONG_SUIT], [LONG_SUIT] * 3
    for label, rivals, games, rules in [
        ("one `LongSuit`", one, 40_000, Rules()),
        ("two", one * 2, 39_000, Rules()),
        ("three", three, 40_000, Rules()),
        ("one, Action rules, single rounds", one, 40_000, Rules.action(target=None)),
        ("one, Action matches", one, 4000, Rules.action()),
        ("three, Action matches", three, 4000, Rules.action()),
        ("one, Long Suit matches to 100", one, 4000, Rules(target=100)),
    ]:
        yield f"`Champion()` against {label}", wins(CHAMPION, [*rivals], games, rules)
    for rules, players in UNSEEN_RULES:
        rivals_then: list[bots.Bot] = [LONG_SUIT] * (players - 1)
        figure = wins(CHAMPION, rivals_then, 3000 if rules.target else 12_000, rules)
        yield f"`Champion()` against {players - 1} `LongSuit`, `{rules}`", figure


def others() -> Iterator[Row]:
    yield "`RandomCard()` against `LongSuit`", wins(bots.RandomCard(), [LONG_SUIT], 40_000)
    for bot in SEARCHERS:
        yield f"`{type(bot).__name__}()` against `LongSuit`", wins(bot, [LONG_SUIT], 1000)


def strangers() -> Iterator[Row]:
    """Opponents that the Champion never met in training."""
    for bot in SEARCHERS:
        yield f"`Champion()` against `{type(bot).__name__}()`", wins(CHAMPION, [bot], 300)
    yield "`Champion()` against a bot that hoards", wins(CHAMPION, [hoarder], 1000)


def hoarder(view: View, rng: Random) -> Decision:
    """Draws whenever it may until it holds 15 cards or the reshuffle has come."""
    declining = [move for move in view.legal_moves if not move.card]
    if declining and view.reshuffles_left and len(view.hand) < 15:
        return Decision(declining[0])
    return LONG_SUIT(view, rng)


def search() -> Iterator[Row]:
    searcher = bots.Champion(search=SEARCH)
    yield f"`Champion(search={SEARCH})` against `Champion()`", wins(searcher, [CHAMPION], 1000)


def ladder() -> Iterator[Row]:
    for number in range(1, 11):
        yield f"`level({number})` against `LongSuit`", wins(bots.level(number), [LONG_SUIT], 20_000)
