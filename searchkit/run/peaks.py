"""The best state that a local search has met, and the result that is made of it."""

import math
from typing import Any, cast

from searchkit.errors import bad_number
from searchkit.families import overrides
from searchkit.families.local import LocalProblem
from searchkit.results import LocalResult, Reason, Status
from searchkit.run.driver import Peak, Run
from searchkit.strategy import Strategy
from searchkit.support.states import Copier


def peak_at(run: Run, state: Any) -> Peak:
    """`state`, judged in Python."""
    problem = cast(LocalProblem, run.unwatched)
    if not (value := problem.value(state)) >= -math.inf:
        raise bad_number("value", value, state)
    return Peak(not problem.is_goal(state), -value if problem.maximize else value, state)


def offer(run: Run, peak: Peak) -> None:
    """Keep `peak` unless a better one is known. A goal is better than any other state."""
    if run.peak is None or peak[:2] <= run.peak[:2]:
        run.peak, run.ceiling = peak, peak.loss


def local_result(run: Run, strategy: Strategy, reason: Reason | None) -> LocalResult:
    problem = cast(LocalProblem, run.unwatched)
    falls_short, _, state = run.peak or peak_at(run, run.start)
    if not falls_short:
        reason = None
    elif overrides(problem, "is_goal"):
        reason = reason or Reason.INCOMPLETE
    run.ceiling = peak_at(run, state).loss
    return LocalResult(
        status=Status.STOPPED if reason else Status.SOLVED,
        reason=reason,
        strategy=strategy,
        stats=run.stats(),
        state=Copier()(state),
        value=problem.value(state),
        _problem=problem,
    )
