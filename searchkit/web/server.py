"""The routes, and the process that serves them."""

import json
import mimetypes
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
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

from searchkit import InputError, SearchError
from searchkit.app.position import Position
from searchkit.app.records import record_of
from searchkit.web import answers
from searchkit.web.guard import Guard
from searchkit.web.instances import choices_of
from searchkit.web.jobs import Job, Jobs, Limits, Task, explained
from searchkit.web.puzzles import Puzzles
from searchkit.web.query import Query, read_query
from searchkit.web.views import view

_Search = Callable[[Position, Query, Task], dict[str, Any]]
_Endpoint = Callable[[Request], Awaitable[Response]]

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
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        advice = "choose another host or port"
        raise InputError(f"cannot listen on {host}:{port}: {error.strerror}; {advice}") from None
    # Or each answer would wait 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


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

    def contents(request: Request) -> Response:
        return _json(puzzles.contents() | {"limits": vars(limits)})

    def edition(request: Request) -> Response:
        return _json({"edition": puzzles.edition()})

    def look(query: Query) -> dict[str, Any]:
        instance = puzzles.instance(query.source)
        position = instance.position(query)
        rolls = list(position.rolls(Random()))
        answer = view(rolls[-1][1] if rolls else position)
        answer |= {"rolled": [place for place, _ in rolls], "record": instance.record}
        return answer | {"warnings": instance.warnings_for(query)}

    def write(query: Query) -> dict[str, Any]:
        return {"text": record_of(puzzles.instance(query.source).position(query))}

    def at_once(answer: Callable[[Query], dict[str, Any]]) -> _Endpoint:
        async def endpoint(request: Request) -> Response:
            query = await _query(request, limits)
            try:
                return _json(await run_in_threadpool(answer, query))
            except Exception as error:
                status = 400 if isinstance(error, InputError) else 500
                return _json({"error": explained(error)} | choices_of(error), status)

        return endpoint

    def job(search: _Search) -> _Endpoint:
        async def endpoint(request: Request) -> Response:
            query = await _query(request, limits)

            def work(task: Task) -> dict[str, Any]:
                return search(puzzles.instance(query.source).position(query), query, task)

            return Job(jobs, work)

        return endpoint

    routes = [
        Route("/api/contents", contents),
        Route("/api/edition", edition),
        Route("/api/position", at_once(look), methods=["POST"]),
        Route("/api/record", at_once(write), methods=["POST"]),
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
