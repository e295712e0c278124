"""The routes of the host's desk. The secret comes in a header, so it is in no address, log or referrer."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from parlour.arcade import documents
from parlour.arcade.arcade import Arcade
from parlour.arcade.doorkeeper import is_the_same
from parlour.arcade.http.door import leave_a_cookie
from parlour.core.errors import BadInput
from parlour.core.types import INVITE_COOKIE, Json

_bearer = HTTPBearer(auto_error=False)


class Act(BaseModel):
    act: str = Field(max_length=32)
    subject: str = Field("", max_length=100)
    detail: str = Field("", max_length=1000)


def routes(arcade: Arcade) -> APIRouter:
    async def require_the_secret(
        given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
    ) -> None:
        if not given or not is_the_same(given.credentials, arcade.desk_secret):
            raise HTTPException(
                401,
                "The desk opens by the link that `parlour host links` prints.",
                {"WWW-Authenticate": "Bearer"},
            )

    router = APIRouter(
        prefix="/api/desk", tags=["The host's desk"], dependencies=[Depends(require_the_secret)]
    )
    desk, orders = arcade.desk, arcade.records.orders

    def reply(document: Json) -> Response:
        response = documents.reply(arcade, document)
        response.headers["Cache-Control"] = "no-store"
        if orders.invite:
            leave_a_cookie(response, INVITE_COOKIE, orders.invite)
        return response

    @router.get("")
    def overview(
        like: Annotated[str, Query(max_length=64, description="Part of a member's name.")] = "",
        writer: Annotated[str, Query(max_length=64, description="Give only this member's messages.")] = "",
    ) -> Response:
        arcade.index.fresh_queries()
        lists = {
            "members": desk.members(like),
            "rooms": desk.rooms(),
            "messages": desk.messages(writer),
            "log": desk.log(),
        }
        settings = {"notice": orders.notice, "invite": orders.invite, "backups": orders.backups_kept}
        return reply(lists | settings | {"health": [check._asdict() for check in arcade.health()]})

    @router.post("/acts")
    def act(body: Act) -> Response:
        """The acts are those of `parlour host`."""
        if body.act == "backups" and body.detail:
            raise BadInput("The folder for backups is chosen with `parlour host backups --to`.")
        arcade.index.fresh_queries()
        done = desk.act(body.act, body.subject, body.detail)
        arcade.records.follow_orders()
        return reply({"done": done, "secret": arcade.desk_secret if body.act == "desk-secret" else None})

    return router
