"""`parlour verify`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from parlour import games
from parlour.cli.deploy import File, RpcUrl
from parlour.cli.output import say
from parlour.core.errors import BadInput, Refusal

if TYPE_CHECKING:
    from parlour.chain.deployment import Deployment
    from parlour.chain.rpc import Rpc


def verify(rpc: RpcUrl, file: File) -> None:
    """Check that each of a deployment's contracts is the code of its release."""
    from parlour.chain import drand
    from parlour.chain.deployment import Deployment
    from parlour.chain.provider import Provider

    deployment, node = Deployment.read(file), Provider(rpc)
    deployment.require_chain(node)
    if deployment.embedded:
        raise BadInput("That is an embedded chain's deployment, which rests on trust in its host.")
    is_sound = True
    for label, difference in _differences(node, deployment):
        say(f"{label}: {difference or 'ok'}")
        if difference:
            is_sound = False
    if drand.EVMNET.items() <= deployment.drand.items():
        say("The beacon is drand's evmnet.")
    else:
        say("The beacon is NOT drand's evmnet. Whoever has its key knows every draw.")
    if not is_sound:
        raise Refusal("Not all of this deployment is code that this Parlour knows. Do not stake on it.")


def _differences(node: "Rpc", deployment: "Deployment") -> Iterator[tuple[str, str | None]]:
    from parlour.chain import creations, drand

    beacon = drand.beacon_values(deployment.drand, deployment.drand.get("margin", 0))
    found = creations.shared_creations(deployment, beacon)
    for edition in deployment.editions:
        game = games.catalogue().get(edition.game)
        if game is None:
            yield edition.game, "its package is not installed, so its code cannot be checked"
        elif tuple(edition.contracts) != game.contract.names[: len(edition.contracts)]:
            yield edition.game, "the file does not list the game's contracts"
        else:
            found += creations.edition_creations(deployment, edition, game)
    for creation in found:
        yield creation.label, creations.difference(node, creation)
    checked = {(creation.name, creation.address) for creation in found}
    for name, address in deployment.contracts.items():
        if name != "Token" and (name, address) not in checked:
            yield name, "the address under `contracts` is that of no edition"
