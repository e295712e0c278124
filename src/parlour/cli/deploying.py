"""Deploying to a public chain. The plan is saved before anything is sent, so a run that is cut off resumes."""

import json
from functools import cached_property
from pathlib import Path

from parlour import games
from parlour.chain import creations, drand, editions, forwarder, layer_1
from parlour.chain.abi import artifact
from parlour.chain.creations import Creation
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.policy import PUBLIC
from parlour.chain.provider import Provider
from parlour.chain.rpc import RpcError
from parlour.chain.sending.sender import Sender
from parlour.chain.transactions import created_address
from parlour.cli.output import complain, say
from parlour.core.errors import BadInput, Refusal
from parlour.core.fields import parse_address
from parlour.core.types import Address, Json
from parlour.core.wording import count
from parlour.storage.json_files import write_json
from parlour.typed_files import read_text


class Deployer:
    def __init__(self, rpc: str, key: Key, file: Path) -> None:
        self._node = Provider(rpc)
        self._key = key
        self._file = file
        self.progress = file.with_name(f"{file.name}.partial")

    def new_plan(
        self, token: str | None, chip: int | None, network: Path | None, margin: int, relay: str | None
    ) -> Deployment:
        beacon = _read_network(network) if network else drand.EVMNET
        nonce = self._next_nonce()
        if token:
            contracts = {"Token": parse_address(token)} | editions.addresses(
                self._key.address, nonce, ["Beacon"]
            )
            chip = self._chip_of(contracts["Token"], chip)
        else:
            contracts = editions.addresses(self._key.address, nonce, ["Token", "Beacon"])
        plan = Deployment(
            chain_id=self._number("eth_chainId"),
            contracts=contracts,
            chip=chip or 10**18,
            play_token=not token,
            embedded=False,
            first_block=self._number("eth_blockNumber"),
            first_nonce=nonce,
            drand=beacon | {"margin": margin, "relay": relay or drand.PUBLIC_RELAYS[0]},
        )
        return self._with_the_editions_it_lacks(plan, nonce + len(self.still_to_create(plan)))

    def upgrade_plan(self, token: str | None, chip: int | None) -> Deployment:
        deployment = self._read(self._file)
        is_another_token = token and parse_address(token) != deployment.contracts["Token"]
        if is_another_token or chip not in (None, deployment.chip):
            raise BadInput(f"{self._file} exists, and its token and chip cannot change. Name a new file.")
        return self._with_the_editions_it_lacks(deployment, self._next_nonce())

    def resumed_plan(self) -> Deployment:
        plan = self._read(self.progress)
        for creation in self.still_to_create(plan):
            if created_address(self._key.address, creation.nonce) != creation.address:
                raise BadInput(f"{self.progress} was begun with another key.")
        say(f"Resuming {self.progress}, with the settings that it began with.")
        return plan

    @cached_property
    def creates_the_forwarder(self) -> bool:
        """Whether the chain lacks the forwarder. One serves every deployment there."""
        if forwarder.exists(self._node):
            return False
        if not forwarder.can_be_created(self._node):
            complain(
                f"This chain has no CREATE2 factory at {forwarder.FACTORY}, so moves cannot be sponsored on it."
            )
            return False
        return True

    def still_to_create(self, plan: Deployment) -> list[Creation]:
        wanted = creations.shared_creations(
            plan, drand.beacon_values(plan.drand, plan.drand.get("margin", 0))
        )
        for edition in plan.editions:
            if edition.transactions.keys() != edition.contracts.keys():
                wanted += creations.edition_creations(plan, edition, games.game_called(edition.game))
        return [creation for creation in wanted if creation.transaction is None]

    def show_cost(self, plan: Deployment) -> None:
        pending = self.still_to_create(plan)
        gas, fees = sum(self._gas_of(pending)), self._sender(plan).fees()
        for_data = sum(layer_1.fee(self._node, len(each.code)) for each in pending)
        if self.creates_the_forwarder:
            gas += self._estimate(artifact("Forwarder").bare_creation())
            for_data += layer_1.fee(self._node, len(forwarder.creation()))
        likely = gas * (fees.most + fees.tip) // 2 + for_data
        most = gas * fees.most + for_data
        held = self._number("eth_getBalance", self._key.address, "latest")
        say(
            f"Creating {count(len(pending) + self.creates_the_forwarder, 'contract')} on chain {plan.chain_id} takes about {gas:,} gas: "
            f"up to {most / 1e18:.6f} of its coin, and {likely / 1e18:.6f} at the present price."
        )
        if for_data:
            say(f"Of that, {for_data / 1e18:.6f} is the fee for putting it on layer 1.")
        say(f"The key holds {held / 1e18:.6f}. The contracts are not audited.")
        if held < most:
            raise Refusal(f"That is too little. Send gas money to {self._key.address}, and run this again.")

    def carry_out(self, plan: Deployment) -> None:
        """Creates the contracts. The deployment file is replaced only at the end, so until then it is as good as it was."""
        sender = self._sender(plan)
        write_json(self.progress, plan.as_json())
        for creation in self.still_to_create(plan):
            try:
                hash = creations.create(self._node, sender, creation)
            except Refusal as refusal:
                raise Refusal(f"{refusal} To begin this run again, delete {self.progress}.") from None
            plan = creations.with_transaction(plan, creation, hash)
            write_json(self.progress, plan.as_json())
            say(f"{creation.label} is at {creation.address}")
        if self.creates_the_forwarder:
            self._create_the_forwarder(sender)
        self.progress.chmod(0o644)
        self.progress.replace(self._file)
        say(f"Wrote {self._file}. It holds no secret, and players need it.")

    def _create_the_forwarder(self, sender: Sender) -> None:
        try:
            sender.send(forwarder.FACTORY, forwarder.creation())
        except Refusal:
            if not forwarder.exists(self._node):  # Otherwise somebody else has just created it.
                raise
        say(f"The forwarder is at {forwarder.ADDRESS}")

    def _gas_of(self, pending: list[Creation]) -> list[int]:
        """The gas that the creations take, by the chain's estimates. One that needs a contract yet to be made is left out."""
        estimates = []
        for creation in pending:
            try:
                estimates.append(self._estimate(creation.code))
            except RpcError as error:
                if not error.is_revert:
                    raise Refusal(f"This chain cannot take {creation.label}: {error}") from None
                estimates.append(self._estimate(creation.artifacts[0].bare_creation()))
        return estimates

    def _estimate(self, code: bytes) -> int:
        return self._number(
            "eth_estimateGas", {"from": self._key.address, "data": "0x" + code.hex()}, "latest"
        )

    def _with_the_editions_it_lacks(self, deployment: Deployment, nonce: int) -> Deployment:
        for failure in games.failures().values():
            complain(failure)
        for game in games.catalogue().values():
            if editions.is_lacking(deployment, game):
                edition = editions.planned(
                    game,
                    first_id=editions.first_free_id(self._node, deployment, game),
                    deployer=self._key.address,
                    first_nonce=nonce,
                    first_block=max(deployment.first_block, self._number("eth_blockNumber")),
                )
                deployment = editions.with_edition(deployment, game, edition)
                nonce += len(edition.contracts)
        return deployment

    def _read(self, path: Path) -> Deployment:
        deployment = Deployment.read(path)
        if deployment.embedded:
            raise BadInput(f"{path} is an embedded chain's, which `parlour up` upgrades by itself.")
        deployment.require_chain(self._node)
        return deployment

    def _chip_of(self, token: Address, chip: int | None) -> int:
        if self._ask_token(token, "balanceOf") is None:
            raise BadInput("There is no ERC-20 token at that address on this chain.")
        if chip:
            return chip
        decimals = self._ask_token(token, "decimals")
        if decimals is None or decimals > 36:
            raise BadInput("That token does not give its decimals. Say how many units a chip is with --chip.")
        return int(10**decimals)

    def _ask_token(self, token: Address, function: str) -> int | None:
        data = "0x" + artifact("Token").encode(function, {"arg0": token}).hex()
        try:
            return self._number("eth_call", {"to": token, "data": data}, "latest")
        except (RpcError, ValueError):
            return None

    def _next_nonce(self) -> int:
        """The deployer's next nonce. It asks three times, since the node that answers may be behind."""
        return max(self._number("eth_getTransactionCount", self._key.address, "pending") for _ in range(3))

    def _number(self, method: str, *params: object) -> int:
        return int(self._node.request(method, *params), 16)

    def _sender(self, plan: Deployment) -> Sender:
        return Sender(self._node, plan.chain_id, self._key, PUBLIC)


def _read_network(path: Path) -> Json:
    try:
        info = json.loads(read_text(str(path)))
        return {name: info[name] for name in ("hash", "genesis_time", "period", "public_key")}
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{path} is not a drand network's /info.") from None
