"""Uniform-cost search from both ends at once."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines import DONE, PAUSED, Heap, Kernel
from searchkit.errors import ProblemError, brief
from searchkit.families import overrides
from searchkit.families.losses import CLOSED, step_cost
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Stop, Verb
from searchkit.strategies.paths.steps import successors
from searchkit.strategies.paths.tree import CheapestPaths, TreeSolver


@dataclass(frozen=True)
class Bidirectional(TreeSolver):
    """Search from the start and from the goals, until the two halves meet at the least cost.

    The problem must define `goal_states` and `predecessors`, and the solution is optimal if they
    are complete. It uses no heuristic. Each half goes about half as deep as `UniformCost` would,
    and every state that is met stays in memory.

    A search raises `StrategyError` if either method is missing, and so do `solutions` and `count`.

    Pohl, "Bi-directional search", 1971.

        >>> from problems.maze import Maze
        >>> from searchkit import Bidirectional, solve
        >>> result = solve(Maze.parse("S#.G/...."), Bidirectional())
        >>> result.cost, result.optimal
        (5, True)
    """

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        if not (overrides(problem, "goal_states") and overrides(problem, "predecessors")):
            return "needs goal_states() and predecessors()"
        if verb != "solve":
            return f"finds one solution, so it cannot do {verb}()"
        return super().objection(problem, verb)

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        kernel = run.begin(BothEnds(run))
        run.incumbent.bound(0)
        try:
            run.advance()
        except Stop:
            run.incumbent.offer(_joined(run, kernel))
            raise
        run.incumbent.claim_optimal()
        if solution := _joined(run, kernel):
            yield solution


class Half(CheapestPaths):
    """The states that one end has reached, each with its cheapest known way to that end."""

    def __init__(self) -> None:
        super().__init__()
        self.frontier: Heap[tuple[float, int]] = Heap()
        self.meeting = -1
        """The node at which the cheapest solution so far crosses to the other half."""

    def add_root(self, problem: Problem, state: Any) -> None:
        if self.nodes.find(problem, state) < 0:
            self.frontier.push((0, self.roots))
            super().add_root(problem, state)

    def relax(self, problem: Problem, state: Any, parent: int, action: Any, cost: float) -> int:
        """The node of `state` if this is the cheapest way to it so far, or else -1."""
        spent = self.spent[parent] + cost
        if (node := self.reach(problem, state, parent, action, spent)) >= 0:
            self.frontier.push((spent, node))
        return node

    def is_open(self) -> bool:
        """Whether a node awaits expansion. Drops the entries that a cheaper way has outdated."""
        while self.frontier.items:
            spent, node = self.frontier.items[0]
            if not self.spent[node] < spent:
                return True
            self.frontier.pop()
        return False


class BothEnds(Kernel):
    """Grows the smaller half, until no way across can beat the best meeting."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.others = run.others
        self.forward = Half()
        self.backward = Half()

    def begin(self, problem: Problem, start: Any) -> None:
        self.forward.add_root(problem, start)
        for other in self.others:
            self.forward.add_root(problem, other)
        for goal in problem.goal_states():
            self.backward.add_root(problem, goal)

    def step(self, problem: Problem) -> int:
        forward, backward = self.forward, self.backward
        while forward.is_open() and backward.is_open():
            if not self.improves(forward.frontier.items[0][0] + backward.frontier.items[0][0]):
                break
            if self.expanded >= self.limit:
                return PAUSED
            if len(forward.spent) <= len(backward.spent):
                self.go_forward(problem, forward.frontier.pop()[1])
            else:
                self.go_backward(problem, backward.frontier.pop()[1])
        return DONE

    def go_forward(self, problem: Problem, parent: int) -> None:
        for action, child, cost in successors(self, problem, self.forward.nodes.states[parent]):
            if (node := self.forward.relax(problem, child, parent, action, cost)) >= 0:
                self.meet(node, self.backward.nodes.find(problem, child))

    def go_backward(self, problem: Problem, later: int) -> None:
        self.expanded += 1
        for state, action in problem.predecessors(self.backward.nodes.states[later]):
            self.generated += 1
            if (cost := step_cost(problem, state, action)) == CLOSED:
                continue
            if (node := self.backward.relax(problem, state, later, action, cost)) >= 0:
                self.meet(self.forward.nodes.find(problem, state), node)

    def meet(self, ahead: int, behind: int) -> None:
        """Note a state's nodes in the two halves, if it is in both and the cheapest crossing."""
        forward, backward = self.forward, self.backward
        if min(ahead, behind) >= 0 and self.improves(forward.spent[ahead] + backward.spent[behind]):
            forward.meeting, backward.meeting = ahead, behind

    def improves(self, cost: float) -> bool:
        return self.forward.meeting < 0 or cost < self.crossing()

    def crossing(self) -> float:
        """The cost of the cheapest solution so far."""
        forward, backward = self.forward, self.backward
        return forward.spent[forward.meeting] + backward.spent[backward.meeting]

    def bounds(self) -> tuple[float, float]:
        floor = self.forward.frontier.items[0][0] + self.backward.frontier.items[0][0]
        return floor, math.inf if self.forward.meeting < 0 else self.crossing()


def _joined(run: Run, kernel: BothEnds) -> Solution | None:
    """The path through the best meeting, replayed because half of it was found backwards."""
    if kernel.forward.meeting < 0:
        return None
    root, first = kernel.forward.way_to(kernel.forward.meeting)
    _, second = kernel.backward.way_to(kernel.backward.meeting)
    solution = run.solution(first + second[::-1], root=root)
    if not run.problem.is_goal(solution.states[-1]):
        raise ProblemError(
            f"predecessors() or goal_states() disagrees with result() and is_goal(), since "
            f"{brief(solution.actions)} ends at no goal: `searchkit check` finds the step"
        )
    return solution
