"""Searches on threads of their own, each reported to its page and cancelled when that leaves."""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any

from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from searchkit import SearchError, Stats
from searchkit.app.catalog import line_of
from searchkit.run import Stop
from searchkit.run.options import Keywords
from searchkit.visual.wording import stats_data

_REPORT_SECONDS = 0.15
_STOPPED = "the server has stopped"


@dataclass(frozen=True)
class Limits:
    """What one request may ask of the server, as the manual states."""

    request_bytes: int = 2 * 2**20
    searches: int = 4
    """How many may run at once."""
    wait_seconds: float = 3
    """How long one more waits for its turn before it is refused."""
    search_seconds: float = 30
    search_bytes: int = 2**30


class Task:
    """A job as its thread sees it: its limits, and how to tell the page how far it is."""

    def __init__(self, limits: Limits) -> None:
        self.cancel = Event()
        self.limits: Keywords = {
            "cancel": self.cancel,
            "progress": self.show,
            "time_limit": limits.search_seconds,
            "memory_limit": limits.search_bytes,
        }
        self.show()

    def show(self, stats: Stats | None = None, stage: str = "") -> None:
        """`stage` names work that is not yet the search."""
        self.progress = stats_data(stats or Stats()) | {"stage": stage}


Work = Callable[[Task], dict[str, Any]]


class Jobs:
    """Limits how many searches run at once."""

    def __init__(self, limits: Limits, closing: Callable[[], bool]) -> None:
        self.limits = limits
        self.closing = closing
        self.places = asyncio.Semaphore(limits.searches)


class Job(Response):
    """Answers with lines of JSON: any number of `progress`, then one `answer` or `error`."""

    def __init__(self, jobs: Jobs, work: Work) -> None:
        super().__init__()
        self._jobs = jobs
        self._work = work
        self._task = Task(jobs.limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        left = asyncio.ensure_future(_disconnect(receive))
        try:
            if not await self._take_place():
                error = f"the server is busy with {self._jobs.limits.searches} searches: try again"
                refusal = JSONResponse({"error": error}, 503, {"Retry-After": "5"})
                await refusal(scope, receive, send)
                return
            await asyncio.sleep(0)  # Lets `left` see a page that has gone already.
            if left.done():
                self._jobs.places.release()
            else:
                await self._report(self._start(), left, send)
        finally:
            self._task.cancel.set()
            left.cancel()

    async def _take_place(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._jobs.limits.wait_seconds):
                return await self._jobs.places.acquire()
        return False

    def _start(self) -> asyncio.Future[bytes]:
        """Set the work going. Its place is free again only when its thread has ended."""
        outcome: Future[bytes] = Future()

        def work() -> None:
            try:
                outcome.set_result(_line(answer=self._work(self._task)))
            except Stop:
                outcome.set_result(_line(error="it was stopped before the search began"))
            except BaseException as error:
                outcome.set_result(_line(error=explained(error)))

        finished = asyncio.wrap_future(outcome)
        finished.add_done_callback(lambda _: self._jobs.places.release())
        Thread(target=work, name="searchkit-search", daemon=True).start()
        return finished

    async def _report(
        self, finished: asyncio.Future[bytes], left: asyncio.Future[None], send: Send
    ) -> None:
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        either: list[asyncio.Future[Any]] = [finished, left]
        while True:
            await asyncio.wait(either, timeout=_REPORT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if left.done():
                return
            if finished.done() or self._jobs.closing():
                last = finished.result() if finished.done() else _line(error=_STOPPED)
                await send({"type": "http.response.body", "body": last})
                return
            line = _line(progress=self._task.progress)
            await send({"type": "http.response.body", "body": line, "more_body": True})


def explained(error: BaseException) -> str:
    """`error` for the page. A fault in a puzzle's own code also goes to the log, in full."""
    if isinstance(error, SearchError):
        return str(error)
    logging.getLogger("searchkit.web").error("a puzzle's code raised an error", exc_info=error)
    where = f"In {line}" if (line := line_of(error)) else "The server's terminal has the traceback."
    return f"{type(error).__name__}: {error}\n{where}"


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _line(**message: object) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"
