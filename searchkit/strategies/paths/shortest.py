"""`shortest=True`: every cheapest solution, from one best-first search that keeps its ties."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from searchkit.engines.kernel import DONE, FOUND
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run.driver import Run
from searchkit.strategies.paths.costs import cheaper
from searchkit.strategies.paths.depth_first import DepthFirst, Rules
from searchkit.strategies.paths.frontier import BestFirst, Order
from searchkit.strategy import Strategy

Edge = tuple[Any, int]
"""An action, and the node that it leads to."""


class Routes(Problem[int, Edge]):
    """The steps that lie on a cheapest solution, as a small problem of their own."""

    def __init__(self, steps: dict[int, list[Edge]], goals: set[int]) -> None:
        self.steps = steps
        self.goals = goals

    def initial(self) -> int:
        return 0

    def actions(self, state: int) -> list[Edge]:
        return self.steps.get(state, [])

    def result(self, state: int, action: Edge) -> int:
        return action[1]

    def is_goal(self, state: int) -> bool:
        return state in self.goals


@dataclass(frozen=True)
class Shortest(Strategy):
    """The cheapest solutions, in the order of `actions`. It uses the heuristic if `asked` does."""

    asked: Strategy

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        return _listed(run, self._routes(run))

    def _count(self, run: Run) -> None:
        routes = self._routes(run)
        onward = {node: [child for _, child in steps] for node, steps in routes.steps.items()}
        ways = dict.fromkeys(routes.goals, 1)
        try:
            for node in TopologicalSorter(onward).static_order():
                ways.setdefault(node, sum(ways[child] for child in onward.get(node, ())))
        except CycleError:  # Steps that cost nothing form a loop, so the paths must be walked.
            for _ in _listed(run, routes):
                run.found += 1
        else:
            run.found = ways.get(0, 0)

    def _routes(self, run: Run) -> Routes:
        kernel = run.begin(
            BestFirst(Order(informed=self.asked._informed), 1, merge=True, ties=True)
        )
        reached = set()
        while run.advance():
            reached.add(kernel.goal)
            kernel.bound = min(kernel.bound, kernel.spent[kernel.goal])
        spent = list(kernel.spent)
        goals = {node for node in reached if not cheaper(kernel.bound, spent[node])}

        into = defaultdict(list)
        for number, (node, parent, total) in enumerate(kernel.edges):
            if not cheaper(spent[node], total):
                into[node].append((number, node, parent))
        useful, waiting = [], list(goals)
        while waiting:
            run.check()
            edges = into.pop(waiting.pop(), [])
            useful += edges
            waiting += [parent for _, _, parent in edges]

        steps = defaultdict(list)
        for number, node, parent in sorted(useful):
            steps[parent].append((kernel.edge_actions[number], node))
        return Routes(steps, goals)


def _listed(run: Run, routes: Routes) -> Iterator[Solution[Any, Any]]:
    walk = DepthFirst(Rules())
    walk.begin(routes, 0)
    while (outcome := walk.step(routes, walk.expanded + 1000)) != DONE:
        run.check()
        if outcome == FOUND:
            yield run.solution([action for action, _ in walk.path])
