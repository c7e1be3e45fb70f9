"""The best-first loop under A*, uniform cost, greedy and breadth-first search."""

import math
from typing import Any, Final, NamedTuple

from searchkit.engines.containers import Heap, Holds, Nodes, Stack
from searchkit.engines.kernel import DONE, FOUND, PAUSED, Kernel
from searchkit.errors import no_result
from searchkit.problem import Problem
from searchkit.strategies.paths.costs import cheaper, estimate, step_cost


class Order(NamedTuple):
    """What puts one node before another. Ties go to the lower heuristic, then the older node."""

    spent: bool = True
    """The cost so far counts."""
    informed: bool = True
    """The heuristic counts."""
    by_steps: bool = False
    """Every step counts as 1."""


class BestFirst(Kernel):
    """Expands the most promising node, and stops at each goal that it takes from the frontier.

    With `merge`, paths to one state share a node, which is reopened when a cheaper path is found;
    without, every path that repeats no state has its own. With `ties`, `edges` records each step
    that reached a node as cheaply as any before it, and no estimate above `bound` is pursued.
    """

    order: Final[Order]
    merge: Final[bool]
    ties: Final[bool]
    tracks_closest: Final[bool]

    def __init__(
        self, order: Order, weight: float, *, merge: bool, ties: bool = False, closest: bool = False
    ) -> None:
        super().__init__()
        self.order = order
        self.merge = merge
        self.ties = ties
        self.tracks_closest = closest
        self.weight = weight
        self.bound = math.inf
        self.nodes = Nodes()
        self.frontier: Heap[tuple[float, float, int]] = Heap()
        self.parents: Stack[int] = Stack(Holds.RANKS)
        self.arrivals: Stack[Any] = Stack(Holds.ACTIONS)
        """`arrivals[n - 1]` is the action that leads to node n."""
        self.spent: Stack[float] = Stack(Holds.COSTS)
        self.closed: Stack[bool] = Stack(Holds.RANKS)
        self.edges: Stack[tuple[int, int, float]] = Stack(Holds.COSTS)
        """(node, parent, spent), with the action at the same place in `edge_actions`."""
        self.edge_actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.cheapest_step = math.inf
        self.dearest_step = -math.inf
        self.nearest = math.inf
        self.closest = 0
        self.goal = 0
        self.path: Stack[Any] = Stack(Holds.ACTIONS)
        """The way to `goal`; `total[0]` is its cost."""
        self.total: Stack[float] = Stack(Holds.COSTS)
        self.way: Stack[int] = Stack()

    def begin(self, problem: Problem[Any, Any], start: Any) -> None:
        self.nodes.add(problem, start)
        self.parents.append(-1)
        self.spent.append(0)
        self.closed.append(False)
        self.enqueue(problem, 0, start, 0)

    def step(self, problem: Problem[Any, Any], limit: int) -> int:
        frontier, nodes, closed, spent = self.frontier, self.nodes, self.closed, self.spent
        while frontier.items:
            entry = frontier.pop()
            node = entry[2]
            if closed[node]:
                continue
            if self.ties and cheaper(self.bound, entry[0]):
                break
            state = nodes.states[node]
            if problem.is_goal(state):
                closed[node] = True
                self.trace(problem, node)
                return FOUND
            if self.expanded >= limit:
                frontier.push(entry)
                return PAUSED
            self.expanded += 1
            closed[node] = True
            self.expand(problem, node, state, spent[node])
        return DONE

    def expand(self, problem: Problem[Any, Any], parent: int, state: Any, so_far: float) -> None:
        nodes, spent = self.nodes, self.spent
        for action in tuple(problem.actions(state)):
            child = problem.result(state, action)
            if child is None:
                raise no_result(state, action)
            self.generated += 1
            cost = step_cost(problem, state, action)
            if self.order.by_steps:
                self.cheapest_step = min(self.cheapest_step, cost)
                self.dearest_step = max(self.dearest_step, cost)
                cost = 1
            total = so_far + cost
            if self.merge:
                node = nodes.add(problem, child)
            elif problem.acyclic or not self.passes(problem, parent, child):
                node = len(spent)
                nodes.states.append(child)
            else:
                continue
            if self.ties and (node == len(spent) or not cheaper(spent[node], total)):
                self.edges.append((node, parent, total))
                self.edge_actions.append(action)
            if node == len(spent):
                self.parents.append(parent)
                self.arrivals.append(action)
                spent.append(total)
                self.closed.append(False)
            elif total < spent[node] and self.order.spent and cheaper(total, spent[node]):
                nodes.states[node] = child
                self.parents[node] = parent
                self.arrivals[node - 1] = action
                spent[node] = total
                self.closed[node] = False
            else:
                continue
            self.enqueue(problem, node, child, total)

    def enqueue(self, problem: Problem[Any, Any], node: int, state: Any, spent: float) -> None:
        order = self.order
        remaining = estimate(problem, state) if order.informed or self.tracks_closest else 0
        if self.tracks_closest and remaining < self.nearest:
            self.nearest, self.closest = remaining, node
        if not order.informed:
            self.frontier.push((spent, 0, node))
        elif order.spent:
            self.frontier.push((spent + self.weight * remaining, remaining, node))
        else:
            self.frontier.push((remaining, 0, node))

    def passes(self, problem: Problem[Any, Any], node: int, state: Any) -> bool:
        """Whether the way to `node` goes through `state`."""
        while node >= 0 and problem.key(self.nodes.states[node]) != problem.key(state):
            node = self.parents[node]
        return node >= 0

    def trace(self, problem: Problem[Any, Any], node: int) -> None:
        """Fill `path`, and add its cost up afresh: a cheaper way may have opened since."""
        self.goal = node
        self.path.clear()
        self.total.clear()
        self.total.append(0)
        while node > 0:
            self.way.append(node)
            node = self.parents[node]
        while self.way:
            node = self.way.pop()
            action = self.arrivals[node - 1]
            self.path.append(action)
            self.total[0] += problem.cost(self.nodes.states[self.parents[node]], action)

    def actions_to(self, node: int) -> list[Any]:
        """The way to any node, for Python to ask between steps."""
        actions = []
        while node > 0:
            actions.append(self.arrivals[node - 1])
            node = self.parents[node]
        return actions[::-1]
