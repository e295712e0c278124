"""What a chain says of a transaction that it has run."""

from typing import NamedTuple, Self

from parlour.core.types import Address, Json, checksum


class Receipt(NamedTuple):
    hash: str
    block: int
    gas: int
    logs: list[Json]
    created: Address | None

    @classmethod
    def of(cls, receipt: Json) -> Self:
        """Reads a node's receipt."""
        created = receipt.get("contractAddress")
        return cls(
            hash=receipt["transactionHash"],
            block=int(receipt["blockNumber"], 16),
            gas=int(receipt["gasUsed"], 16),
            logs=receipt["logs"],
            created=checksum(created) if created else None,
        )
