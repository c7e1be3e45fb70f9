"""`check_problem` and `reachable_states`."""

import difflib
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from searchkit import solve
from searchkit.errors import NotCompilable, ProblemError
from searchkit.families import overrides
from searchkit.families.family import family_of
from searchkit.problem import Problem, S
from searchkit.results import Result
from searchkit.run.contract import fatal_slip, leftovers
from searchkit.run.options import Engine, require_whole
from searchkit.strategy import Strategy
from searchkit.testing import families
from searchkit.testing.exploration import Exploration
from searchkit.testing.laws import doubts
from searchkit.testing.pruning import check_optimum

T = TypeVar("T")

_EFFORT_WITHOUT_DOMINANCE = 20
"""A search without dominance may take so many times the expansions of one with it."""


def check_problem(
    problem: Problem | st.SearchStrategy[Problem], *, max_states: int = 2000, engines: bool = True
) -> None:
    """Test that a problem, or each one that a Hypothesis strategy draws, keeps its contract.

    It examines the states nearest the start and, if there are more, some random walks. What is
    allowed but seldom meant, such as an inconsistent heuristic or a misspelt method, is a warning.

    It returns None if it finds no fault. A fault that it reports is real, but a pass proves nothing
    about states that it did not examine, so check small instances.

        >>> from problems.maze import Maze
        >>> from searchkit.testing import check_problem
        >>> class Overrated(Maze):
        ...     def heuristic(self, place):
        ...         return 10 * super().heuristic(place)
        >>> try:
        ...     check_problem(Overrated("S.G"), engines=False)
        ... except AssertionError as fault:
        ...     print(fault)
        heuristic() is 20, but a goal can be reached for 2: it must never be too high...

    Args:
        problem: What to check.
        max_states: How many of the nearest states to examine.
        engines: Whether to compile the problem, if it can be, and compare the two engines.

    Raises:
        AssertionError: With the shortest sequence of actions found that shows the fault.
    """
    require_whole("max_states", max_states, least=1)
    found: dict[str, str] = {}

    def check(one: Problem) -> None:
        for doubt in examine(one, max_states, engines).doubts:
            found.setdefault(doubt.partition(":")[0], doubt)

    if isinstance(problem, st.SearchStrategy):
        _for_all(problem, check, examples=25)
    else:
        check(problem)
    for doubt in found.values():
        warnings.warn(doubt, stacklevel=2)


def reachable_states(problem: Problem[S, Any], *, max_steps: int = 50) -> st.SearchStrategy[S]:
    """Make a Hypothesis strategy that draws states of `problem`, for a property test of your own.

    Each state is reached by at most `max_steps` legal actions from the start, and none lies past a
    goal. When a test fails, Hypothesis looks for a failing state nearer the start.

        >>> from hypothesis import given
        >>> from problems.maze import Maze
        >>> from searchkit.testing import reachable_states
        >>> @given(reachable_states(Maze.parse("S#.G/....")))
        ... def test_nobody_enters_the_wall(place):
        ...     assert place != (0, 1)
        >>> test_nobody_enters_the_wall()
    """
    require_whole("max_steps", max_steps, least=0)

    @st.composite
    def reachable(draw: st.DrawFn) -> S:
        state = problem.initial()
        for _ in range(draw(st.integers(0, max_steps))):
            actions = [] if problem.is_goal(state) else list(problem.actions(state))
            if not actions:
                break
            state = problem.result(state, actions[draw(st.integers(0, len(actions) - 1))])
        return state

    return reachable()


class Findings(NamedTuple):
    """What a check that passed has covered, and what it would warn of."""

    covered: list[str]
    doubts: list[str]


def examine(problem: Problem, max_states: int = 2000, engines: bool = True) -> Findings:
    """Check one problem."""
    checks = families.CHECKS(problem)
    explored = Exploration(problem, checks.asker)
    explored.explore(max_states)
    checks.check_laws(explored)
    if slip := fatal_slip(problem):
        return Findings(["No search was tried, as each would refuse it."], [slip])
    results = [_search(problem, each, max_states, "python") for each in checks.trials(problem)]
    for result in results[: checks.paths_to_follow(problem)]:
        if result.solution and not explored.is_complete:
            explored.follow(result.solution.states)
            checks.check_laws(explored)
    if checks.without_dominance and families.uses_dominance(problem):
        nodes = _EFFORT_WITHOUT_DOMINANCE * max_states
        plain = _search(problem, checks.without_dominance, nodes, "python")
        check_optimum(explored, checks.losses(explored), *results, plain)
    extent = "all that can be reached" if explored.is_complete else "the nearest, and some far ones"
    covered = [f"States examined: {len(explored.facts):,} ({extent})."]
    if engines:
        covered.append(_compare_engines(problem, results, max_states))
    others = doubts(explored, families.unused_methods(problem))
    return Findings(covered, [*leftovers(problem), *_misspellings(problem), *others])


def _for_all(cases: st.SearchStrategy[T], check: Callable[[T], None], examples: int) -> None:
    """Raise what `check` raises for the simplest case that fails it. No files are left behind.

    Hypothesis seeds the cases by the source of `holds`, so an edit there draws other ones.
    """

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def holds(problem: T) -> None:
        check(problem)

    holds()


def _search(problem: Problem, strategy: Strategy, nodes: int, engine: Engine) -> Result:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "searchkit does not use")  # It is among the doubts.
            warnings.filterwarnings("ignore", ".*must never be too")  # The laws find that fault.
            return solve(problem, strategy, engine=engine, node_limit=nodes)
    except ProblemError as error:
        raise AssertionError(str(error)) from None


def _compare_engines(problem: Problem, results: list[Result], nodes: int) -> str:
    for python in results:
        try:
            native = _search(problem, python.strategy, nodes, "native")
        except NotCompilable as error:
            return f"It runs on the python engine only: {error}"
        if _summary(native) != _summary(python):
            raise AssertionError(
                f"the engines disagree on {python.strategy!r}; please report this to searchkit\n"
                f"  python: {_summary(python)}\n  native: {_summary(native)}"
            )
    return "The python and native engines agree."


def _summary(result: Result) -> dict[str, object]:
    return {
        "status": result.status.value,
        "actions": result.solution and result.solution.actions,
        "value": getattr(result, "values", None) or getattr(result, "value", None),
        "expanded": result.stats.expanded,
        "generated": result.stats.generated,
    }


def _misspellings(problem: Problem) -> Iterator[str]:
    base = family_of(problem).base
    hooks = [name for name in dir(base) if not name.startswith("_")]
    unused = [name for name in hooks if not overrides(problem, name)]
    for name in dir(type(problem)):
        if name.startswith("_") or name in hooks:
            continue
        is_method = callable(getattr(type(problem), name, None))
        alike = [hook for hook in unused if callable(getattr(base, hook)) == is_method]
        close = difflib.get_close_matches(name, alike, n=1, cutoff=0.75 if len(name) < 5 else 0.82)
        if close:
            yield f"searchkit does not use {type(problem).__name__}.{name}: is it {close[0]}?"
