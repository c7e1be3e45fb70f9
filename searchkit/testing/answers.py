"""What brute force finds wrong with a strategy's answers. Each function yields complaints."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from searchkit import distances
from searchkit.errors import LimitReached
from searchkit.families.general_game import CHANCE
from searchkit.planning import Search
from searchkit.results import Reason, Status
from searchkit.run import Verb
from searchkit.run.options import Keywords
from searchkit.strategies.own import solver_for
from searchkit.testing import samples
from searchkit.testing.stalls import StallWatch

Truth = dict[tuple[Any, ...], float]


class Attempt(NamedTuple):
    """What a strategy made of one case."""

    problem: Any
    result: Any
    options: Keywords
    is_easy: bool
    watch: StallWatch

    @property
    def must_answer(self) -> bool:
        return bool(self.is_easy or self.result.strategy.optimal or self.result.strategy.complete)

    def again(self, verb: Verb) -> Search:
        """The same search, for another verb."""
        search = Search(self.problem, self.result.strategy, verb, self.options)
        self.watch.follow(search.run)
        return search

    def loop(self) -> str:
        return f"it loops: it has not ended after {self.options['node_limit']:,} expansions"


def about_the_state(attempt: Attempt) -> Iterator[str]:
    if attempt.result.state not in distances(attempt.problem, engine="python"):
        yield f"no actions lead to its state, {attempt.result.state!r}"


def about_paths(attempt: Attempt) -> Iterator[str]:
    """About the result, and then about its strategy's list and count of all solutions."""
    truth = samples.all_solutions(attempt.problem, attempt.problem.initial())
    yield from _about_the_solution(attempt, truth)
    if not solver_for(attempt.result.strategy).why_unfit(attempt.problem, "solutions"):
        yield from _about_the_list(attempt, truth)


def _about_the_solution(attempt: Attempt, truth: Truth) -> Iterator[str]:
    problem, result, solution = attempt.problem, attempt.result, attempt.result.solution
    if solution and solution.actions not in truth:
        yield _no_solution(problem, solution.actions)
    if not truth:
        if result.strategy.optimal and result.reason is Reason.NODE_LIMIT:
            yield f"{attempt.loop()}\n  right:    to end, as there is no solution"
        return
    best = min(truth, key=truth.__getitem__)
    right = f"\n  right:    {_path(problem, best)}"
    if solution is None:
        if result.status is Status.NO_SOLUTION:
            yield f"it reports NO_SOLUTION, but there is one{right}"
        elif attempt.must_answer:
            is_looping = result.reason is Reason.NODE_LIMIT
            complaint = (
                attempt.loop() if is_looping else "it finds nothing, but there is a solution"
            )
            yield f"{complaint}\n  returned: nothing{right}"
    elif solution.cost != truth[solution.actions]:
        yield f"{solution.actions} costs {truth[solution.actions]}, not {solution.cost}"
    elif result.optimal and solution.cost > truth[best]:
        claim = f"it calls a cost of {solution.cost:.10g} optimal, but {truth[best]:.10g} will do"
        yield f"{claim}\n  returned: {_path(problem, solution.actions)}{right}"


def _about_the_list(attempt: Attempt, truth: Truth) -> Iterator[str]:
    problem, is_complete = attempt.problem, attempt.result.strategy.complete
    if attempt.result.solution is None and not is_complete and attempt.result.reason:
        return
    listed: Counter[tuple[Any, ...]] = Counter()
    try:
        for solution in islice(attempt.again("solutions").solutions(), len(truth) + 1):
            listed[solution.actions] += 1
            if solution.actions not in truth:
                yield _no_solution(problem, solution.actions)
        if listed.total() > len(truth) and not is_complete:
            return
        for actions in (actions for actions, times in listed.items() if times > 1):
            yield f"it claims to be complete, but yields {_path(problem, actions)} twice"
        for actions in (actions for actions in truth if actions not in listed):
            yield f"it claims to be complete, but never yields {_path(problem, actions)}"
        if (counted := attempt.again("count").count()) != len(truth):
            yield f"it counts {counted} solutions, but there are {len(truth)}"
    except LimitReached:
        if is_complete:
            yield attempt.loop()


def about_the_move(attempt: Attempt) -> Iterator[str]:
    game, result = attempt.problem, attempt.result
    yield from _about_the_line(attempt)
    if game.is_over(start := game.initial()):
        return
    worths = {move: samples.true_value(game, move) for move in game.actions(start)}
    best = (max if game.player(start) == 0 else min)(worths, key=worths.__getitem__)
    both = (
        f"\n  returned: move {result.move}, value {_number(result.value)}"
        f"\n  right:    move {best}, value {_number(worths[best])}"
    )
    value, truth = result.value, worths[best]
    if result.optimal and worths[result.move] != truth:
        yield f"its move does not keep the value: it is worth {_number(worths[result.move])}{both}"
    elif (result.optimal or attempt.is_easy) and value and value == -truth:
        yield f"its value has the wrong sign: it is from player 0's side, as score() is{both}"
    elif result.optimal and value not in (None, truth):
        yield f"it calls the value {_number(value)} true{both}"


def about_the_values(attempt: Attempt) -> Iterator[str]:
    game, result = attempt.problem, attempt.result
    yield from _about_the_line(attempt)
    if not result.optimal:
        return
    truth = samples.expected_scores(game, game.initial())
    right = (
        f"\n  returned: move {result.move}, values {result.values}\n  right:    values {(*truth,)}"
    )
    if result.line and not _are_close(samples.expected_scores(game, result.move), truth):
        yield f"its move does not keep the values{right}"
    if result.values and not _are_close(result.values, truth):
        yield f"it calls wrong values true{right}"


def _about_the_line(attempt: Attempt) -> Iterator[str]:
    game, result = attempt.problem, attempt.result
    state = game.initial()
    has_choice = not game.is_over(state) and game.player(state) != CHANCE
    if result.line[:1] != (result.move,) * has_choice:
        yield f"its line {result.line} does not begin with its move, {result.move}"
    for move in result.line:
        if move not in game.actions(state):
            yield f"{move} in its line {result.line} is not legal"
        state = game.result(state, move)
    has_no_move = attempt.is_easy and not result.depth
    if result.reason is Reason.NODE_LIMIT and (has_no_move or result.strategy.optimal):
        yield attempt.loop()


def _are_close(values: Sequence[float], others: Sequence[float]) -> bool:
    pairs = zip(values, others, strict=False)
    return len(values) == len(others) and all(math.isclose(*pair, abs_tol=1e-9) for pair in pairs)


def _number(value: float | None) -> str:
    return "None" if value is None else f"{float(value):.10g}"


def _path(problem: Any, actions: Sequence[Any]) -> str:
    """Such as "0 → 1 → 2, by the actions (0, 3)"."""
    if not isinstance(problem, samples.Network):
        return str(actions)
    nodes = ["0", *(str(problem.heads[action]) for action in actions)]
    if len(nodes) > 12:
        return " → ".join([*nodes[:3], "…", nodes[-1]])
    return f"{' → '.join(nodes)}, by the actions {list(actions)}"


def _no_solution(problem: Any, actions: tuple[Any, ...]) -> str:
    return (
        f"{_path(problem, actions)} is no solution: no state may come twice, "
        "and the path must end at its first goal"
    )
