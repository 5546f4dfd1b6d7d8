"""The web server of a review, which answers only on loopback and only under its token."""

import secrets
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import uvicorn
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pdfgauge.corpus.page_copies import PageId
from pdfgauge.errors import InputError
from pdfgauge.review.editor_blocks import EditorBlock
from pdfgauge.review.folder import Work
from pdfgauge.review.session import Session
from pdfgauge.review.table_columns import cells_of
from pdfgauge.text.display import printable

_HOST = "127.0.0.1"
# A tunnel may give the server another port, so only the name is checked.
_HOST_NAMES = (_HOST, "localhost")
_MAX_BODY_BYTES = 2_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_Body = TypeVar("_Body")


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise InputError(f"--port {port}: {error.strerror}") from None


def serve(session: Session, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Serve until the process is interrupted. `on_ready` gets the page's address."""
    # A cookie would go to every other server on this host too, so the token is in the path.
    token = secrets.token_urlsafe(24)
    config = uvicorn.Config(
        _application(session, token), log_level="warning", proxy_headers=False, ws="none"
    )
    on_ready(f"http://{_HOST}:{listener.getsockname()[1]}/{token}/")
    uvicorn.Server(config).run([listener])


def _application(session: Session, token: str) -> Starlette:
    async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = _refusal(request, token) or await call_next(request)
        response.headers.update(_HEADERS)
        return response

    def image(request: Request) -> Response:
        page = TypeAdapter(PageId).validate_python(dict(request.query_params))
        return Response(session.readings_of(page).image, media_type="image/png")

    def complain(request: Request, error: Exception) -> Response:
        message = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        return PlainTextResponse(printable(message), 400)

    actions: dict[str, tuple[Any, Callable[[Any], object]]] = {
        "overview": (None, lambda _: session.overview()),
        "open": (PageId, session.open),
        "disputes": (Work, session.disputes),
        "keep": (Work, session.folder.keep),
        "discard": (PageId, session.folder.discard),
        "save": (tuple[Work, bool], lambda body: session.save(*body)),
        "table": (str, lambda text: EditorBlock(role="table", cells=cells_of(text)).cells),
    }
    routes = [
        *(
            Route(f"/{name}", _endpoint(*action), methods=["POST"])
            for name, action in actions.items()
        ),
        Route("/image", image),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    return Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)],
        exception_handlers=dict.fromkeys([InputError, OSError, ValidationError], complain),
    )


def _endpoint(
    body_type: type[_Body], action: Callable[[_Body], object]
) -> Callable[[Request], Awaitable[Response]]:
    adapter = TypeAdapter(body_type)

    async def answer(request: Request) -> Response:
        result = await run_in_threadpool(action, adapter.validate_json(await request.body()))
        return Response(to_json(result), media_type="application/json")

    return answer


def _refusal(request: Request, token: str) -> Response | None:
    host = request.headers.get("host", "")
    given = request.scope["path"].removeprefix("/").partition("/")[0]
    origin = request.headers.get("origin", None if request.method == "POST" else f"http://{host}")
    is_own = host.partition(":")[0] in _HOST_NAMES and origin == f"http://{host}"
    if not is_own or not secrets.compare_digest(given.encode(), token.encode()):
        return PlainTextResponse("Open the address that `pdfgauge review` printed.", 403)
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers or int(length) > _MAX_BODY_BYTES:
        return PlainTextResponse("That is too much text for one page.", 413)
    return None
