"""The kernel of `distances`."""

from typing import Any, Final

from searchkit.engines import Holds, Stack
from searchkit.families import overrides
from searchkit.families.losses import CLOSED, step_cost
from searchkit.problem import Problem
from searchkit.run import Run
from searchkit.strategies.paths.steps import step_result
from searchkit.strategies.paths.sweep import Sweep
from searchkit.strategies.paths.tree import CheapestPaths


class Forwards(Sweep):
    """From the starts, into a tree of cheapest paths. What waits is the number of a node."""

    is_limited: Final[bool]

    def __init__(self, run: Run, max_cost: float | None) -> None:
        super().__init__(Holds.RANKS, overrides(run.problem, "cost"))
        self.others = run.others
        self.is_limited, self.max_cost = max_cost is not None, max_cost or 0
        self.tree = CheapestPaths(keeps_ties=True)
        self.order: Stack[int] = Stack(Holds.RANKS)

    def begin(self, problem: Problem, start: Any) -> None:
        self.tree.add_root(problem, start)
        for other in self.others:
            self.tree.add_root(problem, other)
        for root in range(self.tree.roots):
            self.schedule(root, 0)

    def expand(self, problem: Problem, parent: int) -> None:
        tree = self.tree
        state, so_far = tree.nodes.states[parent], tree.spent[parent]
        self.order.append(parent)
        for action in tuple(problem.actions(state)):
            child = step_result(problem, state, action)
            self.generated += 1
            spent = so_far + step_cost(problem, state, action)
            if spent == CLOSED or (self.is_limited and spent > self.max_cost):
                continue
            if (node := tree.reach(problem, child, parent, action, spent)) >= 0:
                self.schedule(node, spent)

    def least_so_far(self, problem: Problem, node: int) -> float:
        return self.tree.spent[node]
