"""The best state that a local search has met, and the result that is made of it."""

import math
from typing import Any, cast

from searchkit.errors import bad_number
from searchkit.families import overrides
from searchkit.families.local import LocalProblem
from searchkit.results import LocalResult, Reason, Status
from searchkit.run.driver import Run
from searchkit.run.incumbent import BestState
from searchkit.strategy import Strategy
from searchkit.support.states import Copier


def judged(run: Run, state: Any) -> BestState:
    """`state`, with its value as Python works it out."""
    problem = cast(LocalProblem, run.unwatched)
    if not (value := problem.value(state)) >= -math.inf:
        raise bad_number("value", value, state)
    return BestState(not problem.is_goal(state), -value if problem.maximize else value, state)


def local_result(run: Run, strategy: Strategy, reason: Reason | None) -> LocalResult:
    problem = cast(LocalProblem, run.unwatched)
    misses_goal, _, state = run.incumbent.state or judged(run, run.start)
    if not misses_goal:
        reason = None
    elif overrides(problem, "is_goal"):
        reason = reason or Reason.INCOMPLETE
    run.incumbent.ceiling = judged(run, state).loss
    return LocalResult(
        status=Status.STOPPED if reason else Status.SOLVED,
        reason=reason,
        strategy=strategy,
        stats=run.stats(),
        state=Copier()(state),
        value=problem.value(state),
        _problem=problem,
    )
