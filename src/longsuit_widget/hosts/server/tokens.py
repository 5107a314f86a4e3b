"""The tokens in links and cookies."""

import re
import secrets
from contextlib import suppress

from longsuit_widget.home import data_folder


def new_token() -> str:
    return secrets.token_hex(16)


def is_token(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", text) is not None


def page_token(*, renew: bool) -> str:
    """It outlasts the server, so a restart locks no open page out."""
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
