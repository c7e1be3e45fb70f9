"""The strategies that always expand the most promising state. They share one loop."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.errors import InputError
from searchkit.problem import overrides
from searchkit.results import Solution
from searchkit.run.driver import Run, Stop
from searchkit.run.options import require_number
from searchkit.strategies.paths.frontier import BestFirst, Order
from searchkit.strategy import Strategy


@dataclass(frozen=True)
class AStar(Strategy):
    """Expand the state with the least cost so far plus heuristic; ties go toward the goal.

    The solution is optimal if the heuristic is never too high. It need not be consistent, because
    a state is reopened when a cheaper way to it is found. Every state that is met stays in memory;
    for `solutions` and `count`, every path does.

    Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
    paths", 1968.

        >>> from problems.maze import Maze
        >>> solve(Maze.parse("S#.G/...."), AStar()).solution.cost
        5

    Attributes:
        weight: A factor on the heuristic. Above 1 the search is often far quicker, and the
            solution costs at most that many times the least.
    """

    weight: float = 1

    _informed = True

    def __post_init__(self) -> None:
        require_number("weight", self.weight, least=1)
        if self.weight == math.inf:
            raise InputError("weight must be finite; Greedy() follows the heuristic alone")

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        run.optimal = self.weight == 1
        return _best_first(run, Order(), self.weight)


@dataclass(frozen=True)
class UniformCost(Strategy):
    """Expand the state that is cheapest to reach: Dijkstra's algorithm, 1959.

    The solution is always optimal. Every state that is met stays in memory.
    """

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        run.optimal = True
        return _best_first(run, Order(informed=False))


@dataclass(frozen=True)
class Greedy(Strategy):
    """Expand the state that looks nearest to a goal, whatever it cost to get there.

    Often quick and seldom optimal. Every state that is met stays in memory.
    """

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        return _best_first(run, Order(spent=False))


@dataclass(frozen=True)
class BreadthFirst(Strategy):
    """Expand states in order of the number of steps to them.

    The solution has the fewest steps, and is `optimal` where all steps cost the same. Every state
    that is met stays in memory.
    """

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        return _best_first(run, Order(informed=False, by_steps=True))


def _best_first(run: Run, order: Order, weight: float = 1) -> Iterator[Solution[Any, Any]]:
    one = run.verb == "solve"
    closest = one and overrides(run.problem, "heuristic")
    kernel = run.begin(BestFirst(order, weight, merge=one, closest=closest))

    def keep_closest() -> None:
        if kernel.nearest < run.nearest:
            run.nearest = kernel.nearest
            run.closest = run.solution(kernel.actions_to(kernel.closest))

    try:
        while run.advance():
            if order.by_steps:
                run.optimal = kernel.cheapest_step == kernel.dearest_step
            yield run.solution(kernel.path.copy(), kernel.total[0])
    except Stop:
        keep_closest()
        raise
    keep_closest()
