"""Auto checks its work: compiled code must do what Python has done, before it takes over."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from searchkit.engines.comparison import differences, have_equal_tables
from searchkit.engines.restart import Cause, Discrepancy, Restart, Why
from searchkit.families.losses import ends_anywhere
from searchkit.results import Solution
from searchkit.run.budget import Stop
from searchkit.run.driver import Run
from searchkit.run.request import Request
from searchkit.support.values import is_comparable

_FAIR_TRIAL = 0.03
_LEAST_TRIAL = 0.002
"""Seconds of native steps after which their pace is believed; fewer, if Python took fewer."""
_SHORT_TRIAL, _LEAST_GAIN = 0.1, 4
"""The work is done twice more, so a longer trial must gain so much, or wait for a better tier."""
_REPLAYING = 0.1
_LEAST_REPLAYING = 0.001
"""The replay of a solution may take that share of the search's time, or else these seconds."""


class _Over(BaseException):
    pass


class _Rehearsal(Run):
    """The work of `original` again, natively, as far as that has come."""

    def __init__(self, original: Run) -> None:
        options = replace(original.request.options, progress=None)
        super().__init__(Request(original.problem, original.verb, options))
        self.set_out_from(original.starts)
        self.engine = original.engine.for_rehearsal()
        self.outer = original
        self.budget.node_limit = original.pace.paused_at
        self.budget.memory_limit = original.budget.memory_limit
        self.is_slow = False
        self._has_returned = False
        """Whether a kernel has found something, or has been done."""
        self.counts: object = None
        """The user's tallies, as it left them."""
        self._allowed = original.pace.stepping
        if original.engine.can_do_better:
            self._allowed = min(self._allowed, max(_SHORT_TRIAL, self._allowed / _LEAST_GAIN))

    @property
    def has_arrived(self) -> bool:
        return self.pace.paused_at >= self.budget.node_limit

    @property
    def can_go_on(self) -> bool:
        """Whether the search may go on with its kernel, since the solver has had no part in it."""
        is_untouched = not (self._has_returned or self.expanded or self.engine.journal.tallies)
        return bool(is_untouched and self.machine and self.machine.kernel.runs_unattended)

    def advance(self) -> bool:
        has_found = super().advance()
        self._has_returned = True
        return has_found

    def paused(self, is_on_budget: bool) -> None:
        pace = self.pace
        is_behind = pace.stepping * self.budget.node_limit > self._allowed * pace.paused_at
        fair = max(_LEAST_TRIAL, min(_FAIR_TRIAL, self._allowed))
        self.is_slow = is_behind and pace.stepping > fair
        if self.has_arrived or self.is_slow:
            raise _Over

    def restart(self, why: Why) -> None:
        super().restart(why)
        if self.engine.name != "native":
            raise _Over


def rehearse(work: Callable[[Run], object], run: Run) -> None:
    """Raise `Restart` if native code is to take `work` over from `run`, which stands at a pause."""
    engine, trial = run.engine, _Rehearsal(run)
    tallies = engine.journal.tallies
    try:
        with tallies.kept(), suppress(_Over, Stop):
            tallies.rewind()
            try:
                trial.persist(work, None)
            finally:
                trial.counts = tallies.values()
        run.check()
        if trial.engine.name != "native":
            engine.stay_in_python(trial.engine.note)
        elif trial.is_slow:
            engine.too_slow()
        elif trial.ran_out_of_memory:
            engine.stay_in_python("compiled code would pass the memory limit")
        elif difference := next(_differences(run, trial), ""):
            doubt = _doubt(trial)
            engine.stay_in_python(doubt) if doubt else engine.give_up(Discrepancy(difference))
        elif trial.counts != tallies.values() and _counts_steadily(run, trial):
            engine.stay_in_python("a number is counted in code that Python runs only once")
        elif trial.can_go_on and _is_comparable(run, trial):
            run.go_on_from(trial)
            raise Restart(Cause.NATIVE_IS_CHECKED)
        elif _has_room(run, trial):
            raise Restart(Cause.NATIVE_IS_CHECKED)
        else:
            engine.stay_in_python("too little was left of the limit to gain by compiled code")
    finally:
        engine.leave_out(trial.budget.seconds)
        engine.journal.undo()
        trial.close()


def _doubt(trial: _Rehearsal) -> str:
    """Why the same work may rightly come out otherwise a second time, if it may."""
    if trial.engine.journal.has_yielded:
        return "the work so far could not be repeated: the problem changed between two solutions"
    if trial.engine.fills_memos:
        return "the work so far could not be repeated: a dict that it fills is more than a cache"
    return ""


def _is_comparable(run: Run, trial: _Rehearsal) -> bool:
    python: Any = run.machine
    return bool(trial.machine and run.is_repeatable and have_equal_tables(python, trial.machine))


def _counts_steadily(run: Run, trial: _Rehearsal) -> bool:
    """Not if the solver calls the problem at each pause, since pauses go by the clock."""
    return _is_comparable(run, trial) and not run.looks_at_pauses


def _differences(run: Run, trial: _Rehearsal) -> Iterator[str]:
    python, native = run.machine, trial.machine
    if not (python and native and _is_comparable(run, trial)):
        return
    ours, theirs = run.stats(), trial.stats()
    if not trial.has_arrived or (ours.generated, run.yielded) != (theirs.generated, trial.yielded):
        yield f"what it found in {ours.expanded:,} expansions"
    elif trial.engine.journal.has_added:  # Python has made every entry that this work needs.
        yield "what it adds to a cache"
    else:
        is_whole, ignored = bool(_doubt(trial)), trial.engine.lazy_fields
        yield from differences(python.kernel, native.kernel, is_whole, ignored)


def _has_room(run: Run, trial: _Rehearsal) -> bool:
    """Whether the limits leave enough of the search to make up for doing its start again."""
    searched, expanded = run.budget.seconds - run.engine.waited, trial.budget.node_limit
    by_nodes = searched * (run.budget.node_limit - expanded) / max(expanded, 1)
    return min(run.budget.seconds_left, by_nodes) > trial.budget.seconds


def replayed(run: Run, solutions: Iterator[Solution]) -> Iterator[Solution]:
    """`solutions`. Of those that auto finds natively, the 1st, 2nd, 4th… are replayed in Python.

    Methods that fill a dict of the user's are not, as they may rightly answer otherwise now.
    """
    for number, solution in enumerate(solutions, 1):
        may_repeat = run.engine.name == "native" and not run.engine.fills_memos
        if number.bit_count() == 1 and may_repeat:
            with run.engine.journal.tallies.kept():
                if not _holds(run, solution):
                    raise Restart(Discrepancy("a solution, which Python cannot follow"))
        yield solution


def _holds(run: Run, solution: Solution) -> bool:
    """Whether the path is legal and ends at a goal, as far as there is time to follow it."""
    problem, state = run.unwatched, solution._start
    enough = time.perf_counter() + max(_LEAST_REPLAYING, _REPLAYING * run.budget.seconds)
    for action in solution.actions:
        if is_comparable(action) and action not in list(problem.actions(state)):
            return False
        if time.perf_counter() > enough:
            return True
        state = problem.result(state, action)
    return ends_anywhere(problem) or bool(problem.is_goal(state))
