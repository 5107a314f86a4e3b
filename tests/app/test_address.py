"""Links, and the reasons for not listening. Nothing here opens a socket."""

import errno
import socket

import pytest

from longsuit_widget.hosts.server import StartError
from longsuit_widget.hosts.server.address import Address, announce


def test_an_ipv6_link_has_brackets():
    assert Address("::1", 8808).link() == "http://[::1]:8808/"


def test_listening_everywhere_prints_links_that_can_be_opened(monkeypatch, capsys):
    monkeypatch.setattr("jupyter_client.localinterfaces.public_ips", lambda: ["192.0.2.7"])
    announce("Ready", Address("0.0.0.0", 8808, "abc"))
    links = [word for word in capsys.readouterr().out.split() if word.startswith("http")]
    assert links == ["http://127.0.0.1:8808/?token=abc", "http://192.0.2.7:8808/?token=abc"]


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (socket.gaierror(socket.EAI_NONAME, "unknown"), "not a name or address of this computer"),
        (OSError(errno.EADDRNOTAVAIL, "not here"), "not a name or address of this computer"),
        (OSError(errno.EACCES, "Permission denied"), "port 80 of elsewhere: Permission denied"),
    ],
)
def test_a_failure_to_listen_is_explained(monkeypatch, error, message):
    def refuse(*_):
        raise error

    monkeypatch.setattr("tornado.netutil.bind_sockets", refuse)
    with pytest.raises(StartError, match=message):
        Address("elsewhere", 80).bind()
