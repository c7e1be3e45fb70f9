"""The one loop that always expands the most promising state, and the orders that it can go by."""

import math
from typing import Any, Final

from searchkit.engines import DONE, FOUND, PAUSED, Heap
from searchkit.errors import bad_cost, no_result
from searchkit.families import overrides
from searchkit.families.dominance import Dominance
from searchkit.families.losses import CLOSED
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.overestimates import Vetted, greatest_excess, is_rounding
from searchkit.strategies.paths.tree import (
    CheapestPaths,
    SearchTree,
    TreeSearch,
    UndominatedPaths,
)


class BestFirst(TreeSearch):
    """Expands the node at the head of the frontier. A subclass's `enqueue` sets the order.

    An entry is a priority, a tie-break and the node, so that further ties go to the older node.
    """

    def __init__(self, run: Run, one_solution: type[SearchTree] | None = None) -> None:
        cheapest = UndominatedPaths if isinstance(run.problem, Dominance) else CheapestPaths
        super().__init__(run, one_solution or cheapest)
        self.frontier: Heap[tuple[float, float, int]] = Heap()

    def plant(self, problem: Problem, start: Any) -> None:
        super().plant(problem, start)
        self.tree.closed.append(False)

    def step(self, problem: Problem) -> int:
        frontier, tree, closed = self.frontier, self.tree, self.tree.closed
        while self.goes_on():
            entry = frontier.pop()
            if closed[node := entry[2]]:
                continue
            state = tree.nodes.states[node]
            if self.expanded != self.tested_at and problem.is_goal(state):
                closed[node] = True
                return self.found(problem, node)
            if self.expanded >= self.limit:
                frontier.push(entry)
                self.tested_at = self.expanded
                return PAUSED
            closed[node] = True
            self.expand(problem, node, state)
        return DONE

    def expand(self, problem: Problem, parent: int, state: Any) -> None:
        """Open each child whose path the tree keeps. For speed, it spells out `successors`."""
        tree, closed, so_far = self.tree, self.tree.closed, self.tree.spent[parent]
        self.expanded += 1
        for action in tuple(problem.actions(state)):
            if (child := problem.result(state, action)) is None:
                raise no_result(state, action)
            self.generated += 1
            if not 0 <= (cost := problem.cost(state, action)) < CLOSED:
                if cost == CLOSED:
                    continue
                raise bad_cost(state, action, cost)
            spent = so_far + cost
            if (node := tree.reach(problem, child, parent, action, spent)) < 0:
                continue
            if node < len(closed):
                closed[node] = False
            else:
                closed.append(False)
            self.enqueue(problem, node, child, spent)

    def goes_on(self) -> bool:
        return len(self.frontier.items) > 0


class ByCost(BestFirst):
    """f = g."""

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        super().enqueue(problem, node, state, spent)
        self.frontier.push((spent, 0, node))

    def bounds(self) -> tuple[float, float]:
        return self.frontier.items[0][0], math.inf


class ByHeuristic(BestFirst):
    """f = h."""

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        self.frontier.push((self.assess(problem, node, state), 0, node))


class ByEstimate(BestFirst):
    """f = g + weight × h."""

    checks_heuristic: Final[bool]

    def __init__(self, run: Run, weight: float = 1) -> None:
        super().__init__(run)
        self.weight = weight
        self.checks_heuristic = run.verb == "solve" and overrides(run.problem, "heuristic")
        self.excess = 0.0
        """How far the heuristic is too high on `path`. In Python that takes as long as a search."""

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        remaining = self.assess(problem, node, state)
        self.frontier.push((spent + self.weight * remaining, remaining, node))

    def found(self, problem: Problem, node: int) -> int:
        super().found(problem, node)
        if self.checks_heuristic:
            self.excess = greatest_excess(problem, self.path.states, self.path.actions, True)[1]
        return FOUND

    def bounds(self) -> tuple[float, float]:
        """A cheapest path crosses the frontier, at a priority of `weight` × its cost at most."""
        least = self.frontier.items[0][0]
        return least if self.weight == 1 else least / self.weight, math.inf

    def solution(self, run: Run) -> Solution:
        solution = self.path.solution(run, self.root, Vetted)
        if solution.cost < self.tree.spent[self.goal]:
            # A cheaper way has replaced a state on the path, after the next was made from the old.
            return run.solution(self.path.actions.copy(), root=self.root)
        return solution if is_rounding(self.excess, solution.cost) else super().solution(run)
