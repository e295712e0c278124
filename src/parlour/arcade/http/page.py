"""The built page, served from memory."""

import gzip
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

ROOT = Path(str(files("parlour"))) / "_built/web"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
)


def routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    assets = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("assets/*")}

    @router.api_route("/{path:path}", methods=["GET", "HEAD"])
    async def page(request: Request, path: str) -> Response:
        if path not in assets and path.split("/")[0] in ("api", "assets", "rpc"):
            raise HTTPException(404, "There is no such route. /openapi.json lists them.")
        name = path if path in assets else "index.html"  # The page has its own routes.
        zipped = "gzip" in request.headers.get("accept-encoding", "")
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if path in assets else "no-cache",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        } | ({"Content-Encoding": "gzip"} if zipped else {})
        return Response(_content(name, zipped), headers=headers, media_type=mimetypes.guess_type(name)[0])

    return router


@cache
def _content(name: str, zipped: bool) -> bytes:
    content = (ROOT / name).read_bytes()
    return gzip.compress(content) if zipped else content
