"""`parlour up`."""

import gc
import ipaddress
import logging
import re
import resource
import signal
import sys
from contextlib import ExitStack, closing, suppress
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from parlour.cli import links
from parlour.cli.access import DeploymentFile, Keystore, Rpc, unlock
from parlour.cli.options import Data
from parlour.cli.output import complain, say
from parlour.core.errors import BadInput, ParlourError, Unavailable

if TYPE_CHECKING:
    from parlour.arcade.public_chain import PublicChain


_STOPS = (signal.SIGINT, signal.SIGTERM)


def up(
    data: Data = None,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets the local network reach it, by invitation.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    public_url: Annotated[str | None, typer.Option(help="The address of a tunnel or reverse proxy.")] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="IP", help="Believe X-Forwarded-For from this address or network."),
    ] = None,
    invite: Annotated[
        str | None,
        typer.Option(
            envvar="PARLOUR_INVITE",
            metavar="CODE",
            help="Choose the code that newcomers need. It is remembered.",
        ),
    ] = None,
    opens: Annotated[
        bool, typer.Option("--open", help="Let in anyone who can reach it, with no code. It is remembered.")
    ] = False,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let a page at that address use /rpc and /api.")
    ] = None,
    allow_contracts: Annotated[
        bool,
        typer.Option("--allow-contracts", help="Let people call their own contracts on the embedded chain."),
    ] = False,
    bots: Annotated[bool, typer.Option(help="Let house bots play.")] = True,
    webhook: Annotated[
        str | None, typer.Option(envvar="PARLOUR_WEBHOOK", help="A Discord or Slack webhook, for news.")
    ] = None,
    notify: Annotated[
        list[str] | None,
        typer.Option(
            envvar="PARLOUR_NOTIFY", metavar="URL", help="Send the news to a service that Apprise knows."
        ),
    ] = None,
    invite_in_news: Annotated[bool, typer.Option(help="Put the invite code in the news's links.")] = False,
    push_service: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Also post notices to this push service.")
    ] = None,
    rpc: Rpc = None,
    deployment: DeploymentFile = None,
    keystore: Keystore = None,
    sponsor: Annotated[
        str | None,
        typer.Option(
            metavar="COIN", help="Pay for players' moves from the keeper's key, up to this much a day."
        ),
    ] = None,
    relay: Annotated[
        list[str] | None,
        typer.Option(envvar="PARLOUR_RELAY", metavar="URL", help="Use this drand relay. Repeatable."),
    ] = None,
) -> None:
    """Host an arcade, and print its link."""
    gc.disable()  # A start makes many objects and little garbage, so collecting would only slow it.
    from parlour.arcade.arcade import Arcade
    from parlour.arcade.http.server import Server, listen
    from parlour.arcade.invitations import check_code, follow_the_flags
    from parlour.arcade.notices.news import Links
    from parlour.arcade.notices.outlets import AppriseService, Outlet, Webhook
    from parlour.arcade.notices.post_office import Reach
    from parlour.arcade.notices.services import added_by_the_host
    from parlour.chain.editions import is_lacking
    from parlour.embedded.folder import Folder, note_the_addresses
    from parlour.sdk.home import home

    public_url = public_url and _origin("--public-url", public_url)
    origins = [_origin("--allow-origin", url) for url in allow_origin or ()]
    proxies = [_network(proxy) for proxy in trusted_proxy or ()]
    if invite is not None:
        check_code(invite)
        if opens:
            raise BadInput(
                "--open and an invite code contradict each other. Drop one, or unset PARLOUR_INVITE."
            )
    outlets: list[Outlet] = [Webhook.parse(webhook)] if webhook else []
    outlets += [outlet for urls in notify or () for outlet in AppriseService.parse(urls)]
    push_services = [added_by_the_host(url) for url in push_service or ()]
    daily_budget = None if sponsor is None else _wei_in(sponsor)
    logging.basicConfig(format="%(asctime)s %(message)s")
    for stop in _STOPS:
        signal.signal(stop, _stop_once)
    _allow_many_connections()
    chain = _public_chain(rpc, deployment, keystore, relay or [])
    if chain and allow_contracts:
        raise BadInput(
            "--allow-contracts is for the embedded chain. A public one takes any contract already."
        )
    if daily_budget and not chain:
        raise BadInput(
            "--sponsor is for a public chain, with --rpc and --deployment. Here gas is free already."
        )
    usual = "arcade-" + chain.deployment.id.replace(":", "-") if chain else "arcade"
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        folder = stack.enter_context(closing(Folder(data or home() / usual)))
        socket = stack.enter_context(listen(host, port))
        listens_at, port = socket.getsockname()[:2]
        addresses = links.addresses_of(host, port, public_url)
        note_the_addresses(folder.path, addresses)
        news_links = Links(next(iter(addresses.shared), addresses.own), invite_in_news)
        arcade = Arcade(
            folder,
            bots=bots,
            chain=chain,
            allows_contracts=allow_contracts,
            daily_budget=daily_budget,
            reach=Reach(outlets, news_links, push_services, public_url),
        )
        stack.callback(arcade.close)
        for reason in arcade.left_out.values():
            complain(reason)
        for game in arcade.games.values():
            if is_lacking(arcade.deployment, game):
                complain(
                    f"{game.title} has newer contracts than this deployment. `parlour deploy` adds them."
                )
        if arcade.sponsor and arcade.deployment.play_token and not arcade.policy.has_house:
            complain(
                "This deployment's play token takes no signed moves, so players need gas money to get and "
                "approve chips. A new deployment's token takes them."
            )
        orders = arcade.records.orders
        is_exposed = bool(public_url or proxies) or not ipaddress.ip_address(listens_at).is_loopback
        if news := follow_the_flags(orders, invite=invite, opens=opens, is_exposed=is_exposed):
            say(news)
        arcade.records.follow_orders()
        if outlets and orders.invite and not invite_in_news:
            complain(
                "The news's links lack the invite code, so they open only for members. --invite-in-news adds it."
            )
        server = Server(
            arcade,
            links=addresses.shared,
            trusted_proxies=proxies,
            origins=origins,
            on_ready=lambda: links.announce(addresses, orders.invite, arcade.desk_secret, folder.path),
        )
        _favour_latency()
        server.run([socket])
        if failure := arcade.chain.failure:
            if not isinstance(failure, ParlourError):
                raise failure
            raise Unavailable(f"{failure} The arcade has stopped, and every acknowledged move is safe.")


def _stop_once(*_: object) -> None:
    """Stops the arcade, and ignores a second Ctrl-C, which would break into the closing of the files."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def _public_chain(
    rpc: str | None, file: Path | None, keystore: Path | None, relays: list[str]
) -> "PublicChain | None":
    from parlour.arcade.public_chain import PublicChain
    from parlour.chain.deployment import Deployment

    if not rpc and not file:
        return None
    if not rpc or not file or (deployment := Deployment.read(file)).embedded:
        raise BadInput("A public chain needs both --rpc, and the --deployment that `parlour deploy` wrote.")
    key = unlock(keystore)
    if key is None:
        complain(
            "With no --keystore or PARLOUR_KEY there is no keeper, so players or another arcade must move games on."
        )
    return PublicChain(rpc, deployment, key, relays)


def _wei_in(text: str) -> int:
    wei = int(Decimal(text) * 10**18) if re.fullmatch(r"\s*(\d{1,9}|\d{0,9}\.\d{1,18})\s*", text) else 0
    if wei < 10**10:
        raise BadInput(f"--sponsor takes an amount of the chain's coin, such as 0.01, not {text!r}.")
    return wei


def _origin(option: str, url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise BadInput(f"{option} takes an address with no path, such as https://games.example.org, not {url!r}.")


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text))
    except ValueError:
        raise BadInput(f"--trusted-proxy takes an IP address or a network, not {text!r}.") from None


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 10_240 if hard < 0 else min(hard, 10_240)), hard)
        )


def _favour_latency() -> None:
    gc.freeze()  # Or each full collection would walk all that the index has loaded.
    gc.enable()
    sys.setswitchinterval(0.0001)  # Each of a move's hundreds of writes waits this long for a busy thread.
