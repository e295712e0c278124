"""The built page, served from memory."""

import gzip
import mimetypes
from collections.abc import Callable
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from parlour.arcade.http import failures
from parlour.arcade.http.door import leave_a_cookie, visitor_of
from parlour.arcade.records.orders import Orders
from parlour.core.errors import NotInvited
from parlour.core.room import RoomId
from parlour.core.types import INVITE_COOKIE

ROOT = Path(str(files("parlour"))) / "_built/web"
PITCH = "Multiplayer games of trust whose referee is a contract."
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
)


def routes(orders: Orders, introduce: Callable[[RoomId], tuple[str, str] | None]) -> APIRouter:
    """The page's routes. `introduce` gives the title and the line that a chat shows for a link to a room."""
    router = APIRouter(include_in_schema=False)
    assets = {path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.*")} - {"index.html"}

    @router.get("/manifest.webmanifest")
    async def manifest(request: Request) -> Response:
        """The page as an app. It starts from a link with the code, since some phones give an app its own cookies."""
        code = orders.invite if visitor_of(request).is_invited else ""
        icons = [
            {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ]
        app = {
            "id": "/",
            "name": "Parlour",
            "start_url": f"/?invite={code}" if code else "/",
            "scope": "/",
            "display": "standalone",
        }
        colours = {"background_color": "#f5efe3", "theme_color": "#17523f"}
        return JSONResponse(app | colours | {"icons": icons}, media_type="application/manifest+json")

    @router.api_route("/{path:path}", methods=["GET", "HEAD"])
    async def page(request: Request, path: str) -> Response:
        if path not in assets and path.split("/")[0] in ("api", "assets", "rpc"):
            if "POST" in failures.documented_methods(request):
                raise HTTPException(405)
            raise HTTPException(
                404,
                "There is no such route. /openapi.json lists them. If a `parlour` command or program asked, upgrade it.",
            )
        name = path if path in assets else "index.html"  # The page has its own routes.
        zipped = "gzip" in request.headers.get("accept-encoding", "")
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if path.startswith("assets/") else "no-cache",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        } | ({"Content-Encoding": "gzip"} if zipped else {})
        media_type, visitor = mimetypes.guess_type(name)[0], visitor_of(request)
        if path in assets:
            return Response(_content(name, zipped), headers=headers, media_type=media_type)
        # A stranger gets the page too, since it may find that this browser has a member's key.
        room_id, preview = RoomId.parse(path.strip("/")), ("Parlour", PITCH)
        if not visitor.is_let_in:
            preview = ("Parlour", str(NotInvited()))
        elif room_id:
            preview = introduce(room_id) or preview
        response = Response(
            _index_page(*preview, zipped), 200 if visitor.is_let_in else 403, headers, media_type
        )
        if orders.invite and visitor.is_invited:
            leave_a_cookie(response, INVITE_COOKIE, orders.invite)
        return response

    return router


def _index_page(title: str, line: str, zipped: bool) -> bytes:
    tags = (
        f'<title>{escape(title)}</title><meta property="og:title" content="{escape(title)}">'
        f'<meta name="description" content="{escape(line)}"><meta property="og:description" content="{escape(line)}">'
    )
    content = _content("index.html", False).replace(b"<title>Parlour</title>", tags.encode())
    return gzip.compress(content) if zipped else content


@cache
def _content(name: str, zipped: bool) -> bytes:
    content = (ROOT / name).read_bytes()
    return gzip.compress(content) if zipped else content
