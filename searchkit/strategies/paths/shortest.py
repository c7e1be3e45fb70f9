"""`shortest=True`: every cheapest solution, from one best-first search that keeps its ties."""

import math
import warnings
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any, Final

from searchkit.engines import DONE, FOUND, Holds, Stack
from searchkit.families.losses import estimate
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.depth_first import DepthFirst, Walk
from searchkit.strategies.paths.frontier import ByEstimate
from searchkit.strategies.paths.overestimates import complaint, is_overestimate
from searchkit.strategies.paths.steps import cheaper
from searchkit.strategies.paths.tree import CheapestPaths, TreeSolver

Edge = tuple[Any, int]
"""An action, and the node that it leads to."""


class TiedPaths(CheapestPaths):
    """Also records each step that reached a node as cheaply as any before it."""

    def __init__(self) -> None:
        super().__init__()
        self.edges: Stack[tuple[int, int, float]] = Stack(Holds.COSTS)
        """(node, parent, spent), with the action at the same place in `edge_actions`."""
        self.edge_actions: Stack[Any] = Stack(Holds.ACTIONS)

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        kept = super().reach(problem, state, parent, action, spent)
        node = kept if kept >= 0 else self.nodes.find(problem, state)
        if not cheaper(self.spent[node], spent):
            self.edges.append((node, parent, spent))
            self.edge_actions.append(action)
        return kept


class Ties(ByEstimate):
    """A*, or uniform cost, that goes on past a goal for as long as estimates are within `bound`."""

    informed: Final[bool]
    shows_states = True

    def __init__(self, run: Run, informed: bool) -> None:
        super().__init__(run)
        self.tree: TiedPaths = TiedPaths()
        self.informed = informed
        self.bound = math.inf
        self.estimates: Stack[float] = Stack(Holds.COSTS)
        """The heuristic of each node."""

    def goes_on(self) -> bool:
        return super().goes_on() and not cheaper(self.bound, self.frontier.items[0][0])

    def assess(self, problem: Problem, node: int, state: Any) -> float:
        if not self.informed:
            return 0
        remaining = estimate(problem, state)
        if node < len(self.estimates):
            self.estimates[node] = remaining
        else:
            self.estimates.append(remaining)
        return remaining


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


class Shortest(TreeSolver):
    """The cheapest solutions of one search, in the order of `actions`.

    If `informed` it goes by way of A*, unless those solutions show the heuristic to be too high.
    """

    def __init__(self, informed: bool) -> None:
        self._informed = informed
        self._has_warned = False

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        return _listed(run, self._routes(run, self._informed))

    def run_count(self, run: Run) -> None:
        routes = self._routes(run, self._informed)
        onward = {node: [child for _, child in steps] for node, steps in routes.steps.items()}
        ways = dict.fromkeys(routes.goals, 1)
        try:
            for node in TopologicalSorter(onward).static_order():
                ways.setdefault(node, sum(ways[child] for child in onward.get(node, ())))
        except CycleError:  # Steps that cost nothing form a loop, so the paths must be walked.
            for _ in _listed(run, routes):
                run.count_solutions(1)
        else:
            run.count_solutions(sum(ways.get(root, 0) for root in range(len(run.starts))))

    def _routes(self, run: Run, informed: bool) -> Routes:
        kernel = run.begin(Ties(run, informed))
        reached = set()
        while run.advance():
            reached.add(kernel.goal)
            kernel.bound = min(kernel.bound, kernel.tree.spent[kernel.goal])
        spent = list(kernel.tree.spent)
        goals = {node for node in reached if not cheaper(kernel.bound, spent[node])}

        into = defaultdict(list)
        for number, (node, parent, total) in enumerate(kernel.tree.edges):
            if not cheaper(spent[node], total):
                into[node].append((number, node, parent))
        useful, waiting = [], list(goals)
        while waiting:
            run.check()
            edges = into.pop(waiting.pop(), [])
            useful += edges
            waiting += [parent for _, _, parent in edges]

        passed = sorted(goals.union(parent for _, _, parent in useful))
        if informed and goals and (why := _refutation(run, kernel, passed, spent, min(goals))):
            if not self._has_warned:
                self._has_warned = True
                warnings.warn(f"{why}. The search begins again without it", stacklevel=1)
            return self._routes(run, informed=False)

        steps = defaultdict(list)
        for number, node, parent in sorted(useful):
            steps[parent].append((kernel.tree.edge_actions[number], node))
        return Routes(steps, goals)


def _refutation(
    run: Run, kernel: Ties, nodes: list[int], spent: list[float], goal: int
) -> str | None:
    """How the heuristic is too high at one of `nodes`, which lie on cheapest ways to a goal."""
    estimates = list(kernel.estimates)
    for node in nodes:
        if is_overestimate(estimates[node], left := spent[goal] - spent[node], spent[goal]):
            return complaint(run.unwatched, kernel.tree.nodes.states[node], estimates[node], left)
    return None


def _listed(run: Run, routes: Routes) -> Iterator[Solution]:
    for root in range(len(run.starts)):
        if root in routes.goals:
            yield run.solution((), root=root)
        walk = DepthFirst(Walk(DepthFirst))
        walk.begin(routes, root)
        while (outcome := walk.step(routes)) != DONE:
            walk.limit = walk.expanded + 1000
            run.check()
            if outcome == FOUND:
                yield run.solution([action for action, _ in walk.path.actions], root=root)
