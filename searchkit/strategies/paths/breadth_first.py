"""Breadth-first search. Nodes are numbered as they arrive, so the tree is its own queue."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines import DONE, PAUSED
from searchkit.errors import no_result
from searchkit.families import overrides
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.steps import successors
from searchkit.strategies.paths.tree import FirstPaths, TreeSearch, TreeSolver


@dataclass(frozen=True)
class BreadthFirst(TreeSolver):
    """Expand states in order of the number of steps to them.

    The solution has the fewest steps, and is `optimal` where all steps cost the same. Every state
    that is met stays in memory. If the problem has no `cost`, `solve` ends as soon as it generates
    a goal.

    Moore, "The shortest path through a maze", 1959.

        >>> from problems.graph import Graph
        >>> from searchkit import BreadthFirst, solve
        >>> roads = Graph({"A": {"B": 1, "C": 9}, "B": {"C": 1}}, "A", "C")
        >>> result = solve(roads, BreadthFirst())
        >>> result.solution.states, result.optimal
        (('A', 'C'), False)
    """

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        early = run.verb == "solve" and not overrides(run.problem, "cost")
        kernel = run.begin(EarlyGoal(run) if early else Queue(run))
        for solution in kernel.solutions(run):
            run.incumbent.claim_optimal(early or kernel.cheapest_step == kernel.dearest_step)
            yield solution


class Queue(TreeSearch):
    """Expands nodes first in, first out. Those from `front` on are waiting."""

    def __init__(self, run: Run) -> None:
        super().__init__(run, FirstPaths)
        self.front = 0
        self.cheapest_step = math.inf
        self.dearest_step = -math.inf

    def step(self, problem: Problem) -> int:
        states = self.tree.nodes.states
        while self.front < len(states):
            node, state = self.front, states[self.front]
            if self.expanded != self.tested_at and problem.is_goal(state):
                self.front += 1
                return self.found(problem, node)
            if self.expanded >= self.limit:
                self.tested_at = self.expanded
                return PAUSED
            self.front += 1
            for action, child, cost in successors(self, problem, state):
                self.offer(problem, child, node, action, cost)
        return DONE

    def offer(self, problem: Problem, child: Any, parent: int, action: Any, cost: float) -> None:
        self.cheapest_step = min(self.cheapest_step, cost)
        self.dearest_step = max(self.dearest_step, cost)
        if (node := self.tree.reach(problem, child, parent, action, 0)) >= 0:
            self.enqueue(problem, node, child, 0)


class EarlyGoal(Queue):
    """Tests for the goal as it generates. With equal costs no later path can be cheaper."""

    def step(self, problem: Problem) -> int:
        tree, states = self.tree, self.tree.nodes.states
        while self.front < len(states):
            if self.expanded >= self.limit:
                return PAUSED
            parent, state = self.front, states[self.front]
            self.front += 1
            self.expanded += 1
            for action in tuple(problem.actions(state)):
                child = problem.result(state, action)
                if child is None:
                    raise no_result(state, action)
                self.generated += 1
                if tree.nodes.add(problem, child) == len(tree.spent):
                    node = tree.attach(parent, action, 0)
                    if problem.is_goal(child):
                        return self.found(problem, node)
                    if self.tracks_closest:
                        self.assess(problem, node, child)
        return DONE
