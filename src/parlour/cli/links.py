"""An arcade's links, as `parlour up` and `parlour host links` give them."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour.cli.output import say

if TYPE_CHECKING:
    from parlour.embedded.folder import Addresses


class Links(NamedTuple):
    own: str
    shared: list[str]
    desk: str


def links_to(addresses: "Addresses", invite: str, desk_secret: str) -> Links:
    query = f"/?invite={invite}" if invite else ""
    secure = [link for link in addresses.shared if link.startswith("https:")]
    desk = f"{secure[0] if secure else addresses.own}/host#{desk_secret}"
    return Links(addresses.own + query, [link + query for link in addresses.shared], desk)


def show(links: Links) -> None:
    import segno

    if links.shared:
        say(f"Send your friends {' or '.join(links.shared)}")
        if sys.stdout.isatty():
            segno.make_qr(links.shared[0]).terminal(compact=True, border=2)
    else:
        say("Only this machine can reach it. For friends on your network, add --host 0.0.0.0")
    say(f"Your desk, which is for you alone: {links.desk}")


def announce(addresses: "Addresses", invite: str, desk_secret: str, data: Path) -> None:
    """Says that the arcade is ready. Anything but a terminal may be a log, so only a terminal gets the secrets."""
    if sys.stdout.isatty():
        links = links_to(addresses, invite, desk_secret)
        say(f"Parlour is ready at {links.own}")
        show(links)
    else:
        say(f"Parlour is ready at {addresses.own}")
        if addresses.shared:
            say(f"Other devices reach it at {' or '.join(addresses.shared)}")
        secrets = (
            "It is by invitation. For the links to send and to your desk"
            if invite
            else "For your desk's link"
        )
        say(f"{secrets}, run: parlour host links --data {shlex.quote(str(data))}")
    say(f"Its data is in {data}. Press Ctrl-C to stop.")


def addresses_of(host: str, port: int, public_url: str | None) -> "Addresses":
    import ifaddr

    from parlour.embedded.folder import Addresses

    if host not in ("0.0.0.0", "::", ""):
        own = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        shared = [] if host in ("localhost", "::1") or host.startswith("127.") else [own]
        return Addresses(own, [public_url] if public_url else shared)
    on_the_network = [
        ip.ip
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
        if not adapter.name.startswith(("docker", "br-", "veth", "virbr"))
    ]
    on_the_network.sort(key=lambda address: not address.startswith("192.168."))
    own = f"http://[::1]:{port}" if host == "::" else f"http://127.0.0.1:{port}"
    shared = [] if host == "::" else [f"http://{address}:{port}" for address in on_the_network]
    return Addresses(own, [public_url] if public_url else shared)
