"""Search trees, which differ in the paths that they keep, and the kernel that grows one."""

import math
from collections.abc import Iterator
from typing import Any, Final

from searchkit.engines import FOUND, Groups, Holds, Kernel, Nodes, Stack
from searchkit.engines.kernel import Workspace
from searchkit.errors import bad_heuristic
from searchkit.families.dominance import Dominance
from searchkit.families.losses import has_prices
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Solver, Stop
from searchkit.strategies.paths.found_path import FoundPath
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
        self.closed: Stack[bool] = Stack(Holds.RANKS)
        """For a search that may meet a node twice on its frontier: whether to pass it over."""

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

    def way_to(self, node: int) -> tuple[int, list[Any]]:
        """The root of `node` and the actions from there, for Python to ask between steps."""
        actions = []
        while node >= self.roots:
            actions.append(self.arrivals[node - self.roots])
            node = self.parents[node]
        return node, actions[::-1]


class FirstPaths(SearchTree):
    """Keeps the first path to each state."""

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        is_new = self.nodes.add(problem, state) == len(self.spent)
        return self.attach(parent, action, spent) if is_new else -1

    def rejects(self, problem: Problem, state: Any, parent: int) -> bool:
        return self.nodes.find(problem, state) >= 0


class CheapestPaths(SearchTree):
    """Keeps the cheapest path so far to each state."""

    keeps_ties: Final[bool]

    def __init__(self, keeps_ties: bool = False) -> None:
        super().__init__()
        self.keeps_ties = keeps_ties
        self.ties: Stack[tuple[int, int]] = Stack(Holds.RANKS)
        """A node, and another parent from which it was reached as cheaply as the best by then."""

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        node = self.nodes.add(problem, state)
        if node == len(self.spent):
            return self.attach(parent, action, spent)
        if not (spent < self.spent[node] and cheaper(spent, self.spent[node])):
            if self.keeps_ties and not cheaper(self.spent[node], spent):
                self.ties.append((node, parent))
            return -1
        self.nodes.states[node] = state
        self.parents[node] = parent
        self.arrivals[node - self.roots] = action
        self.spent[node] = spent
        return node


class UndominatedPaths(SearchTree):
    """Keeps a path unless one that is no worse leads to the same state, or to one that dominates.

    The nodes of a group that are still worth comparing with form a chain, from its first node on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.nodes = Groups()
        self.chain: Stack[int] = Stack(Holds.RANKS)

    def add_root(self, problem: Problem, state: Any) -> None:
        self.join(self.nodes.add(problem, state), state)
        self.parents.append(-1)
        self.spent.append(0)
        self.roots += 1

    def reach(self, problem: Problem, state: Any, parent: int, action: Any, spent: float) -> int:
        first = self.nodes.add(problem, state)
        if first < len(self.spent) and not self.prevails(problem, state, spent, first):
            return -1
        self.join(first, state)
        return self.attach(parent, action, spent)

    def prevails(self, problem: Problem, state: Any, spent: float, first: int) -> bool:
        """Whether no node of the group makes this path needless. Closes those that it does."""
        earlier = rival = first
        is_strict = isinstance(problem, Dominance) and not problem.dominates(state, state)
        while rival >= 0:
            other, its = self.nodes.states[rival], self.spent[rival]
            is_same = is_strict and problem.key(other) == problem.key(state)
            if not cheaper(spent, its) and (is_same or _dominates(problem, other, state)):
                return False
            if not cheaper(its, spent) and (is_same or _dominates(problem, state, other)):
                self.closed[rival], self.chain[earlier] = True, self.chain[rival]
            else:
                earlier = rival
            rival = self.chain[rival]
        return True

    def join(self, first: int, state: Any) -> None:
        if first == len(self.chain):
            self.chain.append(-1)
        else:
            self.nodes.states.append(state)
            self.chain.append(self.chain[first])
            self.chain[first] = len(self.chain) - 1


def _dominates(problem: Problem, a: Any, b: Any) -> bool:
    """Without `Dominance`, the states of a group have one key."""
    return problem.dominates(a, b) if isinstance(problem, Dominance) else True


class TreeSearch(Kernel):
    """Grows a tree from the starts, and stops at each goal. A subclass says in which order."""

    tracks_closest: Final[bool]
    shows_states = False
    runs_unattended = True

    def __init__(self, run: Run, one_solution: type[SearchTree]) -> None:
        """A tree that merges the paths to a state will do only where one solution is wanted."""
        super().__init__()
        self.tree = one_solution() if run.verb == "solve" else SearchTree()
        self.others = run.others
        self.tracks_closest = wants_closest(run)
        self.nearest = math.inf
        self.closest = 0
        self.goal = 0
        self.root = 0
        self.path = FoundPath(has_prices(run.problem))
        """The way from `root` to `goal`."""
        self.way: Stack[int] = Stack()

    def begin(self, problem: Problem, start: Any) -> None:
        self.plant(problem, start)
        for other in self.others:
            self.plant(problem, other)

    def plant(self, problem: Problem, start: Any) -> None:
        self.tree.add_root(problem, start)
        self.enqueue(problem, self.tree.roots - 1, start, 0)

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
        tree, path = self.tree, self.path
        self.goal = node
        while node >= tree.roots:
            self.way.append(node)
            node = tree.parents[node]
        self.root = node
        path.clear()
        path.states.append(tree.nodes.states[node])
        while self.way:
            node = self.way.pop()
            path.actions.append(tree.arrivals[node - tree.roots])
            path.states.append(tree.nodes.states[node])
        path.add_up(problem)
        return FOUND

    def solution(self, run: Run) -> Solution:
        """The one that was just found. This is Python's side, as is all that follows."""
        return self.path.solution(run, self.root)

    def solutions(self, run: Run) -> Iterator[Solution]:
        """What this kernel finds, once `run` has begun it."""
        try:
            while run.advance():
                yield self.solution(run)
        except Stop:
            self.report_closest(run)
            raise
        self.report_closest(run)

    def report_closest(self, run: Run) -> None:
        if self.tracks_closest and self.nearest < run.incumbent.nearest:
            root, actions = self.tree.way_to(self.closest)
            run.incumbent.offer_closest(run.solution(actions, root=root), self.nearest)


class TreeSolver(Solver):
    """A strategy that grows one tree, which may as well have several roots."""

    def takes_starts(self, problem: Problem) -> bool:
        return True
