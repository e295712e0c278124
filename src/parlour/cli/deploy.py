"""`parlour deploy`. What it does is in `deploying`, which is slow to import."""

from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.access import Keystore, unlock
from parlour.cli.output import say
from parlour.core.errors import BadInput
from parlour.core.typed import read_time
from parlour.core.types import DAY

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
    relay: Annotated[
        str | None,
        typer.Option(metavar="URL", help="drand relays, with commas. By default, four public ones."),
    ] = None,
    network: Annotated[
        Path | None, typer.Option("--drand", metavar="FILE", help="Another drand network's /info.")
    ] = None,
    margin: Annotated[
        str, typer.Option(metavar="TIME", help="From a moment to its draw. At most a day.")
    ] = "60s",
    keystore: Keystore = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before spending.")] = False,
) -> None:
    """Put the contracts on an EVM chain, or add new editions to a deployment. Run it again to resume."""
    from parlour.cli.deploying import Deployer

    seconds = read_time(margin)
    if not 0 <= seconds <= DAY:
        raise BadInput("--margin is from 0 to a day.")
    key = unlock(keystore)
    if key is None:
        raise BadInput("Deploying needs a key with gas money: give --keystore, or set PARLOUR_KEY.")
    deployer = Deployer(rpc, key, file)
    if deployer.progress.exists():
        plan = deployer.resumed_plan()
    elif file.exists():
        plan = deployer.upgrade_plan(token, chip)
    else:
        plan = deployer.new_plan(token, chip, network, seconds, relay)
    if (
        not deployer.progress.exists()
        and not deployer.still_to_create(plan)
        and not deployer.creates_the_forwarder
    ):
        say(
            f"{file} exists, and has the newest edition of every game. For another deployment, name a new file."
        )
        return
    deployer.show_cost(plan)
    if not yes:
        typer.confirm("Go on?", abort=True)
    deployer.carry_out(plan)
