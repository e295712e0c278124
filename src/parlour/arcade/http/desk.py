"""The routes of the host's desk. The secret comes in a header, so it is in no address, log or referrer."""

import threading
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from parlour.arcade.desk.desk import Desk
from parlour.arcade.desk.health import Check
from parlour.arcade.documents import Documents
from parlour.arcade.doorkeeper import is_the_same
from parlour.arcade.http.door import leave_a_cookie
from parlour.arcade.http.openapi import router_for
from parlour.arcade.index.index import Index
from parlour.arcade.records.store import RecordStore
from parlour.arcade.replies.desk import Done, Overview
from parlour.core.errors import BadInput
from parlour.core.types import INVITE_COOKIE, Json

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Act(BaseModel):
    act: str = Field(max_length=32)
    subject: str = Field("", max_length=100)
    detail: str = Field("", max_length=1000)


def routes(
    desk: Desk,
    *,
    index: Index,
    records: RecordStore,
    documents: Documents,
    secret: Callable[[], str],
    secret_of_commands: str,
    health: Callable[[], list[Check]],
    of_classes: APIRouter,
) -> APIRouter:
    def is_from_a_command(given: Bearer) -> bool:
        return given is not None and is_the_same(given.credentials, secret_of_commands)

    async def require_the_secret(given: Bearer) -> None:
        if not is_from_a_command(given) and not (given and is_the_same(given.credentials, secret())):
            raise HTTPException(
                401,
                "The desk opens by the link that `parlour host links` prints.",
                {"WWW-Authenticate": "Bearer"},
            )

    router = router_for("/api/desk", "The host's desk", [Depends(require_the_secret)])
    orders, one_at_a_time = records.orders, threading.Lock()

    def reply(response: Response, document: Json) -> Json:
        response.headers["Cache-Control"] = "no-store"
        if orders.invite:
            leave_a_cookie(response, INVITE_COOKIE, orders.invite)
        return documents.named(document)

    @router.get("", response_model=Overview)
    def overview(
        response: Response,
        like: Annotated[str, Query(max_length=64, description="Part of a member's name.")] = "",
        writer: Annotated[str, Query(max_length=64, description="Give only this member's messages.")] = "",
    ) -> Json:
        """The members, rooms, public messages, the log of acts, and how the arcade is doing."""
        index.fresh_queries()
        lists = {
            "members": desk.members(like),
            "rooms": desk.rooms(),
            "messages": desk.messages(writer),
            "log": desk.log(),
        }
        settings = {"notice": orders.notice, "invite": orders.invite, "backups": orders.backups_kept}
        return reply(response, lists | settings | {"health": [check._asdict() for check in health()]})

    @router.post("/acts", response_model=Done)
    def act(response: Response, body: Act, given: Bearer) -> Json:
        """Does one of the acts of `parlour host`."""
        if body.act == "backups" and body.detail and not is_from_a_command(given):
            raise BadInput("The folder for backups is chosen with `parlour host backups --to`.")
        index.fresh_queries()
        with one_at_a_time:
            secret_before = secret()
            done = desk.act(body.act, body.subject, body.detail)
            records.follow_orders()
            return reply(response, {"done": done, "secret": None if secret() == secret_before else secret()})

    router.include_router(of_classes)
    return router
