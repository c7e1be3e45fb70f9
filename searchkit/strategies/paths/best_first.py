"""The strategies that always expand the most promising state. Their loop is in `frontier.py`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from searchkit.errors import InputError
from searchkit.results import Solution
from searchkit.run import Run, require_number
from searchkit.strategies.paths.frontier import BestFirst, ByCost, ByEstimate, ByHeuristic
from searchkit.strategies.paths.ranked import in_order_of_cost
from searchkit.strategies.paths.tree import (
    FirstPaths,
    TreeSolver,
)


@dataclass(frozen=True)
class AStar(TreeSolver):
    """Expand the state with the least cost so far plus heuristic; ties go toward the goal.

    The solution is optimal if the heuristic is never too high. It need not be consistent, because a
    state is reopened when a cheaper way to it is found. Every state that is met stays in memory,
    unless `Dominance` drops it. With a `weight` of 1, `solutions` gives the paths in order of cost,
    by Yen's algorithm. Otherwise, and for `count`, every path stays in memory.

    Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
    paths", 1968.

        >>> from problems.maze import Maze
        >>> from searchkit import AStar, solve
        >>> solve(Maze.parse("S#.G/...."), AStar()).solution.cost
        5

    Attributes:
        weight: A factor on the heuristic. Above 1 the search is often far quicker, and the solution
            costs at most that many times the least.

    Raises:
        InputError: If `weight` is below 1, or infinite.
    """

    weight: float = 1

    trusts_heuristic = True

    def __post_init__(self) -> None:
        require_number("weight", self.weight, least=1)
        if self.weight == math.inf:
            raise InputError("weight must be finite; Greedy() follows the heuristic alone")

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        run.incumbent.claim_optimal(self.weight == 1)
        if run.verb == "solutions" and self.weight == 1:
            return in_order_of_cost(run, informed=True)
        return _with_floor(run, ByEstimate(run, self.weight))


@dataclass(frozen=True)
class UniformCost(TreeSolver):
    """Expand the state that is cheapest to reach: Dijkstra's algorithm, 1959.

    The solution is always optimal. Every state that is met stays in memory. `solutions` gives the
    paths in order of cost, by Yen's algorithm.

        >>> from problems.graph import Graph
        >>> from searchkit import UniformCost, solve
        >>> roads = Graph({"A": {"B": 1, "C": 9}, "B": {"C": 1}}, "A", "C")
        >>> result = solve(roads, UniformCost())
        >>> result.solution.states, result.optimal
        (('A', 'B', 'C'), True)
    """

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        run.incumbent.claim_optimal()
        if run.verb == "solutions":
            return in_order_of_cost(run, informed=False)
        return _with_floor(run, ByCost(run))


@dataclass(frozen=True)
class Greedy(TreeSolver):
    """Expand the state that looks nearest to a goal, whatever it cost to get there.

    It needs a `heuristic` to guide it. It is often quick, but its solution may be far from the
    cheapest and is never called `optimal`. Every state that is met stays in memory.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import Greedy, solve
        >>> result = solve(SlidingPuzzle.parse("867/254/301"), Greedy())
        >>> result.cost > 31, result.optimal  # The best solution has 31 moves.
        (True, False)
    """

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        return run.begin(ByHeuristic(run, FirstPaths)).solutions(run)


def _with_floor(run: Run, kernel: BestFirst) -> Iterator[Solution]:
    if run.verb == "solve":
        run.incumbent.bound(0)
    return run.begin(kernel).solutions(run)
