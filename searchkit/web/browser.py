"""The handlers of an exported page, under Pyodide. `site/worker.js` calls this."""

import signal
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType

from searchkit.app.sources import Sources, located
from searchkit.web.handlers import Handlers, Offer, Reply
from searchkit.web.monitor import Monitor, stack_of
from searchkit.web.task import Limits, Task

_LIMITS = Limits(search_bytes=2**29, process_bytes=2**29)
_SEED = 1


class Browser:
    """Answers the page. There is no other thread, so the worker signals ten times a second.

    Args:
        specs: The puzzle, and then the user's strategies.
        files: Those that the page can edit.
        post: Sends a line of JSON to the page.
        memory: Gives the bytes that the worker holds.
    """

    def __init__(
        self,
        specs: Iterable[str],
        class_name: str,
        files: Iterable[str],
        post: Callable[[str], None],
        memory: Callable[[], int],
    ) -> None:
        puzzle, *strategies = specs
        self._sources = Sources((Path(file).resolve() for file in files), class_name)
        self._handlers = Handlers(Offer(puzzle, strategies), _LIMITS, self._sources, _SEED)
        self._post, self._memory = post, memory

    def answer(self, route: str, body: str) -> None:
        """Post any number of `progress`, and then the reply. With `isFatal`, end the worker."""
        task = Task(_LIMITS, may_compile=False)
        monitor, first = Monitor(route, task, _LIMITS), task.progress

        def look(_: int, frame: FrameType | None) -> None:
            stack = stack_of(frame) if frame else []
            if why := monitor.overrun(self._sources.line_in(stack), self._memory()):
                error = located(why, monitor.line or self._sources.blame(stack))
                self._post(Reply.of({"error": error, "isFatal": True}).line)
            elif task.delay or task.progress is not first:
                self._post(Reply.of({"progress": task.report()}).line)

        signal.signal(signal.SIGALRM, look)
        reply = self._handlers.answer(route, body.encode(), task)
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        self._post(reply.line)
