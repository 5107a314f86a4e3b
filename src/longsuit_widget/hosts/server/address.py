"""Where a server listens, the token that its visitors need, and the links that it prints."""

import errno
import re
import secrets
import socket
from argparse import ArgumentTypeError
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Self

from longsuit_widget.home import data_folder
from longsuit_widget.hosts.server import StartError

HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z_][a-z0-9_-]{0,62}")

# Chrome and Firefox refuse to open these: the "bad ports" of the Fetch standard, from 1024 up.
BLOCKED_PORTS = frozenset(
    {1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6679, 6697, 10080}
    | set(range(6665, 6670))
)


@dataclass(frozen=True)
class Address:
    """A host and port to listen on, and the token that a visitor must bring, if any."""

    host: str
    port: int
    token: str = ""

    @classmethod
    def guarded(cls, host: str, port: int) -> Self:
        """The address, with a new token unless only this computer can reach it."""
        return cls(host, port, "" if _is_loopback(host) else new_token())

    @property
    def loopback(self) -> bool:
        return _is_loopback(self.host)

    def link(self, path: str = "/") -> str:
        """The link to open on this computer."""
        return self._link({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), path)

    def links_for_other_devices(self, path: str = "/") -> list[str]:
        """Links by each of this computer's network addresses, when listening on all of them."""
        from jupyter_client.localinterfaces import public_ips

        if self.host == "0.0.0.0":
            return [self._link(host, path) for host in public_ips()]
        return [self._link(socket.gethostname(), path)] if self.host == "::" else []

    def bind(self) -> list[socket.socket]:
        """Listen here, or raise a `StartError`.

        No other port will do: a browser keeps what a page saves under its host and port.
        """
        from tornado.netutil import bind_sockets

        try:
            return bind_sockets(self.port, self.host)
        except OSError as error:
            raise StartError(self._explain(error)) from error

    def _link(self, host: str, path: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}{path}" + (f"?token={self.token}" if self.token else "")

    def _explain(self, error: OSError) -> str:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            return (
                f"{self.host} is not a name or address of this computer. "
                "Leave out --host to play here, or use --host 0.0.0.0 to let other devices in."
            )
        if error.errno == errno.EADDRINUSE:
            return (
                f"port {self.port} is already in use. If Long Suit is running in another "
                "terminal, use the link printed there. Otherwise choose another port with --port."
            )
        return (
            f"cannot listen on port {self.port} of {self.host}: {error.strerror}. "
            "Choose another port with --port."
        )


def announce(headline: str, address: Address, path: str = "/") -> None:
    """Print the links to `path`, once the server is up."""
    lines = [headline, f"    {address.link(path)}"]
    if others := address.links_for_other_devices(path):
        lines += ["From another device on your network:", *(f"    {link}" for link in others)]
    if not address.loopback:
        lines.append("Anyone who has the whole link can get in, and the traffic is not encrypted.")
    lines.append("Press Ctrl-C to stop.")
    print("\n".join(lines), flush=True)


def new_token() -> str:
    return secrets.token_hex(16)


def is_token(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", text) is not None


def page_token(*, renew: bool) -> str:
    """The token of the page's link. It is kept on disk, so a restart locks no open page out."""
    file = data_folder() / "link-token"
    with suppress(OSError, UnicodeError):
        if not renew and is_token(kept := file.read_text("ascii").strip()):
            return kept
    token = new_token()
    with suppress(OSError):  # With nowhere to keep it, it lasts until the server stops.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.touch(mode=0o600)
        file.write_text(token, "ascii")
    return token


def parse_port(text: str) -> int:
    """Read the value of `--port`."""
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError(f"{text!r} is not a port: give a whole number from 1 to 65535")
    if int(text) in BLOCKED_PORTS:
        raise ArgumentTypeError(f"browsers refuse to open port {text}: choose another")
    return int(text)


def parse_host(text: str) -> str:
    """Read the value of `--host`."""
    if address := _as_ip(text.removeprefix("[").removesuffix("]")):
        return str(address)
    if HOST_NAME.fullmatch(text.lower()):
        return text.lower()
    raise ArgumentTypeError(
        f"{text!r} is not a host: give a name or address such as localhost or 0.0.0.0, "
        "with no http:// and no port"
    )


def _is_loopback(host: str) -> bool:
    # Any other name gets a token unresolved: what a name points to can change.
    address = _as_ip(host)
    return address.is_loopback if address else host == "localhost"


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
