"""The routes, and the process that serves them."""

import json
import mimetypes
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from searchkit import Game, InputError, SearchError
from searchkit.app.position import Position
from searchkit.run.options import Keywords
from searchkit.web import answers
from searchkit.web.guard import Guard
from searchkit.web.jobs import Job, Jobs, Limits, explained
from searchkit.web.puzzles import Puzzles
from searchkit.web.query import Query, read_query

_Search = Callable[[Position, Query, Keywords], dict[str, Any]]

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
"""Python takes these from the Windows registry, where any program may have changed them."""


def run(puzzle: str | None, host: str, port: int) -> None:
    """Serve until interrupted."""
    server = create_server(Puzzles(puzzle), host, Limits())
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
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
        return socket.create_server((host, port), family=family)
    except OSError as error:
        advice = "choose another host or port"
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}; {advice}") from None


def create_server(puzzles: Puzzles, host: str, limits: Limits) -> uvicorn.Server:
    """A server that is to listen on `host`, and is quiet unless something is wrong."""
    app = Guard(_app(puzzles, Jobs(limits, closing=lambda: server.should_exit)), host)
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=5
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server


def _app(puzzles: Puzzles, jobs: Jobs) -> ASGIApp:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    limits = jobs.limits
    contents = puzzles.contents() | {"limits": vars(limits)}

    async def index(request: Request) -> Response:
        return _json(contents)

    def look(query: Query) -> Response:
        try:
            position = puzzles.position(query)
            if isinstance(position.problem, Game):
                puzzles.warm(position.problem)
            return _json(answers.view(position) | {"warnings": puzzles.warnings(query)})
        except Exception as error:
            return _json({"error": explained(error)}, 400 if isinstance(error, InputError) else 500)

    async def position(request: Request) -> Response:
        return await run_in_threadpool(look, await _query(request, limits))

    def job(search: _Search) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            query = await _query(request, limits)
            return Job(jobs, lambda options: search(puzzles.position(query), query, options))

        return endpoint

    routes = [
        Route("/api/contents", index),
        Route("/api/position", position, methods=["POST"]),
        Route("/api/search", job(answers.search), methods=["POST"]),
        Route("/api/advice", job(answers.advice), methods=["POST"]),
        # Where "../../visual/static" leads from the root, so that imports also hold on disk.
        Mount("/visual/static", StaticFiles(packages=[("searchkit.visual", "static")])),
        Mount("/", StaticFiles(packages=[(__package__, "static")], html=True)),
    ]
    refusals = dict.fromkeys((HTTPException, SearchError, ClientDisconnect), _refusal)
    return Starlette(routes=routes, exception_handlers=refusals)


async def _query(request: Request, limits: Limits) -> Query:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "the request must be sent as application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.request_bytes:
            most = limits.request_bytes / 2**20
            raise HTTPException(413, f"the request is larger than the limit of {most:g} MiB")
    return read_query(bytes(body))


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 400)


def _json(data: object, status: int = 200) -> Response:
    """As ASCII, in which any text can be sent, even half of a surrogate pair."""
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")
