"""What brute force finds wrong with a strategy's answers. Each function yields complaints."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from searchkit import count, distances, solutions
from searchkit.errors import LimitReached
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.problem import Game, Problem
from searchkit.results import GameResult, LocalResult, Result, Status
from searchkit.run.metered import solver_for
from searchkit.run.options import Keywords
from searchkit.testing import samples


def about_the_state(problem: Problem, result: LocalResult) -> Iterator[str]:
    if result.state not in distances(problem, engine="python"):
        yield f"no actions lead to its state, {result.state!r}"


def about_paths(problem: Problem, result: Result, options: Keywords) -> Iterator[str]:
    """About `result`, and then about its strategy's list and count of all solutions."""
    truth, strategy = samples.all_solutions(problem, problem.initial()), result.strategy
    if result.status is Status.NO_SOLUTION and truth:
        yield f"it reports NO_SOLUTION, but {next(iter(truth))} is one"
    if solution := result.solution:
        if solution.actions not in truth:
            yield _no_solution(solution.actions)
        elif solution.cost != truth[solution.actions]:
            yield f"{solution.actions} costs {truth[solution.actions]}, not {solution.cost}"
        elif result.optimal and solution.cost > min(truth.values()):
            yield f"it calls a cost of {solution.cost} optimal, but {min(truth.values())} will do"
    if solver_for(strategy).why_unfit(problem, "solutions"):
        return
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


def about_the_move(game: Game, result: GameResult) -> Iterator[str]:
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


def about_the_values(game: GeneralGame, result: GameResult) -> Iterator[str]:
    start = game.initial()
    has_move = not game.is_over(start) and game.player(start) != CHANCE
    if result.move not in (game.actions(start) if has_move else [None]):
        yield f"its move {result.move} is not legal"
    after = game.result(start, result.move) if has_move else start
    for state in (start, after) if result.optimal else ():
        if result.values != (values := tuple(samples.expected_scores(game, state))):
            yield f"it calls the values {result.values} true, but in {state} they are {values}"


def _no_solution(actions: tuple[Any, ...]) -> str:
    return (
        f"{actions} is no solution: each action must be legal, no state may come twice, "
        "and the path must end at its first goal"
    )
