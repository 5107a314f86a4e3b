"""Tables for tests to start from, as the Python that makes them."""


def table(*arguments, **options):
    # A seed, or else the deals and the computers' lapses would differ from run to run.
    options = {"speed": "instant", "remember": False, "seed": 1, **options}
    return f"Table({', '.join([*arguments, *(f'{k}={v!r}' for k, v in options.items())])})"


def position(hands, top, stock, rules="Rules()", **more):
    more = {"seed": 1, **more}
    return f"Game.from_position({rules}, hands={hands}, top={top!r}, stock={stock!r}, **{more})"


# The seed of a short game with a draw, a drawn card that plays, and an eight.
EVENTFUL = 0
# A 7 and an 8 play, and clubs are the long suit. The computer follows hearts and diamonds.
CHOICES = position(
    ["7H 8S 10C QC 3C KD", "2H 4H 6H 9D JD 4D"], "5H", "9H 2S 3S 4S 6S 9S JS QS", seed=1
)
# The 7 goes out.
LAST_CARD = position(["7H", "2C KD 4S", "9S 3C"], "5H", "9C 4D", seed=1)
# Nothing plays, before or after a draw, and the computer can always answer.
NOTHING_PLAYS = position(["2S 3S", "4H 6H 7H 9H JH"], "5H", "KC QC 10C AC KS QS", seed=1)
# With no stock every card is known. The 7 of hearts lets the computer out; the 7 of clubs wins.
TRAP = position(["7H 7C", "2H"], "7S", "", reshuffles_left=0)
# Hearts all the way: it is over in five moves.
SHORT = position(["7H 9H JH", "2H 4H 6H"], "5H", "KC QC 10C AC KS QS", seed=1)
TWO_OWED = position(
    ["2S 7H KD", "4C 6C", "JS QS", "3D 4D"], "2H", "KC QC 10C AC KS 5S", "Rules.action()", owed=2
)
_RANKS = ["A", "2", "3", "4", "5", "6", "7", "9", "10", "J", "Q"]
BIG_HAND = position(
    [" ".join(rank + suit for suit in "SHC" for rank in _RANKS), "2D 3D"], "5D", "KD QD", seed=1
)
# The end of the twelfth round of a match that is far from over.
LONG_MATCH = (
    "(match := Match(Rules.action(target=2000), 4, 3), ["
    "match.next_round() if match.game.over else match.play(match.game.legal_moves[0]) "
    "for _ in iter(lambda: len(match.scores), 12)])[0]"
)
