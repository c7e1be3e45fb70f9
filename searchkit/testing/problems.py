"""`check_problem` and `reachable_states`."""

import difflib
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from hypothesis import strategies as st

from searchkit import (
    AlphaBeta,
    Annealing,
    AnytimeBeam,
    AStar,
    Backtracking,
    BranchAndBound,
    DynamicProgramming,
    Expectimax,
    GeneralGame,
    HillClimbing,
    LocalProblem,
    RewardProblem,
    solve,
)
from searchkit.errors import NotCompilable, ProblemError
from searchkit.families import overrides
from searchkit.families.family import family_of
from searchkit.problem import Game, Problem, S
from searchkit.results import Result
from searchkit.run.contract import fatal_slip, leftovers
from searchkit.run.options import Engine, require_whole
from searchkit.strategy import Strategy
from searchkit.testing.exploration import Exploration
from searchkit.testing.laws import check_laws, doubts
from searchkit.testing.pruning import WithoutDominance, check_optimum, uses_dominance
from searchkit.testing.running import for_all

_PLAIN_EFFORT = 20
"""A search without dominance may take so many times the expansions of one with it."""


def check_problem(
    problem: Problem | st.SearchStrategy[Problem], *, max_states: int = 2000, engines: bool = True
) -> None:
    """Test that a problem, or each one that a Hypothesis strategy draws, keeps its contract.

    It examines the states nearest the start and, if there are more, some random walks. What is
    allowed but seldom meant, such as an inconsistent heuristic or a misspelt method, is a warning.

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
        for_all(problem, check, examples=25)
    else:
        check(problem)
    for doubt in found.values():
        warnings.warn(doubt, stacklevel=2)


def reachable_states(problem: Problem[S, Any], *, max_steps: int = 50) -> st.SearchStrategy[S]:
    """A Hypothesis strategy of the states up to `max_steps` from the start; nearer is simpler."""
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
    explored = Exploration(problem)
    explored.explore(max_states)
    check_laws(explored)
    if slip := fatal_slip(problem):
        return Findings(["No search was tried, as each would refuse it."], [slip])
    results = [_tried(problem, strategy, max_states, "python") for strategy in _trials(problem)]
    telling = (
        results if uses_dominance(problem) or isinstance(problem, RewardProblem) else results[:1]
    )
    seeks_paths = not isinstance(problem, Game | GeneralGame | LocalProblem)
    for solution in (result.solution for result in telling):
        if solution and not explored.whole and seeks_paths:
            explored.follow(solution.states)
            check_laws(explored)
    if uses_dominance(problem) and seeks_paths:
        plain = DynamicProgramming() if isinstance(problem, RewardProblem) else WithoutDominance()
        longer = _tried(problem, plain, _PLAIN_EFFORT * max_states, "python")
        check_optimum(explored, results[0], [results[1], longer])
    extent = "all that can be reached" if explored.whole else "the nearest, and some far ones"
    covered = [f"States examined: {len(explored.facts):,} ({extent})."]
    if engines:
        covered.append(_compare_engines(problem, results, max_states))
    return Findings(covered, [*leftovers(problem), *_misspellings(problem), *doubts(explored)])


def _trials(problem: Problem) -> list[Strategy]:
    """The first uses `Dominance` where there is any, and the second never does."""
    if isinstance(problem, Game):
        return [AlphaBeta(depth=2)]
    if isinstance(problem, GeneralGame):
        return [Expectimax(depth=3)]
    if isinstance(problem, LocalProblem):
        return [Annealing(), HillClimbing()]
    if isinstance(problem, RewardProblem):
        return [AnytimeBeam(), DynamicProgramming() if problem.acyclic else BranchAndBound()]
    return [AStar(), BranchAndBound() if uses_dominance(problem) else Backtracking()]


def _tried(problem: Problem, strategy: Strategy, nodes: int, engine: Engine) -> Result:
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
            native = _tried(problem, python.strategy, nodes, "native")
        except NotCompilable as error:
            return f"It runs on the python engine only: {error}"
        if _outline(native) != _outline(python):
            raise AssertionError(
                f"the engines disagree on {python.strategy!r}; please report this to searchkit\n"
                f"  python: {_outline(python)}\n  native: {_outline(native)}"
            )
    return "The python and native engines agree."


def _outline(result: Result) -> dict[str, object]:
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
