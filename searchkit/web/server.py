"""The routes, and the process that serves them."""

import json
import mimetypes
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from searchkit import InputError
from searchkit.web.guard import Guard
from searchkit.web.handlers import SEARCHES, Handlers, Offer, Reply
from searchkit.web.jobs import Job, Jobs
from searchkit.web.processes import Processes
from searchkit.web.task import Limits, Task

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
"""Python takes these from the Windows registry, where any program may have changed them."""


def run(offer: Offer, host: str, port: int) -> None:
    """Serve until interrupted."""
    with (
        create_server(offer, host, Limits()) as server,
        listen(host, port) as listener,
        suppress(KeyboardInterrupt),
    ):
        name = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
        address = f"[{name}]" if ":" in name else name
        print(f"Open http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops)", flush=True)
        server.run([listener])


def listen(host: str, port: int) -> socket.socket:
    """A socket that accepts connections from now on."""
    if not 0 <= port < 2**16:
        raise InputError(f"the port must be from 0 to 65535, not {port}")
    if not host:
        raise InputError("the host is empty: use 127.0.0.1, or 0.0.0.0 for every address")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        advice = "choose another host or port"
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}; {advice}") from None
    # Or each answer would wait 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


@contextmanager
def create_server(offer: Offer, host: str, limits: Limits) -> Iterator[uvicorn.Server]:
    """A server that is to listen on `host`, and is quiet unless something is wrong."""
    with _handlers_for(offer, limits) as handlers:
        contents = handlers.answer("contents", b"", Task(limits))
        if contents.status != 200:
            raise InputError(json.loads(contents.line)["error"])
        app = Guard(_app(handlers, limits, is_closing=lambda: server.should_exit), host)
        config = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=5
        )
        server: uvicorn.Server = uvicorn.Server(config)
        yield server


@contextmanager
def _handlers_for(offer: Offer, limits: Limits) -> Iterator[Handlers | Processes]:
    """Installed puzzles run in this process, and the user's own code in others."""
    sources = offer.sources()
    if sources.files or offer.strategies:
        with closing(Processes(offer, limits)) as processes:
            yield processes
    else:
        yield Handlers(offer, limits, sources)


def _app(handlers: Handlers | Processes, limits: Limits, is_closing: Callable[[], bool]) -> ASGIApp:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    boards, searches = Jobs(limits, False, is_closing), Jobs(limits, True, is_closing)

    def edition(request: Request) -> Response:
        now = handlers.edition() if isinstance(handlers, Processes) else None
        return Response(Reply.of({"edition": now}).line, media_type="application/json")

    async def job(route: str, request: Request) -> Response:
        body = await _body(request, limits) if request.method == "POST" else b""
        return Job(searches if route in SEARCHES else boards, partial(handlers.answer, route, body))

    posted = ("position", "record", *SEARCHES)
    routes = [
        Route("/api/edition", edition),
        Route("/api/contents", partial(job, "contents")),
        *(Route(f"/api/{route}", partial(job, route), methods=["POST"]) for route in posted),
        # Where "../../visual/static" leads from the root, so that imports also hold on disk.
        Mount("/visual/static", StaticFiles(packages=[("searchkit.visual", "static")])),
        Mount("/", StaticFiles(packages=[(__package__, "static")], html=True)),
    ]
    refusals = dict.fromkeys((HTTPException, ClientDisconnect), _refusal)
    return Starlette(routes=routes, exception_handlers=refusals)


async def _body(request: Request, limits: Limits) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "the request must be sent as application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.request_bytes:
            most = limits.request_bytes / 2**20
            raise HTTPException(413, f"the request is larger than the limit of {most:g} MiB")
    return bytes(body)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": str(error)}, 400)
