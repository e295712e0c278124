"""`/rpc`. Every move comes this way, so it skips FastAPI's layers, which would cost as much as the move."""

from fastapi import HTTPException, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.meter import Meter
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.doorkeeper import is_the_same
from parlour.arcade.http.door import visitor_of
from parlour.chain.rpc_server import require_allowance
from parlour.chain.transactions import Transaction
from parlour.core.errors import NotInvited
from parlour.core.types import Json

_FOR_ANYONE = ("eth_chainId", "net_version", "eth_blockNumber")
"""`/api/health` tells as much."""

DESCRIPTION: Json = {
    "post": {
        "tags": ["Arcade"],
        "summary": "Rpc",
        "description": "Ethereum's JSON-RPC, as far as a player needs it.",
        "operationId": "rpc_rpc_post",
        "requestBody": {"required": True, "content": {"application/json": {"schema": {}}}},
        "responses": {
            "200": {
                "description": "The reply, which may be an error.",
                "content": {"application/json": {"schema": {}}},
            },
            "4XX": {"description": "Client Error"},
        },
    }
}
"""For the OpenAPI file."""


class RpcRoute:
    """Passes every other request on to `app`."""

    def __init__(self, app: ASGIApp, arcade: Arcade) -> None:
        self._app = app
        self._arcade = arcade
        self._calls_by_strangers = Meter(limits.PROVIDER_CALLS_BY_STRANGERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != "/rpc":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        response = await self._answer(request)
        return await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        if request.method != "POST":
            raise HTTPException(405, "Method Not Allowed", {"Allow": "POST"})
        visitor, doorkeeper = visitor_of(request), self._arcade.doorkeeper

        def admit(method: str, transaction: Transaction | None) -> None:
            if transaction:
                doorkeeper.check_call(transaction.sender, transaction.to, transaction.data, visitor)
            elif not visitor.is_let_in:
                self._admit_a_stranger(request, method)

        body = await request.body()
        answer = await self._arcade.chain.answer(body, client_of(request), admit)
        return Response(documents.encode(answer), 200 if body else 400, media_type="application/json")

    def _admit_a_stranger(self, request: Request, method: str) -> None:
        """A wallet has no cookie, and a public chain is no secret. There only the provider's quota needs guarding."""
        if not self._arcade.policy.takes_wallets:
            if method not in _FOR_ANYONE:
                raise NotInvited
            return
        if not is_the_same(
            request.query_params.get("wallet", ""), self._arcade.doorkeeper.ticket_for_wallets
        ):
            require_allowance(self._calls_by_strangers.take(""), "calls from those who are not invited")
