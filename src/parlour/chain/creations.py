"""Creating a deployment's contracts, and checking afterwards how each was created."""

from dataclasses import dataclass, replace
from typing import Any

from parlour.chain.abi import Artifact, artifact, released_artifacts
from parlour.chain.deployment import Deployment, Edition
from parlour.chain.logs import fetch_known
from parlour.chain.rpc import Rpc
from parlour.chain.sending.outbox import NonceTaken
from parlour.chain.sending.sender import Sender
from parlour.chain.transactions import created_address
from parlour.core.errors import Refusal
from parlour.core.game.game import Game
from parlour.core.types import Address, Json

RATION = 10_000
"""Chips that a play token gives each player."""


@dataclass(frozen=True, kw_only=True)
class Creation:
    name: str
    label: str
    """The name, with its game and edition if it has one."""
    address: Address
    nonce: int
    first_block: int
    artifacts: list[Artifact]
    """Each release's code that may stand there. The first is what is sent."""
    arguments: Json
    """A constructor's parameter takes the one that has its name."""
    transaction: str | None

    @property
    def code(self) -> bytes:
        return self.artifacts[0].creation(self.arguments)

    def codes(self) -> list[str]:
        return ["0x" + each.creation(self.arguments).hex() for each in self.artifacts]


def shared_creations(deployment: Deployment, arguments: Json) -> list[Creation]:
    """The token and the beacon. `arguments` has the beacon's."""
    names = ["Token", "Beacon"] if deployment.play_token else ["Beacon"]
    return [
        Creation(
            name=name,
            label=name,
            address=deployment.contracts[name],
            nonce=nonce,
            first_block=deployment.first_block,
            artifacts=[artifact(name), *released_artifacts(name).values()],
            arguments={"ration": RATION * deployment.chip} | arguments,
            transaction=deployment.transactions.get(name),
        )
        for nonce, name in enumerate(names, deployment.first_nonce)
    ]


def edition_creations(deployment: Deployment, edition: Edition, game: Game[Any]) -> list[Creation]:
    arguments = {name.lower(): address for name, address in edition.contracts.items()} | {
        "token": deployment.contracts["Token"],
        "beacon": deployment.contracts["Beacon"],
        "chip": deployment.chip,
        "first_id": edition.first_id,
    }
    return [
        Creation(
            name=name,
            label=f"{name} ({game.name}, edition {edition.number})",
            address=address,
            nonce=nonce,
            first_block=edition.first_block,
            artifacts=_artifacts_of(game, name, edition.number),
            arguments=arguments,
            transaction=edition.transactions.get(name),
        )
        for nonce, (name, address) in enumerate(edition.contracts.items(), edition.first_nonce)
    ]


def _artifacts_of(game: Game[Any], name: str, edition: int) -> list[Artifact]:
    if edition == game.contract.edition:
        return [artifact(name, game.contract.package)]
    released = released_artifacts(name, game.contract.package)
    return [released[edition]] if edition in released else []


def create(rpc: Rpc, sender: Sender, creation: Creation) -> str:
    """Creates a contract, and returns the transaction's hash. One that an earlier run has sent is found instead."""
    try:
        return sender.send(None, creation.code, nonce=creation.nonce).hash
    except NonceTaken:
        return _find_transaction(rpc, creation)


def with_transaction(deployment: Deployment, creation: Creation, hash: str) -> Deployment:
    def noted(holder: Deployment | Edition) -> dict[str, str]:
        if holder.contracts.get(creation.name) == creation.address:
            return holder.transactions | {creation.name: hash}
        return holder.transactions

    editions = tuple(replace(edition, transactions=noted(edition)) for edition in deployment.editions)
    return replace(deployment, transactions=noted(deployment), editions=editions)


def difference(rpc: Rpc, creation: Creation) -> str | None:
    """What is wrong with a contract. Its creation is checked too, since that sets its storage."""
    code = rpc.request("eth_getCode", creation.address, "latest")
    if not any(code.startswith("0x" + each.runtime.hex()) for each in creation.artifacts):
        return "the code there is no release's"
    if creation.transaction and _is_its_transaction(
        fetch_known(rpc, "eth_getTransactionByHash", creation.transaction), creation
    ):
        return None
    return "it was not created with its release's code and the file's settings"


def _find_transaction(rpc: Rpc, creation: Creation) -> str:
    head = max(int(rpc.request("eth_blockNumber"), 16) for _ in range(3))
    for number in range(creation.first_block, head + 1):
        for sent in fetch_known(rpc, "eth_getBlockByNumber", hex(number), True)["transactions"]:
            if _is_its_transaction(sent, creation):
                if fetch_known(rpc, "eth_getTransactionReceipt", sent["hash"])["status"] != "0x1":
                    raise Refusal(f"The creation of {creation.label} failed, in transaction {sent['hash']}.")
                return str(sent["hash"])
    raise Refusal(f"The key has sent something else where {creation.label} was to go.")


def _is_its_transaction(sent: Json, creation: Creation) -> bool:
    return (
        not sent.get("to")
        and created_address(sent["from"], int(sent["nonce"], 16)) == creation.address
        and sent["input"] in creation.codes()
    )
