"""Kernels that say what they do.

A reporter is a variation of a kernel: it overrides a few small methods, to tell the recorder of
them. It is mixed in only while a search is recorded, so any other search pays nothing.
"""

from searchkit.engines import Kernel
from searchkit.problem import Problem
from searchkit.run.request import Observer
from searchkit.visual.recorder import Recorder
from searchkit.visual.reporters import games, paths

_REPORTERS = paths.REPORTERS | games.REPORTERS


class Reporting(Observer):
    """Has the kernels of a search report to `recorder`, which stands in for `problem`."""

    def __init__(self, recorder: Recorder, problem: Problem) -> None:
        self._recorder, self._problem = recorder, problem

    def unwatched(self, problem: Problem) -> Problem:
        return self._problem

    def kernel_begins(self, kernel: Kernel) -> None:
        """Mix in the reporter of its nearest class that has one."""
        kind = type(kernel)
        if reporter := next((_REPORTERS[one] for one in kind.__mro__ if one in _REPORTERS), None):
            kernel.__class__ = type(kind.__name__, (reporter, kind), {"recorder": self._recorder})
            self._recorder.is_reported = True
