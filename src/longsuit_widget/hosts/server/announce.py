"""What the terminal says once a server is up."""

from longsuit_widget.hosts.server.address import Address


def announce(headline: str, address: Address, path: str = "/") -> None:
    """Print the links to `path`."""
    lines = [headline, f"    {address.link(path)}"]
    if others := address.links_for_other_devices(path):
        lines += ["From another device on your network:", *(f"    {link}" for link in others)]
    if not address.loopback:
        lines.append("Anyone who has the whole link can get in, and the traffic is not encrypted.")
    lines.append("Press Ctrl-C to stop.")
    print("\n".join(lines), flush=True)
