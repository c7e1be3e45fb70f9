"""The clock and the limits of a search, and its reports of progress."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from searchkit.results import Reason, Stats
from searchkit.run.options import Options
from searchkit.run.progress import Bar
from searchkit.support.memory import default_limit

_NO_LIMIT = 2**62
_REPORT_SECONDS = 0.1


class Stop(BaseException):
    """Ends a search early. It is no `Exception`, so that a user's `except` lets it pass."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Budget:
    def __init__(self, options: Options) -> None:
        memory, nodes = options.memory_limit, options.node_limit
        self.memory_limit = default_limit() if memory is None else int(min(memory, _NO_LIMIT))
        self.node_limit = _NO_LIMIT if nodes is None else int(min(nodes, _NO_LIMIT))
        self.time_limit = math.inf if options.time_limit is None else options.time_limit
        self._cancel = options.cancel
        self._report = Bar() if options.progress is True else options.progress or None
        self._began = perf_counter()
        self._reported = 0.0

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    @property
    def seconds_left(self) -> float:
        return self.time_limit - self.seconds

    @property
    def limit_left(self) -> float | None:
        """The `time_limit` for a search that is to end with this one."""
        return None if self.time_limit == math.inf else max(0, self.seconds_left)

    def discount(self, seconds: float) -> None:
        """Leave out of the clock some time that was not the search's."""
        self._began += seconds

    def charge_memory(self, size: int) -> None:
        """Leave so many bytes fewer for the kernel. Raises `Stop` if there were not so many."""
        self.memory_limit -= size
        if self.memory_limit < 0:
            raise Stop(Reason.MEMORY_LIMIT)

    def allow(self, seconds: float, node_limit: int) -> None:
        """Give a worker its next slice: so many more seconds, and expansions up to this number."""
        self.time_limit, self.node_limit = self.seconds + seconds, node_limit

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """Within this, there is no limit of time or of expansions."""
        limits = self.time_limit, self.node_limit
        self.time_limit, self.node_limit = math.inf, _NO_LIMIT
        try:
            yield
        finally:
            self.time_limit, self.node_limit = limits

    def check(self, stats: Callable[[], Stats]) -> None:
        """Report progress when it is due, and raise `Stop` if cancelled or out of time."""
        seconds = perf_counter() - self._began
        if self._report and seconds >= self._reported + _REPORT_SECONDS:
            self._reported = seconds
            self._report(stats())
        if self._cancel is not None and self._cancel.is_set():
            raise Stop(Reason.CANCELLED)
        if seconds >= self.time_limit:
            raise Stop(Reason.TIME_LIMIT)

    def close(self, stats: Callable[[], Stats]) -> None:
        """Give the last report."""
        if isinstance(self._report, Bar):
            self._report.close()
        elif self._report:
            self._report(stats())
