"""Decides when a user's code has gone beyond the page's limits, and which line to name."""

import time
import traceback
from collections import Counter, deque
from types import FrameType

from searchkit.app.sources import Stack
from searchkit.web.handlers import SEARCHES
from searchkit.web.task import Limits, Task

_NOTICE_SECONDS = 2
"""After so long with no progress, the page says which line is running."""
_SAMPLES = 20


class Monitor:
    """Follows one request, by looking at it a few times a second."""

    def __init__(self, route: str, task: Task, limits: Limits) -> None:
        self._task = task
        self._most_seconds = limits.call_seconds
        self._most_bytes = limits.process_bytes + (limits.search_bytes if route in SEARCHES else 0)
        self._progress, self._since = task.progress, time.monotonic()
        self._lines: deque[str] = deque(maxlen=_SAMPLES)

    @property
    def line(self) -> str:
        """The user's line that was seen most often of late; or nothing."""
        return next((line for line, _ in Counter(self._lines).most_common() if line), "")

    def overrun(self, line: str, memory: int) -> str:
        """Note the `line` that is running, if it is known. Say why to end the code, if it must."""
        task, now = self._task, time.monotonic()
        if task.progress is not self._progress:
            self._progress, self._since = task.progress, now
            self._lines.clear()
        self._lines.append(line)
        is_delayed = self.line and now - self._since > _NOTICE_SECONDS
        task.delay = f"Still running {self.line}" if is_delayed else ""
        if memory > self._most_bytes:
            excess = f"took more than {self._most_bytes / 2**20:,.0f} MiB of memory"
        elif now - self._since > self._most_seconds:
            excess = f"ran for {self._most_seconds:g} seconds without an answer"
        else:
            return ""
        return f"the code was ended, as it {excess}: is there an endless loop?"


def stack_of(frame: FrameType) -> Stack:
    """The calls that have led to `frame`."""
    calls = traceback.walk_stack(frame)
    return [
        (each.f_code.co_filename, number or each.f_code.co_firstlineno) for each, number in calls
    ][::-1]
