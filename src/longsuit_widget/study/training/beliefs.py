"""Fit the belief network to the play of the built-in bots."""

from pathlib import Path

from longsuit_widget.study.training import parser_for


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for("longsuit_widget.study.training.beliefs", __doc__)
    from longsuit_widget.learning.beliefs.fit import fit

    parser.add_argument("file", type=Path, help="for the weights, such as beliefs.npz")
    parser.add_argument("--steps", type=int, default=160, help="%(type)s")
    parser.add_argument("--positions", type=int, default=4096, help="gathered in each step")
    parser.add_argument("--seed", type=int, default=0, help="%(type)s")
    parser.add_argument("--warm", action="store_true", help="start from the shipped weights")
    options = parser.parse_args(arguments)
    if options.steps < 1 or options.positions < 256 or options.seed < 0:
        parser.error("steps must be at least 1, positions at least 256, and seed at least 0")
    try:
        fit(options.file, options.steps, options.positions, options.seed, warm=options.warm)
    except OSError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
