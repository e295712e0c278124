"""`/rpc`. Every move comes this way, so it skips FastAPI's layers, which would cost as much as the move."""

from fastapi import HTTPException, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.admission.guard import client_of
from parlour.admission.invitations import has_the_present_code
from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.http import failures
from parlour.chain.transactions import Transaction
from parlour.core.types import Json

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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != "/rpc":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            response = await self._answer(request)
        except failures.FORESEEN as error:
            response = await failures.explain(request, error)
        return await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        if request.method != "POST":
            raise HTTPException(405, "Method Not Allowed", {"Allow": "POST"})
        orders = self._arcade.records.orders
        has_the_code = has_the_present_code(request, orders)

        def admit(transaction: Transaction) -> None:
            if orders.banned or not has_the_code:
                self._arcade.doorkeeper.check_call(transaction.to, transaction.data, has_the_code)

        body = await request.body()
        answer = await self._arcade.chain.answer(body, client_of(request), admit)
        return Response(documents.encode(answer), 200 if body else 400, media_type="application/json")
