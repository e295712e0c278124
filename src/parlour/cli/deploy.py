"""`parlour deploy` and `parlour verify`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.output import say
from parlour.cli.reach import Keystore, unlock
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import parse_address
from parlour.core.types import Address, Json
from parlour.games import catalogue

if TYPE_CHECKING:
    from parlour.chain.deployment import Deployment
    from parlour.chain.rpc import Rpc

RpcUrl = Annotated[str, typer.Option(envvar="PARLOUR_RPC", metavar="URL", help="The chain's RPC address.")]
File = Annotated[
    Path,
    typer.Option("--deployment", envvar="PARLOUR_DEPLOYMENT", metavar="FILE", help="The deployment file."),
]


def deploy(
    rpc: RpcUrl,
    file: File,
    token: Annotated[
        str | None, typer.Option(help="An ERC-20's address. By default, a new play token.")
    ] = None,
    chip: Annotated[
        int | None, typer.Option(min=1, max=2**128, help="Its units in a chip. By default, a whole token.")
    ] = None,
    relay: Annotated[str | None, typer.Option(metavar="URL", help="A drand relay.")] = None,
    network: Annotated[
        Path | None, typer.Option("--drand", metavar="FILE", help="Another drand network's /info.")
    ] = None,
    margin: Annotated[int, typer.Option(min=0, max=86400, help="Seconds from a moment to its draw.")] = 60,
    keystore: Keystore = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before spending.")] = False,
) -> None:
    """Put the contracts on an EVM chain. Run it again to resume."""
    from parlour.chain import deployment as deployments
    from parlour.chain import drand
    from parlour.chain.provider import Provider
    from parlour.chain.sender import Sender
    from parlour.storage import write_json

    if file.exists():
        raise BadInput(f"{file} exists, and holds the only record of a deployment. Name a new file.")
    key, node, progress = unlock(keystore), Provider(rpc), file.with_name(f"{file.name}.partial")
    if key is None:
        raise BadInput("Deploying needs a key with gas money: give --keystore, or set PARLOUR_KEY.")
    if progress.exists():
        plan = deployments.Deployment.read(progress)
        plan.require_chain(node)
        if (
            not deployments.addresses(key.address, plan.first_nonce, plan.own_contracts).items()
            <= plan.contracts.items()
        ):
            raise BadInput(f"{progress} was begun with another key.")
        say(f"Resuming {progress}, with the settings that it began with.")
    else:
        beacon = _network(network) if network else drand.EVMNET
        plan = _plan(
            node, key.address, token, chip, beacon | {"margin": margin, "relay": relay or drand.RELAY}
        )
    values, sender = _values(plan), Sender(node, plan.chain_id, key, embedded=False)
    _show_cost(node, plan, key.address, sender.fees().most)
    if not yes:
        typer.confirm("Go on?", abort=True)
    write_json(progress, plan.as_json())
    for name, hash in deployments.deploy(node, sender, plan, values):
        plan = replace(plan, transactions=plan.transactions | {name: hash})
        write_json(progress, plan.as_json())
        say(f"{name} is at {plan.contracts[name]}")
    progress.chmod(0o644)
    progress.rename(file)
    say(f"Wrote {file}. It holds no secret, and players need it.")


def verify(rpc: RpcUrl, file: File) -> None:
    """Check that a deployment's contracts are this release's."""
    from parlour.chain import deployment as deployments
    from parlour.chain import drand
    from parlour.chain.provider import Provider

    deployment, node = deployments.Deployment.read(file), Provider(rpc)
    deployment.require_chain(node)
    if deployment.embedded:
        raise BadInput("That is an embedded chain's deployment, which rests on trust in its host.")
    found = dict(deployments.differences(node, deployment, _values(deployment)))
    for name, difference in found.items():
        say(f"{name}: {difference or 'ok'}")
    is_evmnet = drand.EVMNET.items() <= deployment.drand.items()
    say(
        "The beacon is drand's evmnet."
        if is_evmnet
        else "The beacon is NOT drand's evmnet. Whoever has its key knows every draw."
    )
    if any(found.values()):
        raise Refusal("This deployment is not this release's. Do not stake on it.")


def _values(deployment: "Deployment") -> Json:
    from parlour.chain import drand

    return drand.beacon_values(deployment.drand, deployment.drand.get("margin", 0))


def _network(path: Path) -> Json:
    from parlour.typed_files import read_text

    try:
        info = json.loads(read_text(str(path)))
        return {name: info[name] for name in ("hash", "genesis_time", "period", "public_key")}
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{path} is not a drand network's /info.") from None


def _plan(node: "Rpc", deployer: Address, token: str | None, chip: int | None, beacon: Json) -> "Deployment":
    from parlour.chain.deployment import Deployment, addresses

    names = ["Beacon", *(name for game in catalogue().values() for name in game.contracts)]
    nonce = max(int(node.request("eth_getTransactionCount", deployer, "pending"), 16) for _ in range(3))
    existing = {"Token": parse_address(token)} if token else {}
    whole = _whole_token(node, existing["Token"], needed=not chip) if token else 10**18
    return Deployment(
        chain_id=int(node.request("eth_chainId"), 16),
        contracts=existing | addresses(deployer, nonce, names if token else ["Token", *names]),
        chip=chip or whole,
        play_token=not token,
        embedded=False,
        first_block=int(node.request("eth_blockNumber"), 16),
        first_nonce=nonce,
        drand=beacon,
    )


def _whole_token(node: "Rpc", token: Address, *, needed: bool) -> int:
    from parlour.chain.abi import artifact
    from parlour.chain.rpc import RpcError

    def ask(function: str) -> int | None:
        data = "0x" + artifact("Token").encode(function, {"arg0": token}).hex()
        try:
            return int(node.request("eth_call", {"to": token, "data": data}, "latest"), 16)
        except (RpcError, ValueError):
            return None

    if ask("balanceOf") is None:
        raise BadInput("There is no ERC-20 token at that address on this chain.")
    decimals = ask("decimals") if needed else 0
    if decimals is None or decimals > 36:
        raise BadInput("That token does not give its decimals. Say how many units a chip is with --chip.")
    return int(10**decimals)


def _show_cost(node: "Rpc", plan: "Deployment", deployer: Address, price: int) -> None:
    """From the code's size, since a constructor cannot be tried before the contracts that it names exist."""
    from parlour.chain.abi import artifact

    left = [artifact(name) for name in plan.own_contracts if name not in plan.transactions]
    gas = sum(150_000 + 16 * len(each.bytecode) + 200 * len(each.runtime) for each in left)
    held = int(node.request("eth_getBalance", deployer, "latest"), 16)
    say(
        f"{len(left)} contracts on chain {plan.chain_id} take about {gas:,} gas: up to {gas * price / 1e18:.6f} of its coin."
    )
    say(f"The key holds {held / 1e18:.6f}. A rollup adds a fee for data. The contracts are not audited.")
    if held < gas * price:
        raise Refusal(f"That is too little. Send gas money to {deployer}, and run this again.")
