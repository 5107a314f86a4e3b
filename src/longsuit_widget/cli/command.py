"""The `longsuit` command line."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import PackageNotFoundError, requires, version

from packaging.requirements import Requirement

from longsuit_widget.cli.compile_ahead import compiling_ahead
from longsuit_widget.cli.league_options import add_league_options
from longsuit_widget.cli.option_values import number_parser
from longsuit_widget.home import data_folder
from longsuit_widget.hosts.server import StartError
from longsuit_widget.hosts.server.address import Address, page_token, parse_host, parse_port
from longsuit_widget.hosts.server.admission import Limits

HOST = "127.0.0.1"
PAGE_PORT = 8808
LAB_PORT = 8809
MOST_VISITORS = 500

# The project is not on PyPI, so its bare name would install nothing, or somebody else's package.
MISSING_EXTRA = """\
this command needs the "app" extra: {lacking}.
In a clone of the project, run:
    {python} -m pip install ".[app]"
Or, with the git address that you installed from in place of URL:
    {python} -m pip install "longsuit-widget[app] @ git+URL\""""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if options.command == "league":
        from longsuit_widget.cli.league import run_league

        return run_league(options)
    return _serve(options)


def _serve(options: argparse.Namespace) -> int:
    in_lab = options.command == "lab"
    address = Address.guarded(
        getattr(options, "host", HOST),
        getattr(options, "port", LAB_PORT if in_lab else PAGE_PORT),
    )
    open_browser = not hasattr(options, "no_browser")
    # Kernels run in another folder, where a relative LONGSUIT_HOME would name another place.
    os.environ["LONGSUIT_HOME"] = str(data_folder())
    try:
        _require_app_extra()
        if in_lab:
            from longsuit_widget.hosts.server.lab import serve_lab

            with compiling_ahead():
                serve_lab(address, open_browser=open_browser)
        else:
            from longsuit_widget.hosts.server.server import serve_page

            if address.token:
                address = replace(address, token=page_token(renew=options.new_link))
            elif options.new_link:  # for the next time that other devices are let in
                page_token(renew=True)
            with compiling_ahead():
                serve_page(address, open_browser=open_browser, limits=Limits(options.visitors))
    except StartError as error:
        print(f"longsuit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:  # Ctrl-C before the server was up to handle it.
        return 130
    return 0


def _require_app_extra() -> None:
    """A Jupyter that was there before Long Suit may start, and then fail at every kernel."""
    for needed in map(Requirement, requires("longsuit-widget") or []):
        if needed.marker and needed.marker.evaluate({"extra": "app"}):
            try:
                found = version(needed.name)
            except PackageNotFoundError:
                lacking = f"{needed.name} is not installed"
            else:
                if needed.specifier.contains(found, prereleases=True):
                    continue
                lacking = f"{needed.name} is at {found}, and must be {needed.specifier}"
            python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
            raise StartError(MISSING_EXTRA.format(lacking=lacking, python=python))


def _parser() -> argparse.ArgumentParser:
    # With no defaults here, an option given before "lab" is not reset by the subcommand's parser.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument(
        "--port",
        type=parse_port,
        help=f"the port to serve on (default: {PAGE_PORT}, or {LAB_PORT} for lab)",
    )
    shared.add_argument(
        "--host",
        type=parse_host,
        help=f"the address to serve on (default: {HOST}, this computer only); "
        "0.0.0.0 lets in other devices that have the printed link",
    )
    shared.add_argument("--no-browser", action="store_true", help="only print the link")
    shared.add_argument(
        "--version", action="version", version=f"longsuit {version('longsuit-widget')}"
    )

    parser = argparse.ArgumentParser(
        prog="longsuit",
        description="Play Long Suit, a game of Crazy Eights, in your browser.",
        epilog="LONGSUIT_HOME names another folder for the saved data.",
        parents=[shared],
    )
    parser.add_argument(
        "--visitors",
        type=number_parser(int, 1, MOST_VISITORS),
        default=Limits.visitors,
        metavar="N",
        help="how many browsers may play at once; others wait in line (default: %(default)s)",
    )
    parser.add_argument(
        "--new-link",
        action="store_true",
        help="change the token in the link for other devices, which otherwise stays the same",
    )
    commands = parser.add_subparsers(dest="command", title="other commands")
    about_lab = "open JupyterLab on your copy of the example notebooks"
    commands.add_parser("lab", help=about_lab, description=about_lab, parents=[shared])
    about_league = "rank a folder of students' bots"
    warning = "The files run with your rights: the league is not a sandbox."
    add_league_options(
        commands.add_parser("league", help=about_league, description=about_league, epilog=warning)
    )
    return parser
