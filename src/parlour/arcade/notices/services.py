"""A subscription is an address that a stranger gave us, so only the browsers' push services are ever posted to."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

import httpx

from parlour.core.errors import BadInput

KNOWN = ("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com", "web.push.apple.com")
"""Chrome's, Chromium's, Firefox's and Safari's."""
KNOWN_SUFFIXES = (".notify.windows.com", ".push.apple.com")
LOOPBACK = ("127.0.0.1", "::1", "localhost")
LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".internal", ".home.arpa")
NOBODY = "mailto:parlour@example.com"
"""A well-formed contact, at the domain that is kept for examples."""
LONGEST = 2000


def origin_of(address: str) -> str:
    """A URL's scheme and host, as the client that posts will read them."""
    try:
        url, host = httpx.URL(address), urlsplit(address).hostname
    except (httpx.InvalidURL, ValueError):
        raise BadInput("That is not the address of a push service.") from None
    if url.userinfo or not url.host or url.host != host:
        raise BadInput("That is not the address of a push service.")
    return f"{url.scheme}://{url.netloc.decode()}"


def added_by_the_host(address: str) -> str:
    origin = origin_of(address)
    is_local = origin.startswith("http://") and httpx.URL(origin).host in LOOPBACK
    if not origin.startswith("https://") and not is_local:
        raise BadInput("A push service's address starts with https://, unless it is on this machine.")
    return origin


def require_known(endpoint: str, added: Collection[str]) -> None:
    if len(endpoint) > LONGEST or not endpoint.isascii():
        raise BadInput("That is not the address of a push service.")
    origin = origin_of(endpoint)
    if not is_known(origin, added):
        raise BadInput(
            f"This arcade does not post to {origin[:80]}. Its host can add that with --push-service."
        )


def is_known(origin: str, added: Collection[str]) -> bool:
    if not re.fullmatch("https://[a-z0-9.-]+", origin):
        return origin in added
    host = origin.removeprefix("https://")
    return host in KNOWN or host.endswith(KNOWN_SUFFIXES) or origin in added


def contact_for(public_url: str | None) -> str:
    """Whom a push service can complain to. Apple refuses a name that only the local network knows."""
    host = urlsplit(public_url or "").hostname or ""
    is_a_public_name = re.fullmatch(r"([a-z0-9-]+\.)+[a-z]{2,}", host) and not host.endswith(LOCAL_SUFFIXES)
    return f"https://{host}" if is_a_public_name else NOBODY
