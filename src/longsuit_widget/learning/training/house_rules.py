"""Rules made up at random, so that what is learned holds beyond the presets."""

from contextlib import suppress
from typing import Any

from numpy.random import Generator

from longsuit_widget.game import Rules


def house_rules(players: int, rng: Generator) -> Rules:
    """Rules made up at random, which can deal to so many."""

    def one_of(*options: Any) -> Any:
        return options[rng.integers(len(options))]

    while True:
        rules = Rules(
            suits=one_of(*["SHCD"] * 8, "SHC", "SH"),
            ranks=one_of(*[Rules.ranks] * 4, "2 7 8 9 10 J Q K A", "2 8 9 J Q K"),
            wild=one_of("8", "8", "J"),
            hand_size=one_of(None, None, 5, int(rng.integers(1, 11))),
            draw_limit=one_of(1, 1, 3, None),
            free_draw=one_of(True, False),
            after_draw=one_of("drawn", "drawn", "any"),
            may_keep=one_of(True, False),
            reshuffles=one_of(0, 1, 1, 2, 5),
            draw_two=one_of(None, "2"),
            drawn_two_plays=one_of(True, False),
            big_draw=one_of(None, None, None, "KS", "K"),
            big_draw_cards=one_of(3, 4, 5, 5, 10),
            reverse=one_of(None, "9"),
            skip=one_of(None, "Q"),
            same_rank=one_of(False, False, True),
            blocked=one_of("cards", "cards", "points"),
            scoring=one_of("penalty", "winner"),
            target=one_of(None, None, None, 50, 100, 200),
        )
        with suppress(ValueError):
            rules.check_players(players)
            return rules
