"""The shapes of the parameters that the embedded node's methods take."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from parlour.chain.rpc import RpcError

MOST_CHOICES = 64

Quantity = Annotated[str, StringConstraints(pattern="^0x[0-9a-fA-F]{1,64}$")]
Data = Annotated[str, StringConstraints(pattern="^(0x)?[0-9a-fA-F]*$")]
Hash = Annotated[str, StringConstraints(pattern="^0x[0-9a-fA-F]{64}$", to_lower=True)]
Who = Annotated[str, StringConstraints(pattern="^0x[0-9a-fA-F]{40}$", to_lower=True)]
BlockNumber = Annotated[str, StringConstraints(pattern="^0x0*[0-9a-fA-F]{1,15}$")]
Tag = Literal["earliest", "latest", "safe", "finalized", "pending"] | BlockNumber | None

Call = TypedDict(
    "Call",
    {
        "from": Who | None,
        "to": Who | None,
        "data": Data | None,
        "input": Data | None,
        "value": Quantity | None,
        "gas": Quantity | None,
    },
    total=False,
)


class LogQuery(TypedDict, total=False):
    address: Who | Annotated[list[Who], Field(max_length=MOST_CHOICES)] | None
    topics: (
        Annotated[
            list[Hash | Annotated[list[Hash], Field(max_length=MOST_CHOICES)] | None], Field(max_length=4)
        ]
        | None
    )
    fromBlock: Tag
    toBlock: Tag
    blockHash: Hash | None


class InvalidParams(RpcError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Invalid params: {cause}.", -32602)
