"""The driver: it runs kernels a step at a time, and between steps does everything else."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, Final, Protocol, TypeVar, cast

from searchkit.compiler.refusal import Declined, Refusal
from searchkit.engines import watchdog
from searchkit.engines.auto import EngineChoice, EngineName
from searchkit.engines.containers import Holds
from searchkit.engines.kernel import FOUND, PAUSED, Kernel, Machine
from searchkit.engines.restart import Discrepancy, Restart, Why
from searchkit.families.losses import maximises
from searchkit.results import Reason, Solution, Stats
from searchkit.run.budget import Budget, Stop
from searchkit.run.incumbent import Incumbent
from searchkit.run.pace import Pace
from searchkit.run.request import Request
from searchkit.signals import raise_rescued
from searchkit.support.values import is_copy_of

if TYPE_CHECKING:
    from searchkit.run.metered import Meter

K = TypeVar("K", bound=Kernel)
R = TypeVar("R")


class Compiled(BaseException):
    """Ends the work of a run that `only_compiles`, once its kernel is compiled."""


class Progressing(Protocol):
    def share_done(self) -> float | None: ...


class Run:
    """A request that is being carried out. Code outside this package only calls and reads it.

    A solver calls `begin` with a kernel, then `advance` until that returns False. Either may
    raise `Stop` at a limit, or `Restart`, upon which `persist` runs the solver afresh.
    """

    def __init__(self, request: Request, start: Any = None) -> None:
        self.request: Final = request
        self.problem: Final = request.problem
        self.unwatched: Final = request.observer.unwatched(request.problem)
        """The problem for replaying a path, which a recording is not to see."""
        self.verb: Final = request.verb
        self.budget: Final = Budget(request.options)
        self.incumbent = self._new_incumbent()
        self.engine = EngineChoice(request, self.check)
        self.start = start
        self.others: Sequence[Any] = ()
        """Further starts, for a solver that `takes_starts`."""
        self.only_compiles = False
        self.outer: Run | None = None
        """A search that waits for this one, and whose clock and cancel count here too."""
        self.inner: Run | None = None
        """The search that this one waits for."""
        self.meter: Meter | None = None
        """That of the user's own strategy, if one is at work."""
        self.yielded = 0
        """How many solutions the user has been given."""
        self.machine: Machine | None = None
        self._rehearsed: tuple[Machine, Pace] | None = None
        """What the next `begin` is to go on with."""
        self._rehearse: Callable[[Run], None] | None = None
        self._at_pause: Callable[[], None] | None = None
        self._begin_afresh()

    def _new_incumbent(self) -> Incumbent:
        on_better = self.request.on_better
        return Incumbent(on_better and partial(on_better, self))

    def _begin_afresh(self) -> None:
        """All that a restart forgets."""
        self.found = 0
        self.expanded = self.generated = 0
        """The work that the present kernel has not counted."""
        self.pace = Pace()
        self.is_repeatable = True
        """Whether it would do just the same again, as what goes by the clock would not."""
        self.ran_out_of_memory = False
        self._progress: Progressing | None = None
        self._workers_engine: tuple[EngineName, str] | None = None

    # From the start to the end

    def persist(self, work: Callable[["Run"], R], rehearse: Callable[["Run"], None] | None) -> R:
        """Do `work`, and again after each `Restart`. The engine changes here, and nowhere else.

        `rehearse` is called at a pause when auto has code, and restarts if that is to take over.
        """
        self._rehearse = rehearse
        self.engine.go_on()
        while True:
            try:
                return work(self)
            except Restart as restart:
                why = restart.why
            self.restart(why)

    def restart(self, why: Why) -> None:
        """Forget the work so far, which is about to be done again, but not the best solution."""
        self.engine.change(why)
        if isinstance(why, Discrepancy):
            self.incumbent = self._new_incumbent()
        self.free_kernel()
        self._begin_afresh()

    def go_on_from(self, rehearsal: "Run") -> None:
        """After the coming restart, take up the kernel of `rehearsal` where that has paused."""
        assert rehearsal.machine
        self._rehearsed, rehearsal.machine = (rehearsal.machine, rehearsal.pace), None

    def close(self) -> None:
        """Free the kernel's memory and give the last report."""
        if running.get() is self:  # A signal came just as `OnBehalfOf` was to take this back.
            running.set(None)
        self.free_kernel()
        self.engine.close(self.budget.seconds, self.expanded)
        self._rehearse = self._rehearsed = self.meter = None
        self.budget.close(self.stats)

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """Within this, a search goes only as far as the compiling of its first kernel."""
        self.only_compiles = True
        try:
            yield
        except Compiled:
            pass
        finally:
            self.only_compiles = False

    # What a solver tells it

    def set_out_from(self, starts: Sequence[Any]) -> None:
        """Extra starts are a list, so that one compiled program serves any number of them."""
        self.start, self.others = starts[0], list(starts[1:]) or ()

    def count_solutions(self, number: int) -> None:
        self.found += number

    def count_work(self, stats: Stats) -> None:
        """Take in what a worker has done."""
        self.expanded += stats.expanded
        self.generated += stats.generated
        self._workers_engine = stats.engine, stats.engine_note or self.engine_and_note()[1]

    def follow(self, progress: Progressing) -> None:
        """Take the share that is done from `progress`, and not from the present kernel."""
        self._progress = progress

    def go_by_the_clock(self) -> None:
        self.is_repeatable = False

    @contextmanager
    def at_each_pause(self, look: Callable[[], None]) -> Iterator[None]:
        self._at_pause = look
        try:
            yield
        finally:
            self._at_pause = None

    # What it can be asked

    @property
    def starts(self) -> Sequence[Any]:
        return self.start, *self.others

    @property
    def looks_at_pauses(self) -> bool:
        return self._at_pause is not None

    def solution(
        self, actions: Iterable[Any], cost: float | None = None, root: int = 0
    ) -> Solution:
        """A path from the start with the number `root`. From a kernel, pass `stack.copy()`."""
        start = self.others[root - 1] if root else self.start
        if not self.engine.unlinked:
            return Solution(self.unwatched, start, actions, cost)
        return Solution(self.unwatched, start, self.relinked(start, actions)[0], cost)

    def relinked(self, start: Any, copies: Iterable[Any]) -> tuple[list[Any], list[Any]]:
        """The actions and the states of a path that compiled code has stored without its links."""
        problem, engine = self.unwatched, self.engine
        actions, states = [], [start]
        with engine.journal.tallies.kept():
            for action in copies:
                if Holds.ACTIONS in engine.unlinked:
                    offered = problem.actions(states[-1])
                    action = next(a for a in offered if is_copy_of(action, a, engine.lazy_fields))
                actions.append(action)
                states.append(problem.result(states[-1], action))
        return actions, states

    def work_done(self) -> tuple[int, int]:
        """How many states have been expanded, and how many generated."""
        kernel = self.machine.kernel if self.machine else Kernel()
        return self.expanded + kernel.expanded, self.generated + kernel.generated

    def memory(self) -> int:
        """The bytes that the present kernel holds."""
        return self.machine.memory() if self.machine else 0

    def stats(self) -> Stats:
        kernel = self.machine.kernel if self.machine else Kernel()
        return Stats(
            *self.work_done(),
            self.budget.seconds,
            *self.engine_and_note(),
            (self._progress or kernel).share_done(),
            *self.incumbent.reported(-1 if maximises(self.problem) else 1),
        )

    def engine_and_note(self) -> tuple[EngineName, str]:
        return self._workers_engine or (self.engine.name, self.engine.note_at(self.budget.seconds))

    def check(self) -> None:
        """Report progress when it is due, and raise `Stop` if cancelled or out of time."""
        raise_rescued()
        if self.outer:
            self.outer.check()
        self.budget.check(self._stats_so_far)

    def _stats_so_far(self) -> Stats:
        """While auto may yet change over, it is too soon to say why it has not."""
        stats = self.stats()
        return stats if self._workers_engine else replace(stats, engine_note=self.engine.note)

    # Kernels

    def begin(self, kernel: K) -> K:
        """Set `kernel` to work in place of the last one. Use the object that is returned."""
        self.free_kernel()
        self.request.observer.kernel_begins(kernel)
        rehearsed, limit = None, self.budget.memory_limit
        if self._rehearsed:
            rehearsed, self.pace = self._rehearsed
            self._rehearsed = None
        try:
            self.machine = self.engine.machine(kernel, self.start, limit, rehearsed)
        except MemoryError:
            raise self._out_of_memory() from None
        except (Refusal, Declined) as obstacle:
            raise Restart(obstacle) from None
        if self.only_compiles:
            raise Compiled
        self.pace.expansions = max(self.pace.expansions, self.machine.first_budget)
        self._next_weighing = 64
        return cast(K, self.machine.kernel)

    def advance(self) -> bool:
        """Run the kernel until it has found something (True) or is done (False)."""
        machine, pace = self.machine, self.pace
        assert machine is not None
        kernel = machine.kernel
        while True:
            self.check()
            self._weigh(machine)
            allowed = self.budget.node_limit - self.expanded
            limit = min(allowed, pace.paused_at + pace.expansions - self.expanded)
            if (outcome := self._step(machine, limit)) != PAUSED:
                return outcome == FOUND
            pace.pause(self.expanded + kernel.expanded, machine.most_budget)
            if self.verb == "solve":
                self.incumbent.bound(*kernel.bounds())
            self.look_round()
            self.paused(is_on_budget=limit <= kernel.expanded < allowed)
            if kernel.expanded >= allowed:
                raise Stop(Reason.NODE_LIMIT)

    def _step(self, machine: Machine, limit: int) -> int:
        began = perf_counter()
        try:
            # A first step is short, and many searches have no other to start a thread for.
            return watchdog.step(machine, limit) if self.pace.paused_at else machine.step(limit)
        except MemoryError:
            raise self._out_of_memory() from None
        except Declined as declined:
            raise Restart(declined) from None
        finally:
            self.pace.stepping += perf_counter() - began

    def look_round(self) -> None:
        """Do what was asked for `at_each_pause`."""
        if self._at_pause:
            self._at_pause()

    def paused(self, is_on_budget: bool) -> None:
        """Let auto work. Only where a budget ends would the other engine pause alike."""
        if not (is_on_budget and self._rehearse):
            return
        self.engine.require_gain(self.pace.stepping, self.pace.paused_at)
        if self.engine.is_ready(self.budget.seconds, self.pace.seconds_each):
            self._rehearse(self)

    def _out_of_memory(self) -> Stop:
        self.ran_out_of_memory = True
        return Stop(Reason.MEMORY_LIMIT)

    def _weigh(self, machine: Machine) -> None:
        """Hold the kernel to the memory limit, and look the more often the nearer it is."""
        work, limit = machine.kernel.generated, self.budget.memory_limit
        if work > self._next_weighing:
            if (used := machine.memory()) > limit:
                raise self._out_of_memory()
            self._next_weighing = work + 64 + (work if 8 * used < limit else work // 16)

    def free_kernel(self) -> None:
        """Release the present kernel's memory, and keep the count of its work."""
        if self.machine:
            machine, self.machine, self._progress = self.machine, None, None
            self.expanded += machine.kernel.expanded
            self.generated += machine.kernel.generated
            machine.close()


running: ContextVar[Run | None] = ContextVar("running", default=None)
"""The search that has called the present code, if any."""
