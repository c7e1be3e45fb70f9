"""The depth-first walk under a bound, on which IDA* and branch and bound are built."""

from typing import Any

from searchkit.engines import Holds, Stack
from searchkit.families.losses import CLOSED, least_loss, step_loss
from searchkit.problem import Problem
from searchkit.strategies.paths.depth_first import DepthFirst, Walk


class Bounded(DepthFirst):
    """Leaves out each path whose loss so far, plus a guess at the rest, is one that it `cuts`."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk, bounded=True)
        self.bound = walk.bound
        self.spent: Stack[float] = Stack(Holds.COSTS)
        """The cost of the path up to each depth, as far as the last child that was not cut."""

    def begin(self, problem: Problem, start: Any) -> None:
        super().begin(problem, start)
        self.spent.append(0)
        for depth in range(len(self.states) - 1):
            price = self.price(problem, self.states[depth], self.taken(depth))
            self.spent.append(self.spent[depth] + price)

    def prunes(self, problem: Problem, state: Any, action: Any, child: Any) -> bool:
        depth = len(self.frames)
        if depth and not problem.acyclic and problem.key(child) == problem.key(self.states[-2]):
            return True  # The commonest cycle is worth catching before the heuristic.
        if (price := self.price(problem, state, action)) == CLOSED:
            return True
        spent, remaining = self.spent[depth] + price, self.guess(problem, child)
        if self.cuts(self.outlook(spent, remaining)):
            return True
        del self.spent[depth + 1 :]
        self.spent.append(spent)
        if self.tracks_closest:
            self.approach(action, remaining)
        return False

    def cuts(self, outlook: float) -> bool:
        raise NotImplementedError

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        return step_loss(problem, state, action)

    def guess(self, problem: Problem, state: Any) -> float:
        return least_loss(problem, state)

    def outlook(self, spent: float, remaining: float) -> float:
        return spent + remaining
