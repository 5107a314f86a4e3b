"""`python -m longsuit_widget` is the `longsuit` command."""

from longsuit_widget.cli.command import main

if __name__ == "__main__":
    raise SystemExit(main())
