"""Beam search made complete: ever wider beams, each cut by the best solution so far."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from searchkit.engines import DONE, PAUSED, Heap
from searchkit.errors import false_acyclic
from searchkit.families.losses import ends_anywhere, least_loss, may_merge_paths
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run, Verb
from searchkit.strategies.paths.steps import successors
from searchkit.strategies.paths.tree import SearchTree, TreeSearch, TreeSolver, UndominatedPaths

_DEPTH_A_WIDTH = 1000
"""A beam goes so many times as deep as it is wide, or else an endless branch could keep it."""


@dataclass(frozen=True)
class AnytimeBeam(TreeSolver):
    """Beams of width 1, 2, 4 and so on: a solution soon, better ones later, and a proof in the end.

    Each beam search leaves out the states that cannot beat the best solution so far. When a beam is
    wide enough to drop nothing else, that solution is optimal, provided that the heuristic is never
    too high, or in a `RewardProblem` that `bound` is never too low. At a limit it gives the best
    solution so far, and `result.bound`.

    It uses `Dominance`, and holds every state that the present beam has met. `solutions` and
    `count` raise `StrategyError`.

    Zhang, "Complete anytime beam search", 1998; Kuroiwa and Beck, "Solving domain-independent
    dynamic programming problems with anytime heuristic search", 2023.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import AnytimeBeam, solve
        >>> result = solve(SlidingPuzzle.parse("867/254/301"), AnytimeBeam(), node_limit=2000)
        >>> result.status, result.bound <= 31 <= result.cost
        (<Status.STOPPED: 'stopped'>, True)
    """

    trusts_heuristic = True
    estimates_goals = False

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return None if verb == "solve" else f"finds one solution, so it cannot do {verb}()"

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        # Not the incumbent's, which outlasts a change of engine: both are to do the same work.
        best: Solution | None = None
        width, ceiling = 1, math.inf
        floor = min(least_loss(run.unwatched, start) for start in run.starts)
        while True:
            run.incumbent.bound(floor)
            kernel = run.begin(Round(run, width, ceiling))
            for best in kernel.solutions(run):
                if run.problem.acyclic:
                    _refuse_cycle(run.unwatched, best)
                run.incumbent.offer(best)
            ceiling = kernel.bound
            if kernel.least_cut >= ceiling:
                break
            floor = max(floor, kernel.least_cut)
            width *= 2
        run.incumbent.claim_optimal()
        if best is not None:
            yield best


class Round(TreeSearch):
    """One beam. It expands the `width` most promising nodes of a depth, and then goes deeper.

    It stops at each solution that loses less than `bound`, and lowers `bound` to that.
    """

    ends_anywhere: Final[bool]

    def __init__(self, run: Run, width: int, bound: float) -> None:
        super().__init__(run, UndominatedPaths if may_merge_paths(run.problem) else SearchTree)
        self.ends_anywhere = ends_anywhere(run.unwatched)
        self.frontier: Heap[tuple[int, float, float, int]] = Heap()
        """The depth, the least loss of a solution through the node, a tie-break, and the node."""
        self.width, self.bound = width, bound
        self.depth, self.room = -1, 0
        self.least_cut = math.inf
        """The least loss of any solution that it has left out for lack of room."""
        self.has_improved = False

    def step(self, problem: Problem) -> int:
        frontier, tree = self.frontier, self.tree
        while frontier.items and not self.has_improved:
            entry = frontier.pop()
            depth, outlook, _, parent = entry
            if depth > self.depth:
                self.depth = depth
                self.room = self.width if depth < _DEPTH_A_WIDTH * self.width else 0
            if tree.closed[parent] or outlook >= self.bound or not self.room:
                self.drop(parent, outlook)
                continue
            if self.expanded >= self.limit:
                frontier.push(entry)
                return PAUSED
            self.room -= 1
            for action, child, price in successors(self, problem, tree.nodes.states[parent]):
                spent = tree.spent[parent] + price
                if (node := tree.reach(problem, child, parent, action, spent)) >= 0:
                    self.enqueue(problem, node, child, spent)
        if not self.has_improved:
            return DONE
        self.has_improved = False
        return self.found(problem, self.goal)

    def drop(self, node: int, outlook: float) -> None:
        if not self.tree.closed[node]:
            self.least_cut = min(self.least_cut, outlook)

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        self.tree.closed.append(False)
        is_goal = problem.is_goal(state)
        if (is_goal or self.ends_anywhere) and spent < self.bound:
            self.bound, self.goal, self.has_improved = spent, node, True
        if not is_goal:
            remaining = self.guess(problem, node, state)
            tie_break = spent if remaining == -math.inf else remaining
            self.frontier.push((self.depth + 1, spent + remaining, tie_break, node))

    def guess(self, problem: Problem, node: int, state: Any) -> float:
        if self.tracks_closest:
            return self.assess(problem, node, state)
        return least_loss(problem, state)


def _refuse_cycle(problem: Problem, solution: Solution) -> None:
    """A cycle that gains would give better solutions without end."""
    places: dict[object, int] = {}
    for place, state in enumerate(solution.states):
        if (first := places.setdefault(problem.key(state), place)) < place:
            raise false_acyclic(solution.states[first : place + 1])
