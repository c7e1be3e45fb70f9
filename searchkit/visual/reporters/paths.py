"""What the kernels that seek a path report: their order, their bounds, and what they leave out."""

import math
from typing import Any

from searchkit.families.family import objective_of
from searchkit.problem import Problem
from searchkit.strategies.paths.anytime_beam import Round
from searchkit.strategies.paths.beam import Layers
from searchkit.strategies.paths.bidirectional import BothEnds
from searchkit.strategies.paths.bounded import Bounded
from searchkit.strategies.paths.breadth_first import Queue
from searchkit.strategies.paths.deepening import StepRound
from searchkit.strategies.paths.depth_first import DepthFirst
from searchkit.strategies.paths.frontier import ByCost, ByEstimate, ByHeuristic
from searchkit.strategies.paths.memoised import Memoised
from searchkit.strategies.paths.ranked import Charting
from searchkit.strategies.paths.shortest import Ties
from searchkit.strategies.paths.tree import TreeSearch
from searchkit.visual.recorder import Node
from searchkit.visual.reporters.reporter import Reporter


class ReportingWalk(Reporter, DepthFirst):
    def begin(self, problem: Problem, start: Any) -> None:
        recorder, bound = self.recorder, math.inf
        recorder.depth_first = True
        if isinstance(self, Bounded):
            recorder.weights, bound = None if isinstance(self, StepRound) else (1, 1), self.bound
        recorder.new_round(_shown(problem, bound))
        super().begin(problem, start)

    def prunes(self, problem: Problem, state: Any, action: Any, child: Any) -> bool:
        if is_pruned := super().prunes(problem, state, action, child):
            self.recorder.note("prune", self.recorder.here)
        return is_pruned

    def counts(self, problem: Problem, goal: Any) -> bool:
        if is_wanted := super().counts(problem, goal):
            self.recorder.reach_goal(self.recorder.here)
        return is_wanted


class ReportingTree(Reporter, TreeSearch):
    def begin(self, problem: Problem, start: Any) -> None:
        self.recorder.drops, self.recorder.weights = True, _weights(self)
        super().begin(problem, start)

    def enqueue(self, problem: Problem, node: int, state: Any, spent: float) -> None:
        super().enqueue(problem, node, state, spent)
        self.took_in(state, spent)

    def took_in(self, state: Any, spent: float) -> None:
        by_cost, _ = self.recorder.weights or (0, 0)
        self.recorder.keep(spent if by_cost else 0)

    def found(self, problem: Problem, node: int) -> int:
        self.recorder.reach_goal(self.recorder.find(self.tree.nodes.states[node]))
        return super().found(problem, node)


class ReportingQueue(ReportingTree, Queue):
    """It watches the tree, to which `EarlyGoal` adds nodes without `enqueue`."""

    def begin(self, problem: Problem, start: Any) -> None:
        def attach_and_keep(parent: int, action: Any, spent: float) -> int:
            self.recorder.keep(0)
            return attach(parent, action, spent)

        attach = self.tree.attach
        vars(self.tree)["attach"] = attach_and_keep
        super().begin(problem, start)


class ReportingBeam(ReportingTree, Layers):
    def begin(self, problem: Problem, start: Any) -> None:
        self.undecided: list[Node] = []
        super().begin(problem, start)

    def offer(self, problem: Problem, child: Any, parent: int, action: Any, cost: float) -> None:
        before = len(self.candidates)
        super().offer(problem, child, parent, action, cost)
        if len(self.candidates) > before:
            self.recorder.here.dropped = False
            self.undecided.append(self.recorder.here)

    def took_in(self, state: Any, spent: float) -> None:
        for node in self.undecided:
            if node.state is state and node.spent == spent and not node.waiting:
                node.waiting, node.rank = True, len(self.tree.spent)
                return

    def select(self, problem: Problem) -> None:
        super().select(problem)
        while self.undecided:
            if not (node := self.undecided.pop(0)).waiting:
                self.recorder.note("prune", node)


class ReportingRound(ReportingTree, Round):
    def begin(self, problem: Problem, start: Any) -> None:
        self.shown: list[Node] = []
        """For each node of the tree, that of the trace."""
        self.recorder.new_round(_shown(problem, self.bound))
        super().begin(problem, start)

    def plant(self, problem: Problem, start: Any) -> None:
        self.recorder.here = self.recorder.find(start)
        super().plant(problem, start)

    def took_in(self, state: Any, spent: float) -> None:
        # The nodes of one state are taken by depth, and within a depth by their loss.
        self.recorder.keep(self.depth + math.atan(spent) / math.pi)
        self.shown.append(self.recorder.here)

    def drop(self, node: int, outlook: float) -> None:
        super().drop(node, outlook)
        self.shown[node].waiting = False
        self.recorder.note("prune", self.shown[node])

    def found(self, problem: Problem, node: int) -> int:
        self.recorder.note("goal", self.shown[node])
        return Round.found(self, problem, node)


class ReportingMemo(Reporter, Memoised):
    def begin(self, problem: Problem, start: Any) -> None:
        self.recorder.depth_first = True
        super().begin(problem, start)

    def number(self, problem: Problem, state: Any) -> int:
        known, here = len(self.marks), self.recorder.here
        if (node := super().number(problem, state)) < known:
            here.dropped, here.waiting = True, False
        elif problem.is_goal(state):
            self.recorder.reach_goal(self.recorder.find(state))
        return node


class ReportingBothEnds(Reporter, BothEnds):
    def begin(self, problem: Problem, start: Any) -> None:
        self.recorder.drops, self.recorder.weights = True, (1, 0)
        super().begin(problem, start)

    def meet(self, ahead: int, behind: int) -> None:
        self.recorder.keep(self.recorder.here.spent)
        super().meet(ahead, behind)


def _shown(problem: Problem, bound: float) -> float | None:
    """A kernel's bound on the loss, as a cost or a reward."""
    return None if bound == math.inf else objective_of(problem).signed(bound)


def _weights(kernel: TreeSearch) -> tuple[float, float] | None:
    match kernel:
        case ByCost() | Ties(informed=False) | Charting(informed=False):
            return 1, 0
        case ByHeuristic():
            return 0, 1
        case ByEstimate(weight=weight):
            return 1, weight
        case Layers() | Round():
            return 1, 1
    return None


REPORTERS = {
    DepthFirst: ReportingWalk,
    TreeSearch: ReportingTree,
    Queue: ReportingQueue,
    Layers: ReportingBeam,
    Round: ReportingRound,
    Memoised: ReportingMemo,
    BothEnds: ReportingBothEnds,
}
