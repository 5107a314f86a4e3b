"""Room for the pipes and sockets of many processes: macOS starts a program with only 256."""

import sys
from contextlib import suppress

_MOST_ON_MACOS = 10_240  # It states no limit, and refuses to go above this.


def allow_open_files(wanted: int) -> None:
    """Or as many as the system will give."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(wanted, _MOST_ON_MACOS if most == resource.RLIM_INFINITY else most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
