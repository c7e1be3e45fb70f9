"""Dynamic programming: the best path, or the number of paths, with each state searched once."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from searchkit.engines import Holds, Stack
from searchkit.errors import ProblemError, brief
from searchkit.families import overrides
from searchkit.families.losses import CLOSED, has_prices, is_closed, least_loss, step_loss
from searchkit.problem import Problem
from searchkit.results import Result, Solution
from searchkit.run import Run, Solver, Stop, Verb
from searchkit.strategies.paths.memoised import Memoised

_NO_WAY: Final = -2
_ENDS_HERE: Final = -1

Link = tuple[Any, int]
"""An action, and the node that it leads to."""


@dataclass(frozen=True)
class DynamicProgramming(Solver):
    """Work out each state once, from those that follow it, as a cached recursion would.

    `solve` gives the least cost or the most reward, and `count` the exact number of solutions,
    however large. It prunes nothing, and every state in reach stays in memory.

    The problem must set `acyclic = True`, or a search raises `StrategyError`. So does `solutions`.
    If there is a cycle after all, the search raises `ProblemError` with the states of the cycle.

    Bellman, "Dynamic Programming", 1957.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import DynamicProgramming, count
        >>> count(TicTacToe(), DynamicProgramming())  # Every game that can be played.
        255168
    """

    estimates_goals = False

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        if not problem.acyclic:
            return "needs a problem with acyclic = True"
        return "cannot list solutions" if verb == "solutions" else None

    def takes_starts(self, problem: Problem) -> bool:
        return True

    def rests_on_estimates(self, result: Result) -> bool:
        """Only at a limit, where the bound is the estimate of the start."""
        return result.reason is not None

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        if run.verb == "count":  # Only to be compiled.
            self.run_count(run)
            return
        kernel = run.begin(Best(run))
        run.incumbent.bound(min(least_loss(run.unwatched, start) for start in run.starts))
        try:
            kernel.settle(run)
        except Stop:
            run.incumbent.offer(kernel.solution(run))
            raise
        run.incumbent.claim_optimal()
        if solution := kernel.solution(run):
            run.incumbent.offer(solution)
            yield solution

    def run_count(self, run: Run) -> None:
        kernel = run.begin(Ways(run))
        try:
            kernel.settle(run)
        except Stop:
            run.count_solutions(kernel.total())
            raise
        run.count_solutions(kernel.total())


class Ways(Memoised):
    """The value of a node is the number of ways from it to an end."""

    priced: Final[bool]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.priced = has_prices(run.problem)
        self.ways: Stack[int] = Stack()

    def add_value(self, is_end: bool) -> None:
        self.ways.append(int(is_end))

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        return CLOSED if self.priced and is_closed(problem, state, action) else 0

    def combine(self, node: int, action: Any, price: float, child: int) -> None:
        self.ways[node] += self.ways[child]

    def total(self) -> int:
        return sum(self.ways[node] for node in self.tops())


class Best(Memoised):
    """The value of a node is the least loss on a way from it to an end."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.losses: Stack[float] = Stack(Holds.COSTS)
        self.picks: Stack[int] = Stack(Holds.RANKS)
        """For each node, where its best step is in `best_actions` and `best_children`."""
        self.best_actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.best_children: Stack[int] = Stack(Holds.RANKS)
        self.steps: Stack[tuple[float, float]] = Stack(Holds.COSTS)
        """For each frame, the price of the step to it and of the whole path."""
        self.least = math.inf
        """The loss of the best solution so far, for the progress report."""

    def begin(self, problem: Problem, start: Any) -> None:
        super().begin(problem, start)
        self.steps.append((0, 0))

    def add_value(self, is_end: bool) -> None:
        self.losses.append(0)
        self.picks.append(_ENDS_HERE if is_end else _NO_WAY)

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        return step_loss(problem, state, action)

    def go_down(self, price: float) -> None:
        self.steps.append((price, self.steps[-1][1] + price))

    def go_up(self) -> float:
        return self.steps.pop()[0]

    def combine(self, node: int, action: Any, price: float, child: int) -> None:
        pick, total = self.picks[node], price + self.losses[child]
        if self.picks[child] == _NO_WAY or (pick != _NO_WAY and total >= self.losses[node]):
            return
        if pick < 0:
            self.best_actions.append(action)
            self.best_children.append(child)
            self.picks[node] = len(self.best_children) - 1
        else:
            self.best_actions[pick], self.best_children[pick] = action, child
        self.losses[node] = total
        self.least = min(self.least, float(self.steps[-1][1] + total))

    # What Python asks between steps

    def bounds(self) -> tuple[None, float]:
        return None, self.least

    def solution(self, run: Run) -> Solution | None:
        """The best that is known: from a start, or along the path and then from there."""
        path = self.path()
        forks = [(self.losses[root], 0, root) for root in range(self.roots)]
        forks += [
            (spent + self.losses[node], depth, node)
            for depth, (node, (_, spent)) in enumerate(zip(path, self.steps, strict=False))
        ]
        if not (forks := [fork for fork in forks if self.picks[fork[2]] != _NO_WAY]):
            return None
        _, depth, node = min(forks)
        root = path[0] if depth else node
        links = [(self.actions[self.frames[at][2] - 1], path[at + 1]) for at in range(depth)]
        while (pick := self.picks[node]) != _ENDS_HERE:
            node = self.best_children[pick]
            links.append((self.best_actions[pick], node))
        if overrides(run.unwatched, "key"):
            return run.solution(list(self._retraced(run.unwatched, root, links)), root=root)
        return run.solution([action for action, _ in links], root=root)

    def _retraced(self, problem: Problem, root: int, links: list[Link]) -> Iterator[Any]:
        """A step was chosen for the first state with a key. Its mirror image needs another."""
        state = self.nodes.states[root]
        for _, node in links:
            key = problem.key(self.nodes.states[node])
            ways = [
                a for a in problem.actions(state) if problem.key(problem.result(state, a)) == key
            ]
            if not ways:
                raise ProblemError(
                    f"key() takes {brief(state)} for a state with another future: "
                    "put all that matters into the key"
                )
            action = min(ways, key=lambda way: step_loss(problem, state, way))
            state = problem.result(state, action)
            yield action
