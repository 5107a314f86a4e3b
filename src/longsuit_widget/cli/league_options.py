"""The options of `longsuit league`."""

import argparse

from longsuit_widget.cli.option_values import number_parser, parse_path
from longsuit_widget.game import Rules
from longsuit_widget.tournaments.league import USUAL_GAMES

_WORDS = {"none": None, "true": True, "yes": True, "false": False, "no": False}


def add_league_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        type=parse_path,
        metavar="FOLDER",
        help="a folder or zip of .py files and notebooks that define `bot`",
    )
    add("--html", type=parse_path, metavar="FILE", help="also write a report for the browser")
    add("--csv", type=parse_path, metavar="FILE", help="also write the ranking for a spreadsheet")
    add(
        "--games",
        type=number_parser(int, 1, 1_000_000),
        metavar="N",
        help=f"games for each bot (default: {USUAL_GAMES}, or fewer if they are long)",
    )
    add(
        "--seed",
        type=number_parser(int, 0, 2**128 - 1),
        metavar="N",
        help="repeats a league (default: a new one, which is printed)",
    )
    add(
        "--rules",
        type=_rules,
        default="long-suit",
        help="long-suit (the default) or action, then any changes: action,target=none,skip=Q",
    )
    add("--champion", action="store_true", help="add the Champion to the baselines")
    for option, metavar, default, least, most, meaning in [
        ("--time-limit", "SECONDS", 2.0, 0.1, 3600, "for a move"),
        ("--load-limit", "SECONDS", 600.0, 1, 36_000, "for a hand-in to run from top to bottom"),
        ("--memory-limit", "MB", 2000, 100, 1_000_000, "for each bot"),
        ("--minutes", "N", 30.0, 0, 100_000, "of play, after which what has been played is ranked"),
    ]:
        add(
            option,
            type=number_parser(type(default), least, most),
            default=default,
            metavar=metavar,
            help=f"{meaning} (default: {default:g})",
        )
    add(
        "--workers",
        type=number_parser(int, 1, 256),
        metavar="N",
        help="games in play at once (default: one for each core)",
    )


def _rules(text: str) -> Rules:
    presets = {"long_suit": Rules.long_suit, "action": Rules.action}
    preset, changes = Rules.long_suit, dict[str, object]()
    for place, part in enumerate(text.lower().split(",")):
        name, equals, value = (each.strip() for each in part.partition("="))
        name = name.replace("-", "_")
        if equals:
            changes[name] = int(value) if value.isdecimal() else _WORDS.get(value, value)
        elif place == 0 and name in presets:
            preset = presets[name]
        else:
            raise argparse.ArgumentTypeError(
                f"{part!r} is not long-suit, action, or a change after them such as skip=Q"
            )
    try:
        return preset(**changes)
    except (TypeError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from None
