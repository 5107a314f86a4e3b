"""The training command. Run it again with the same options to resume."""

from dataclasses import asdict
from pathlib import Path

from longsuit_widget.study.training import parser_for


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for("longsuit_widget.study.training", __doc__)
    from longsuit_widget.learning.training.run import Recipe, train

    parser.add_argument("folder", type=Path, help="for the checkpoint and weights.npz")
    parser.add_argument("--until", type=int, help="pause after this step")
    for name, default in asdict(Recipe()).items():
        parser.add_argument(f"--{name}", type=type(default), default=default, help="%(type)s")
    options = vars(parser.parse_args(arguments))
    folder, until = options.pop("folder"), options.pop("until")
    try:
        print(train(folder, Recipe(**options), until))
    except (ValueError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
