"""The worker's side: walk one unit for a slice of time, and report what is left."""

import math
import threading
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from searchkit.engines.restart import Cause
from searchkit.parallel.units import Route, Tree, Unit, taken, upcoming
from searchkit.results import Reason, Stats
from searchkit.run import Request, Run, Stop, Verb
from searchkit.run.execution import OnBehalfOf
from searchkit.run.options import Engine, Options
from searchkit.run.rehearsal import rehearse
from searchkit.signals import pass_on_signal
from searchkit.strategies.paths.depth_first import Walk

_ENOUGH_TO_CHECK = 0.02
"""Seconds of a walk in Python."""
_SECONDS_A_LEVEL = 1e-4
"""A deep unit is slow to take up, so its slice is at least this long for each step of its path."""


@dataclass(frozen=True)
class Job:
    """What all the tasks of one search have in common."""

    tree: Tree
    verb: Verb
    time_limit: float | None
    memory_limit: int | None


@dataclass(frozen=True)
class Task:
    """A unit to walk until `seconds`, `nodes` or `solutions` run out."""

    unit: Unit
    walk: Walk
    nearest: float
    engine: Engine
    seconds: float
    nodes: int
    solutions: int
    cut: bool
    marked: bool


@dataclass
class Report:
    """What a task came to."""

    found: list[Route] = field(default_factory=list)
    left: list[Unit] = field(default_factory=list)
    goals: int = 0
    stats: Stats = field(default_factory=Stats)
    least_cut: float | None = None
    nearest: float = math.inf
    closest: Route | None = None
    reason: Reason | None = None


class Site:
    """A job in one process. It keeps a run for each thread, so that nothing is set up twice."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.stop = threading.Event()
        self._runs: dict[tuple[int, Engine], Run] = {}

    def perform(self, task: Task) -> Report:
        if task.marked:
            self.job.tree.verify(task.unit)
        walk = task.walk._replace(resume=task.unit.path, fixed=task.unit.fixed)
        check = partial(_rehearse, walk, min(task.seconds / 2, _ENOUGH_TO_CHECK))
        while True:
            found: list[Route] = []
            try:
                with OnBehalfOf(None):
                    work = partial(self._walk, task, walk, found)
                    return self._run(task.engine).persist(work, check)
            except Exception as error:
                pass_on_signal(error)
                if not 0 < len(found) < task.solutions:
                    raise
                # One worker would have yielded these first; the next task meets the error.
                task = replace(task, solutions=len(found))

    def close(self) -> None:
        for run in self._runs.values():
            run.close()

    def _run(self, engine: Engine) -> Run:
        job, key = self.job, (threading.get_ident(), engine)
        if key not in self._runs:
            options = Options(
                engine=engine,
                time_limit=job.time_limit,
                memory_limit=job.memory_limit,
                cancel=self.stop,
            )
            request = Request(job.tree.problem, job.verb, options, is_shared=True)
            self._runs[key] = Run(request, job.tree.start)
        return self._runs[key]

    def _walk(self, task: Task, walk: Walk, found: list[Route], run: Run) -> Report:
        tree, unit, report = replace(self.job.tree, marked=task.marked), task.unit, Report(found)
        found.clear()
        if task.engine == "auto" and run.engine.name == "python":
            run.restart(Cause.SAME_ENGINE)  # So that a rehearsal has only this task to do again.
        try:
            with run.budget.lifted():  # Compiling is no part of the slice.
                kernel = run.begin(walk.kernel(walk))
        except Stop as stop:
            return Report(left=[unit], reason=stop.reason)
        seconds = max(task.seconds, len(unit.path) * _SECONDS_A_LEVEL)
        run.budget.allow(seconds, run.expanded + task.nodes)
        try:
            while len(found) < task.solutions and run.advance():
                found.append(tree.route(taken(kernel)))
        except Stop as stop:
            report.reason = stop.reason
        if report.reason is Reason.MEMORY_LIMIT:  # It may have struck in the middle of a step.
            return Report(left=[unit], reason=report.reason)
        if len(kernel.states):
            report.left = tree.remainder(unit, upcoming(kernel), task.cut)
        if kernel.nearest < task.nearest:
            closest = run.solution(kernel.closest.copy()).actions
            report.nearest, report.closest = kernel.nearest, tree.route_of(closest)
        report.goals, report.least_cut = kernel.goals, kernel.next_bound()
        report.stats = Stats(kernel.expanded, kernel.generated, 0, run.engine.name, run.engine.note)
        return report


def _rehearse(walk: Walk, least_seconds: float, run: Run) -> None:
    """Check compiled code against the walk so far, outside the limits of the slice."""

    def again(trial: Run) -> None:
        trial.begin(walk.kernel(walk))
        while trial.advance():
            pass

    if run.pace.stepping >= least_seconds:
        with run.budget.lifted():
            rehearse(again, run)


hosted: dict[str, Site] = {}
"""The jobs that this process coordinates, by name. Its own threads need no copy of them."""


@dataclass
class _Guest:
    """The place for a job from another process."""

    site: Site | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=4)
def _guest(name: str) -> _Guest:
    return _Guest()


def perform(name: str, task: Task, parcel: bytes | None) -> Report | None:
    """What an executor calls. None asks for the task again, with the job in `parcel`."""
    if site := hosted.get(name):
        return site.perform(task)
    guest = _guest(name)
    with guest.lock:
        if guest.site is None and parcel is not None:
            from searchkit.parallel.shipping import unpack

            guest.site = Site(unpack(parcel))
    return guest.site.perform(task) if guest.site else None
