"""The driver: it runs kernels a step at a time, and between steps does everything else."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter
from typing import Any, Literal, NamedTuple, TypeVar, cast

from searchkit.compiler.refusal import Declined
from searchkit.engines import watchdog
from searchkit.engines.auto import EngineChoice
from searchkit.engines.kernel import FOUND, PAUSED, Kernel, Machine
from searchkit.families import maximises
from searchkit.problem import Problem
from searchkit.results import Reason, Solution, Stats, loss
from searchkit.run.options import Options
from searchkit.run.progress import Bar
from searchkit.signals import raise_rescued
from searchkit.support.memory import default_limit

K = TypeVar("K", bound=Kernel)
Verb = Literal["solve", "solutions", "count"]

_STEP_SECONDS = 0.005
_REPORT_SECONDS = 0.1


class Stop(BaseException):
    """Ends a search early. It is no `Exception`, so that a user's `except` lets it pass."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Compiled(BaseException):
    """Ends a run that is `compile_only`, once its kernel is compiled."""


class Peak(NamedTuple):
    """A state that a local search has met. Its first two fields rank it: less is better."""

    falls_short: bool
    """Whether it is no goal."""
    loss: float
    state: Any


class Run:
    """One call of a verb: what was asked, what it has cost, and what to report at a limit.

    A strategy calls `begin` with a kernel, then `advance` until that returns False. Either may
    raise `Stop`, or `Restart`, upon which the strategy is run afresh on the other engine.
    A run `is_shared` if it is one thread's part of a larger search.
    """

    def __init__(
        self, problem: Problem, start: Any, verb: Verb, options: Options, is_shared: bool = False
    ) -> None:
        self.problem = problem
        self.unwatched = problem
        """The problem for replaying a path, which a trace is not to see."""
        self.start = start
        self.others: Sequence[Any] = ()
        """Further starts, for a solver that `takes_starts`."""
        self.verb = verb
        self.options = options
        self.engine = EngineChoice(problem, start, options, self.check, is_shared)
        memory, nodes = options.memory_limit, options.node_limit
        self.memory_limit = default_limit() if memory is None else int(min(memory, 2**62))
        self.node_limit = 2**62 if nodes is None else int(min(nodes, 2**62))
        self.time_limit = math.inf if options.time_limit is None else options.time_limit
        self.compile_only = False
        self.rehearse: Callable[[], None] | None = None
        """Tries the work natively as far as it has come, and raises `Restart` if that goes well."""
        self.outer: Run | None = None
        """A search that waits for this one, and whose clock and cancel count here too."""
        self.inner: Run | None = None
        """The search that this one waits for."""
        self.watch: Callable[[Kernel], None] | None = None
        """While a trace is recorded: given each kernel before it begins, to make it report."""
        self.sighted: Callable[[int, Any], None] | None = None
        """While a trace is recorded: told now and then of a local search's steps and state."""
        self.is_repeatable = True
        """Whether it would do just the same again, as what goes by the clock would not."""

        self.at_pause: Callable[[], None] | None = None
        """What the strategy does whenever a kernel has paused."""

        self.best: Solution | None = None
        self.peak: Peak | None = None
        """The best state of a local search."""
        self.ceiling = math.inf
        """The `loss` of the best solution that is known."""
        self.floor = -math.inf
        """No solution from the present starts has less `loss`."""
        self.has_all_starts = True
        self.closest: Solution | None = None
        self.nearest = math.inf
        """The heuristic at the end of `closest`."""
        self.optimal = False
        self.found = 0
        self.yielded = 0
        """How many solutions the user has been given. A restart does not take those back."""
        self.share_done: Callable[[], float | None] = lambda: None
        self.expanded = 0
        """Expansions that the present kernel has not counted, as `generated` is for states."""
        self.generated = 0

        self.paused_at = 0
        """The expansions at the last pause."""
        self.stepping = 0.0
        """The seconds spent within kernels."""
        self.ran_out_of_memory = False
        self.machine: Machine | None = None

        self._budget = 1
        self._stepping_at_pause = 0.0
        self._began = perf_counter()
        self._reported = 0.0
        self._next_weighing = 64
        self._report = Bar() if options.progress is True else options.progress or None

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    def discount(self, seconds: float) -> None:
        """Leave out of the clock some time that was not the search's."""
        self._began += seconds

    def stats(self) -> Stats:
        kernel = self.machine.kernel if self.machine else Kernel()
        return Stats(
            self.expanded + kernel.expanded,
            self.generated + kernel.generated,
            self.seconds,
            self.engine.name,
            self.engine.note,
            self.share_done(),
            self._as_reported(self.ceiling),
            self._as_reported(min(self.floor, self.ceiling)) if self.has_all_starts else None,
        )

    def _as_reported(self, least: float) -> float | None:
        """A cost or a reward. Compiled code may have kept a whole one as a float."""
        if abs(least) == math.inf:
            return None
        if isinstance(least, float) and least.is_integer() and abs(least) < 2**53:
            least = int(least)
        return -least if maximises(self.problem) else least

    @property
    def starts(self) -> Sequence[Any]:
        return self.start, *self.others

    @starts.setter
    def starts(self, starts: Sequence[Any]) -> None:
        """In a list, any number of others have one program; for none, it has no code at all."""
        self.start, self.others = starts[0], list(starts[1:]) or ()

    def solution(
        self, actions: Iterable[Any], cost: float | None = None, root: int = 0
    ) -> Solution:
        """A path from the start with the number `root`. From a kernel, pass `stack.copy()`."""
        return Solution(
            self.unwatched, self.others[root - 1] if root else self.start, actions, cost
        )

    def offer(self, solution: Solution | None) -> None:
        """Keep `solution` as `best`, if it is better."""
        if solution is not None and (self.best is None or loss(solution) < loss(self.best)):
            self.best, self.ceiling = solution, min(self.ceiling, loss(solution))

    def begin(self, kernel: K) -> K:
        """Set `kernel` to work in place of the last one. Use the object that is returned."""
        self._retire()
        if self.watch:
            self.watch(kernel)
        try:
            self.machine = self.engine.machine(kernel, self.start, self.memory_limit)
        except MemoryError:
            raise self._out_of_memory() from None
        if self.compile_only:
            raise Compiled
        self._budget = max(self._budget, self.machine.first_budget)
        self._next_weighing = 64
        return cast(K, self.machine.kernel)

    def advance(self) -> bool:
        """Run the kernel until it has found something (True) or is done (False)."""
        machine = self.machine
        assert machine is not None
        kernel = machine.kernel
        while True:
            self.check()
            self._weigh(machine)
            allowed, began = self.node_limit - self.expanded, perf_counter()
            limit = min(allowed, self.paused_at + self._budget - self.expanded)
            try:
                # A first step is short, and many searches have no other to start a thread for.
                outcome = watchdog.step(machine, limit) if self.paused_at else machine.step(limit)
            except MemoryError:
                raise self._out_of_memory() from None
            except Declined as declined:
                raise self.engine.recover(declined) from None
            finally:
                self.stepping += perf_counter() - began
            if outcome != PAUSED:
                return outcome == FOUND
            self._rebudget(self.expanded + kernel.expanded, machine.most_budget)
            if self.at_pause:
                self.at_pause()
            self.paused(is_on_budget=limit <= kernel.expanded < allowed)
            if kernel.expanded >= allowed:
                raise Stop(Reason.NODE_LIMIT)

    def _rebudget(self, expanded: int, most: int) -> None:
        """Aim the next pause at `_STEP_SECONDS` from this one."""
        pace = _STEP_SECONDS / max(self.stepping - self._stepping_at_pause, _STEP_SECONDS / 4)
        self._budget = max(1, min(int((expanded - self.paused_at) * pace), most))
        self.paused_at, self._stepping_at_pause = expanded, self.stepping

    def paused(self, is_on_budget: bool) -> None:
        """Let auto work. Only where a budget ends would the other engine pause alike."""
        if is_on_budget and self.engine.is_ready(self.seconds):
            assert self.rehearse
            self.rehearse()

    def check(self) -> None:
        """Report progress when it is due, and raise `Stop` if cancelled or out of time."""
        raise_rescued()
        if self.outer:
            self.outer.check()
        seconds = self.seconds
        if self._report and seconds >= self._reported + _REPORT_SECONDS:
            self._reported = seconds
            self._report(self.stats())
        if self.options.cancel is not None and self.options.cancel.is_set():
            raise Stop(Reason.CANCELLED)
        if seconds >= self.time_limit:
            raise Stop(Reason.TIME_LIMIT)

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """Within this, a search goes only as far as the compiling of its first kernel."""
        self.compile_only = True
        try:
            yield
        except Compiled:
            pass
        finally:
            self.compile_only = False

    def restart(self) -> None:
        """Forget the work so far, but not the best solution: it is about to be done again."""
        self._retire()
        self.at_pause = None
        self.expanded = self.generated = self.found = 0
        self._budget, self.paused_at = 1, 0
        self.stepping = self._stepping_at_pause = 0.0

    def close(self) -> None:
        """Free the kernel's memory and give the last report."""
        self._retire()
        self.engine.close(self.seconds)
        self.rehearse = self.at_pause = None
        if isinstance(self._report, Bar):
            self._report.close()
        elif self._report:
            self._report(self.stats())

    def _out_of_memory(self) -> Stop:
        self.ran_out_of_memory = True
        return Stop(Reason.MEMORY_LIMIT)

    def _weigh(self, machine: Machine) -> None:
        """Hold the kernel to the memory limit, and look the more often the nearer it is."""
        work = machine.kernel.generated
        if work > self._next_weighing:
            if (used := machine.memory()) > self.memory_limit:
                raise self._out_of_memory()
            self._next_weighing = work + 64 + (work if 8 * used < self.memory_limit else work // 16)

    def _retire(self) -> None:
        if self.machine:
            machine, self.machine = self.machine, None
            self.expanded += machine.kernel.expanded
            self.generated += machine.kernel.generated
            self.share_done = lambda: None
            machine.close()


running: ContextVar[Run | None] = ContextVar("running", default=None)
"""The search that has called the present code, if any."""
