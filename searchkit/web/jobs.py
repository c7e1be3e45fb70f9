"""Requests on threads of their own, each reported to its page and cancelled when that leaves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any

from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from searchkit.web.handlers import Reply
from searchkit.web.task import Limits, Task

_REPORT_SECONDS = 0.15
_STOPPED = Reply.error("the server has stopped", 503)

Work = Callable[[Task], Reply]


@dataclass
class Jobs:
    """Limits how many jobs of one kind run at once: searches, or the requests for a board."""

    limits: Limits
    are_searches: bool
    closing: Callable[[], bool]

    def __post_init__(self) -> None:
        limits = self.limits
        self.most = limits.searches if self.are_searches else limits.boards
        self.wait_seconds = limits.wait_seconds if self.are_searches else limits.call_seconds
        self.places = asyncio.Semaphore(self.most)


class Job(Response):
    """Answers with lines of JSON: any number of `progress`, and then the reply.

    A search reports from the start, and other work only once it is delayed.
    The status is the reply's if that is the only line, and otherwise 200.
    """

    def __init__(self, jobs: Jobs, work: Work) -> None:
        super().__init__()
        self._jobs = jobs
        self._work = work
        self._task = Task(jobs.limits)
        self._has_begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        left = asyncio.ensure_future(_disconnect(receive))
        try:
            if not await self._take_place():
                what = "searches" if self._jobs.are_searches else "boards"
                error = f"the server is busy with {self._jobs.most} {what}: try again"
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
            async with asyncio.timeout(self._jobs.wait_seconds):
                return await self._jobs.places.acquire()
        return False

    def _start(self) -> asyncio.Future[Reply]:
        """Set the work going. Its place is free again only when its thread has ended."""
        outcome: Future[Reply] = Future()

        def work() -> None:
            try:
                outcome.set_result(self._work(self._task))
            except Exception as error:  # Such as that no process can be started.
                outcome.set_result(Reply.error(f"the server has failed: {error!r}"))

        finished = asyncio.wrap_future(outcome)
        finished.add_done_callback(lambda _: self._jobs.places.release())
        name = "searchkit-search" if self._jobs.are_searches else "searchkit-board"
        Thread(target=work, name=name, daemon=True).start()
        return finished

    async def _report(
        self, finished: asyncio.Future[Reply], left: asyncio.Future[None], send: Send
    ) -> None:
        if self._jobs.are_searches:
            await self._begin(send, 200)
        either: list[asyncio.Future[Any]] = [finished, left]
        while True:
            await asyncio.wait(either, timeout=_REPORT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if left.done():
                return
            if finished.done() or self._jobs.closing():
                await self._send(send, finished.result() if finished.done() else _STOPPED)
                return
            if self._has_begun or self._task.delay:
                await self._send(send, Reply.of({"progress": self._task.report()}), more=True)

    async def _begin(self, send: Send, status: int) -> None:
        self._has_begun = True
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": status, "headers": headers})

    async def _send(self, send: Send, reply: Reply, more: bool = False) -> None:
        if not self._has_begun:
            await self._begin(send, reply.status)
        await send({"type": "http.response.body", "body": reply.line.encode(), "more_body": more})


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
