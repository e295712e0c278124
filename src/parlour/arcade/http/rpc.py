"""`/rpc`. Every move comes this way, so it skips FastAPI's layers, which would cost as much as the move."""

from fastapi import HTTPException, Request, Response
from pydantic_core import to_json
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.admission import limits
from parlour.admission.guard import client_of
from parlour.admission.meter import Meter
from parlour.arcade.doorkeeper import Doorkeeper, is_the_same
from parlour.arcade.http.door import visitor_of
from parlour.chain.interface import Chain
from parlour.chain.rpc_server import require_allowance
from parlour.chain.transactions import Transaction
from parlour.core.errors import NotInvited

_FOR_ANYONE = ("eth_chainId", "net_version", "eth_blockNumber")
"""`/api/health` tells as much."""


class RpcRoute:
    """Answers `/rpc`, and passes every other request on to `app`."""

    def __init__(self, app: ASGIApp, chain: Chain, doorkeeper: Doorkeeper) -> None:
        self._app = app
        self._chain = chain
        self._doorkeeper = doorkeeper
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
        visitor, doorkeeper = visitor_of(request), self._doorkeeper

        def admit(method: str, transaction: Transaction | None) -> None:
            if transaction:
                doorkeeper.check_call(transaction.sender, transaction.to, transaction.data, visitor)
            elif not visitor.is_let_in:
                self._admit_a_stranger(request, method)

        body = await request.body()
        answer = await self._chain.answer(body, client_of(request), admit)
        return Response(to_json(answer), 200 if body else 400, media_type="application/json")

    def _admit_a_stranger(self, request: Request, method: str) -> None:
        """Checks a call by somebody who is not let in. A public chain is no secret, so there only its quota is guarded."""
        if not self._chain.deployment.policy.takes_wallets:
            if method not in _FOR_ANYONE:
                raise NotInvited
            return
        if not is_the_same(request.query_params.get("wallet", ""), self._doorkeeper.ticket_for_wallets):
            require_allowance(self._calls_by_strangers.take(""), "calls from those who are not invited")
