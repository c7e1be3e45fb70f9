"""`solutions` in order of cost. A* maps the space once, and the paths are read off that map.

The map holds every solution that costs less than the best on the frontier. When those have been
listed, the map is made twice as large. So the space may be endless.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any, Final

from searchkit.engines import FOUND, Holds, Stack
from searchkit.families.losses import estimate
from searchkit.problem import Problem
from searchkit.results import Reason, Solution
from searchkit.run import Run, Stop
from searchkit.strategies.paths.detours import OUTSIDE, Detours, Step
from searchkit.strategies.paths.frontier import ByEstimate
from searchkit.strategies.paths.steps import cheaper
from searchkit.strategies.paths.tree import CheapestPaths

_LEAST_GROWTH = 16
_BYTES_A_LINK = 200
"""About what Python needs for each step of a path that is listed, or that waits its turn."""


class AllSteps(CheapestPaths):
    """Also records every step. Those into one node form a chain, from the latest back."""

    def __init__(self) -> None:
        super().__init__()
        self.is_recording = True
        self.latest: Stack[int] = Stack(Holds.RANKS)
        """For each node, the last step into it, or -1."""
        self.steps: Stack[tuple[int, int, float]] = Stack(Holds.COSTS)
        """The step before it in the chain, the node that it leaves, and its cost."""
        self.step_actions: Stack[Any] = Stack(Holds.ACTIONS)

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        kept = super().reach(problem, state, parent, action, spent)
        if self.is_recording:
            node = kept if kept >= 0 else self.nodes.find(problem, state)
            while len(self.latest) <= node:
                self.latest.append(-1)
            self.steps.append((self.latest[node], parent, spent - self.spent[parent]))
            self.step_actions.append(action)
            self.latest[node] = len(self.steps) - 1
        return kept


class Charting(ByEstimate):
    """A*, or uniform cost, that goes on past goals, and is `DONE` after `until` expansions."""

    informed: Final[bool]
    shows_states = True

    def __init__(self, run: Run, informed: bool) -> None:
        super().__init__(run)
        self.tree: AllSteps = AllSteps()
        self.informed = informed
        self.until = 2**62
        self.horizon = 0.0
        """When it is `DONE`: the least that a solution can cost that leaves the map."""
        self.was_expanded: Stack[bool] = Stack(Holds.RANKS)

    def goes_on(self) -> bool:
        if self.expanded < self.until and super().goes_on():
            return True
        self.horizon = self.frontier.items[0][0] if self.frontier.items else math.inf
        return False

    def assess(self, problem: Problem, node: int, state: Any) -> float:
        if node == len(self.was_expanded):
            self.was_expanded.append(False)
        return estimate(problem, state) if self.informed else 0

    def expand(self, problem: Problem, parent: int, state: Any) -> None:
        """A node that is reopened has the same steps as before."""
        self.tree.is_recording, self.was_expanded[parent] = not self.was_expanded[parent], True
        super().expand(problem, parent, state)

    def found(self, problem: Problem, node: int) -> int:
        self.goal = node
        return FOUND


def in_order_of_cost(run: Run, informed: bool) -> Iterator[Solution]:
    """Every solution, the cheapest first, if the heuristic is never too high."""
    kernel = run.begin(Charting(run, informed))
    goals: dict[int, None] = {}
    listed: set[tuple[int, ...]] = set()
    while True:
        while run.advance():
            if not goals:
                kernel.until = kernel.expanded
            goals[kernel.goal] = None
        is_whole = kernel.expanded < kernel.until  # The frontier has run out.
        for path in _known_paths(run, kernel, list(goals), sum(map(len, listed))):
            if path not in listed:
                listed.add(path)
                root, *steps = path
                yield run.solution([kernel.tree.step_actions[step] for step in steps], root=root)
        if is_whole:
            return
        kernel.until = 2 * kernel.expanded + _LEAST_GROWTH


def _known_paths(
    run: Run, kernel: Charting, goals: list[int], held: int
) -> Iterator[tuple[int, ...]]:
    """Those that no path off the map can beat, each as the number of its start and of its steps."""
    tree = kernel.tree
    spent, roots = cache(tree.spent.__getitem__), tree.roots

    @cache
    def steps_into(node: int) -> list[Step]:
        steps = []
        number = tree.latest[node] if node < len(tree.latest) else -1
        while number >= 0:
            earlier, parent, cost = tree.steps[number]
            total = spent(parent) + cost
            steps.append(
                Step(total - spent(node) if cheaper(spent(node), total) else 0, number, parent)
            )
            number = earlier
        return [Step(0, node, OUTSIDE)] * (node < roots) + sorted(steps)

    def check() -> None:
        run.check()
        links = held + detours.links + steps_into.cache_info().currsize
        if links * _BYTES_A_LINK > room:
            raise Stop(Reason.MEMORY_LIMIT)

    ends = [(spent(goal), goal) for goal in goals]
    most = max([kernel.horizon, *(cost for cost, _ in ends)])
    room, detours = run.budget.memory_limit - run.memory(), Detours(steps_into, check)
    return detours.paths(ends, most)
