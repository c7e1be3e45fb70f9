"""Time one workload in this process. It needs nothing but the standard library.

A workload is a function that does the set-up and returns the work, which is timed and returns its
answer and its nodes. Every run gets a new set-up, so none profits from the tables of another.
"""

import gc
import importlib
import json
import resource
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

Work = Callable[[], tuple[Any, int | None]]

ANSWER = "measured: "
"""Marks our line among any that a peer prints."""

_MOST_RUNS = 9
_ENOUGH_SECONDS = 1.0


class Measure(NamedTuple):
    """What a workload came to.

    Attributes:
        seconds: Its best run.
        first: What the first set-up and run took beyond later ones: compiling, building tables.
        memory: The peak of the whole process, in bytes.
        growth: How far that peak lies above what the process held before the first run.
    """

    answer: Any
    nodes: int | None
    seconds: float
    first: float
    memory: int
    growth: int


def measure(workload: Callable[[], Work], runs: int | None) -> Measure:
    """Take the best of `runs`; with None, of as many as fit in about a second."""
    set_ups: list[float] = []
    times: list[float] = []
    answers = []
    held = 0
    for _ in range(runs or _MOST_RUNS):
        work = _timed(workload, set_ups)
        gc.collect()
        held = held or _memory("VmRSS")
        answer, nodes = _timed(work, times)
        answers.append(answer)
        del work
        if not runs and sum(times + set_ups[1:]) > _ENOUGH_SECONDS:
            break
    if any(answer != answers[0] for answer in answers):
        raise RuntimeError(f"the answer changed from run to run: {answers}")
    peak = _memory("VmHWM")
    if len(set_ups) == 1:
        _timed(workload, set_ups)
    first = max(0, set_ups[0] - min(set_ups)) + times[0] - min(times)
    return Measure(answers[0], nodes, min(times), first, peak, peak - held)


def _timed(call: Callable[[], Any], times: list[float]) -> Any:
    began = time.perf_counter()
    value = call()
    times.append(time.perf_counter() - began)
    return value


def _memory(field: str) -> int:
    """A figure from Linux; elsewhere, the peak so far."""
    with suppress(OSError):
        return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    """Answer each request on standard input."""
    for request in sys.stdin:
        target, arguments, runs = json.loads(request)
        module, _, name = target.rpartition(".")
        with redirect_stdout(sys.stderr):
            workload = getattr(importlib.import_module(f"benchmarks.{module}"), name)
            measured = measure(partial(workload, **arguments), runs)
        print(f"\n{ANSWER}{json.dumps(measured)}", flush=True)


if __name__ == "__main__":
    main()
