"""`check_strategy`: a strategy's answers, held to brute force."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hypothesis import strategies as st

from searchkit import count, distances, solutions, solve
from searchkit.errors import LimitReached, StrategyError
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.problem import Game, Problem
from searchkit.results import GameResult, LocalResult, Result, Status
from searchkit.run.metered import solver_for
from searchkit.run.options import Engine, Keywords
from searchkit.strategy import Strategy
from searchkit.testing import samples
from searchkit.testing.family_samples import Gamble, Landscape, expected_scores, gambles, landscapes
from searchkit.testing.running import for_all

Truth = dict[tuple[Any, ...], float]
"""The cost of every solution, by its actions."""

_NODE_LIMIT = 3000


def check_strategy(
    strategy: Strategy, *, engine: Engine = "python", family: type[Problem] = Problem
) -> None:
    """Test `strategy` against brute force, on small random graphs, orderings or games.

    Every solution must be a real one, and every claim true: `optimal`, `NO_SOLUTION`, and a list
    or a count that ends without `LimitReached`.

    Args:
        strategy: What to check.
        engine: The engine to run it on.
        family: Give `LocalProblem` for a strategy of your own that yields states.

    Raises:
        AssertionError: With the simplest problem found that shows the fault.
    """
    if not isinstance(strategy, Strategy):
        raise StrategyError(f"{strategy!r} is no strategy: pass an instance, such as AStar()")
    options: Keywords = {"engine": engine, "node_limit": _NODE_LIMIT}

    def check(problem: Problem) -> None:
        try:
            complaint = next(_complaints(problem, strategy, options), None)
        except StrategyError as error:
            complaint = str(error)
        if complaint:
            raise AssertionError(f"{strategy!r} fails on {problem!r}: {complaint}")

    kinds: list[tuple[Problem, st.SearchStrategy[Problem]]] = [
        (samples.Roads([], [], []), samples.roads()),
        (samples.Network([], []), samples.networks()),
        (samples.OneWayRoads([], [], []), samples.one_way_roads()),
        (samples.Lineup([], 0), samples.lineups()),
        (samples.Duel([], [], []), samples.duels()),
        (Gamble([], [0], [0]), gambles()),
        (Landscape(samples.Network([], []), [], True), landscapes()),
    ]
    fitting = [
        cases
        for one, cases in kinds
        if isinstance(one, family) and not solver_for(strategy).why_unfit(one, "solve")
    ]
    if not fitting:
        raise StrategyError(f"{strategy!r} fits none of the problems that check_strategy makes")
    for cases, examples in zip(fitting[:2], (60, 20), strict=False):
        for_all(cases, check, examples)


def _complaints(problem: Problem, strategy: Strategy, options: Keywords) -> Iterator[str]:
    result = solve(problem, strategy, **options)
    if isinstance(problem, Game) and isinstance(result, GameResult):
        yield from _about_the_move(problem, result)
        return
    if isinstance(problem, GeneralGame) and isinstance(result, GameResult):
        yield from _about_the_values(problem, result)
        return
    if isinstance(result, LocalResult):
        if result.state not in distances(problem, engine="python"):
            yield f"no actions lead to its state, {result.state!r}"
        return
    truth = samples.all_solutions(problem, problem.initial())
    yield from _about_the_solution(truth, result)
    if solver_for(strategy).why_unfit(problem, "solutions") is None:
        yield from _about_all(truth, problem, strategy, options)


def _about_the_solution(truth: Truth, result: Result) -> Iterator[str]:
    if result.status is Status.NO_SOLUTION and truth:
        yield f"it reports NO_SOLUTION, but {next(iter(truth))} is one"
    if solution := result.solution:
        if solution.actions not in truth:
            yield _no_solution(solution.actions)
        elif solution.cost != truth[solution.actions]:
            yield f"{solution.actions} costs {truth[solution.actions]}, not {solution.cost}"
        elif result.optimal and solution.cost > min(truth.values()):
            yield f"it calls a cost of {solution.cost} optimal, but {min(truth.values())} will do"


def _about_all(
    truth: Truth, problem: Problem, strategy: Strategy, options: Keywords
) -> Iterator[str]:
    listed: Counter[tuple[Any, ...]] = Counter()
    with suppress(LimitReached):
        for solution in solutions(problem, strategy, **options):
            listed[solution.actions] += 1
            if solution.actions not in truth:
                yield _no_solution(solution.actions)
        for actions in (actions for actions, times in listed.items() if times > 1):
            yield f"it claims to be complete, but yields {actions} twice"
        for actions in truth.keys() - listed.keys():
            yield f"it claims to be complete, but never yields {actions}"
        if (counted := count(problem, strategy, **options)) != len(truth):
            yield f"it counts {counted} solutions, but there are {len(truth)}"


def _about_the_move(game: Game, result: GameResult) -> Iterator[str]:
    state = start = game.initial()
    if not game.is_over(start) and result.line[:1] != (result.move,):
        yield f"its line {result.line} does not begin with a move, {result.move}"
    for move in result.line:
        if move not in game.actions(state):
            yield f"{move} in its line {result.line} is not legal"
        state = game.result(state, move)
    value = samples.true_value(game, start)
    if result.optimal and result.value != value:
        yield f"it calls the value {result.value} true, but that is {value}"
    after = game.result(start, result.move) if result.line else start
    if result.optimal and samples.true_value(game, after) != value:
        yield f"its move {result.move} does not keep the value {value}"


def _about_the_values(game: GeneralGame, result: GameResult) -> Iterator[str]:
    start = game.initial()
    has_move = not game.is_over(start) and game.player(start) != CHANCE
    if result.move not in (game.actions(start) if has_move else [None]):
        yield f"its move {result.move} is not legal"
    after = game.result(start, result.move) if has_move else start
    for state in (start, after) if result.optimal else ():
        if result.values != (values := tuple(expected_scores(game, state))):
            yield f"it calls the values {result.values} true, but in {state} they are {values}"


def _no_solution(actions: tuple[Any, ...]) -> str:
    return (
        f"{actions} is no solution: each action must be legal, no state may come twice, "
        "and the path must end at its first goal"
    )
