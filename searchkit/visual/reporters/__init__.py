"""Kernels that say what they do.

A reporter is a variation of a kernel: it overrides a few small methods, to tell the recorder of
them. It is mixed in only while a search is recorded, so any other search pays nothing.
"""

from searchkit.engines import Kernel
from searchkit.visual.recorder import Recorder
from searchkit.visual.reporters import games, paths

_REPORTERS = {reporter.reports_on: reporter for reporter in (*paths.REPORTERS, *games.REPORTERS)}


def report(recorder: Recorder, kernel: Kernel) -> None:
    """Make `kernel` report to `recorder`, by the reporter of its nearest class that has one."""
    kind = type(kernel)
    if reporter := next((_REPORTERS[base] for base in kind.__mro__ if base in _REPORTERS), None):
        kernel.__class__ = type(kind.__name__, (reporter, kind), {"recorder": recorder})
        recorder.is_reported = True
