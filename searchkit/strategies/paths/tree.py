"""Search trees, which differ in the paths that they keep, and the kernel that grows one."""

import math
from collections.abc import Iterator
from typing import Any, Final

from searchkit.engines import FOUND, Holds, Kernel, Nodes, Stack
from searchkit.engines.kernel import Workspace
from searchkit.errors import bad_heuristic
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Stop
from searchkit.strategies.paths.steps import cheaper, wants_closest


class SearchTree(Workspace):
    """Keeps every path that repeats no state. Nodes are numbered in order of arrival."""

    def __init__(self) -> None:
        self.nodes = Nodes()
        self.roots = 0
        self.parents: Stack[int] = Stack(Holds.RANKS)
        self.arrivals: Stack[Any] = Stack(Holds.ACTIONS)
        """`arrivals[n - roots]` is the action between node n and its parent."""
        self.spent: Stack[float] = Stack(Holds.COSTS)

    def add_root(self, problem: Problem, state: Any) -> None:
        if self.nodes.add(problem, state) == self.roots:
            self.parents.append(-1)
            self.spent.append(0)
            self.roots += 1

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        """Take note of a path. Return the node that it ends at if it is kept, and else -1."""
        if self.rejects(problem, state, parent):
            return -1
        self.nodes.states.append(state)
        return self.attach(parent, action, spent)

    def rejects(self, problem: Problem, state: Any, parent: int) -> bool:
        """Whether a path to `state` through `parent` is of no use, whatever it costs."""
        node = -1 if problem.acyclic else parent
        while node >= 0 and problem.key(self.nodes.states[node]) != problem.key(state):
            node = self.parents[node]
        return node >= 0

    def attach(self, parent: int, action: Any, spent: float) -> int:
        self.parents.append(parent)
        self.arrivals.append(action)
        self.spent.append(spent)
        return len(self.spent) - 1

    def actions_above(self, node: int) -> list[Any]:
        """The actions from `node` back to its root, for Python to ask between steps."""
        actions = []
        while node >= self.roots:
            actions.append(self.arrivals[node - self.roots])
            node = self.parents[node]
        return actions


class FirstPaths(SearchTree):
    """Keeps the first path to each state."""

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        is_new = self.nodes.add(problem, state) == len(self.spent)
        return self.attach(parent, action, spent) if is_new else -1

    def rejects(self, problem: Problem, state: Any, parent: int) -> bool:
        return self.nodes.find(problem, state) >= 0


class CheapestPaths(SearchTree):
    """Keeps the cheapest path so far to each state."""

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        node = self.nodes.add(problem, state)
        if node == len(self.spent):
            return self.attach(parent, action, spent)
        if not (spent < self.spent[node] and cheaper(spent, self.spent[node])):
            return -1
        self.nodes.states[node] = state
        self.parents[node] = parent
        self.arrivals[node - self.roots] = action
        self.spent[node] = spent
        return node


class TreeSearch(Kernel):
    """Grows a tree from the start, and stops at each goal. A subclass says in which order."""

    tracks_closest: Final[bool]

    def __init__(self, run: Run, one_solution: type[SearchTree]) -> None:
        """A tree that merges the paths to a state will do only where one solution is wanted."""
        super().__init__()
        self.tree = one_solution() if run.verb == "solve" else SearchTree()
        self.tracks_closest = wants_closest(run)
        self.nearest = math.inf
        self.closest = 0
        self.goal = 0
        self.path: Stack[Any] = Stack(Holds.ACTIONS)
        """The way to `goal`; `total[0]` is its cost."""
        self.total: Stack[float] = Stack(Holds.COSTS)
        self.way: Stack[int] = Stack()

    def begin(self, problem: Problem, start: Any) -> None:
        self.tree.add_root(problem, start)
        self.enqueue(problem, 0, start, 0)

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        """Take in a node that awaits expansion."""
        if self.tracks_closest:
            self.assess(problem, node, state)

    def assess(self, problem: Problem, node: int, state: Any) -> float:
        """The heuristic of a node. The one that comes nearest to a goal is noted."""
        remaining = problem.heuristic(state)
        if not remaining >= 0:
            raise bad_heuristic(state, remaining)
        if remaining < self.nearest:
            self.nearest, self.closest = remaining, node
        return remaining

    def found(self, problem: Problem, node: int) -> int:
        """Fill `path`, and add its cost up afresh: a cheaper way may have opened since."""
        tree = self.tree
        self.goal = node
        self.path.clear()
        self.total.clear()
        self.total.append(0)
        while node > 0:
            self.way.append(node)
            node = tree.parents[node]
        while self.way:
            node = self.way.pop()
            action = tree.arrivals[node - 1]
            self.path.append(action)
            self.total[0] += problem.cost(tree.nodes.states[tree.parents[node]], action)
        return FOUND

    def solutions(self, run: Run) -> Iterator[Solution]:
        """What this kernel finds, once `run` has begun it. This is Python's side."""
        try:
            while run.advance():
                yield run.solution(self.path.copy(), self.total[0])
        except Stop:
            self.report_closest(run)
            raise
        self.report_closest(run)

    def report_closest(self, run: Run) -> None:
        if self.tracks_closest and self.nearest < run.nearest:
            run.nearest = self.nearest
            run.closest = run.solution(self.tree.actions_above(self.closest)[::-1])
