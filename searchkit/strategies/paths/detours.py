"""The paths of a graph that repeat no node, cheapest first, given the least cost to each node.

It is Yen's algorithm run backwards from the goals. The paths that are left fall into groups by how
they end. A group's cheapest is sought only when its turn may have come, and the known costs lead
that search straight to a start, unless the group's own ending is in the way.

Yen, "Finding the k shortest loopless paths in a network", 1971; Al Zoobi, Coudert and Nisse,
"Finding the k shortest simple paths: time and space trade-offs", 2023.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Final, NamedTuple

OUTSIDE: Final = -1
"""The node from which one step leads to each start."""

_CHECK_EVERY = 256


class Step(NamedTuple):
    """A step into a node. Its `detour` is how much more it costs than the best way there."""

    detour: float
    number: int
    source: int


class Ending(NamedTuple):
    """The steps from `node` to a goal. No path that ends so costs less than `cost`."""

    cost: float
    node: int
    step: int
    rest: "Ending | None"

    def onward(self) -> Iterator["Ending"]:
        """This one, and each shorter one."""
        ending: Ending | None = self
        while ending:
            yield ending
            ending = ending.rest

    def after(self, step: Step) -> "Ending":
        return Ending(self.cost + step.detour, step.source, step.number, self)


class Detours:
    """`steps_into` gives the least detour first. `check` is called often, and may raise."""

    def __init__(self, steps_into: Callable[[int], Sequence[Step]], check: Callable[[], None]):
        self._steps_into, self._check = steps_into, check
        self.links = 0
        """How many endings it has kept."""
        self._groups: list[tuple[float, bool, int, Ending, Ending | None]] = []
        """Each group's cost, its ending, and its cheapest path if that is known."""

    def paths(self, goals: Sequence[tuple[float, int]], most: float) -> Iterator[tuple[int, ...]]:
        """Those that cost `most` or less, each as the numbers of its steps from `OUTSIDE`."""
        for cost, goal in goals:
            self._wait(Ending(cost, goal, -1, None), None, most)
        while self._groups:
            self._check()
            *_, ending, path = heappop(self._groups)
            if path:
                yield tuple(part.step for part in path.onward())[:-1]
                self._split(ending, path, most)
            elif path := self._cheapest(ending, most):
                self._wait(ending, path, most)

    def _wait(self, ending: Ending, path: Ending | None, most: float) -> None:
        if (cost := (path or ending).cost) <= most:
            self.links += 1
            heappush(self._groups, (cost, path is None, self.links, ending, path))

    def _cheapest(self, ending: Ending, most: float) -> Ending | None:
        """The cheapest path with that ending. Of equal ways it tries the latest first."""
        taken = {part.node for part in ending.onward()} - {ending.node}
        frontier, order = [(ending.cost, 0, ending)], count(-1, -1)
        while frontier:
            *_, path = heappop(frontier)
            if path.node == OUTSIDE:
                return path
            if path.node in taken:
                continue
            taken.add(path.node)
            if len(taken) % _CHECK_EVERY == 0:
                self._check()
            for step in reversed(self._steps_into(path.node)):
                if step.source not in taken and (cost := path.cost + step.detour) <= most:
                    heappush(frontier, (cost, next(order), path.after(step)))
        return None

    def _split(self, ending: Ending, path: Ending, most: float) -> None:
        """The rest of the group of `ending`, by the last step in which each differs from `path`."""
        parts = list(path.onward())
        later = {part.node for part in parts}
        for used, part in pairwise(parts):
            if used is ending:
                break
            later.remove(used.node)
            self.links += 1
            for step in self._steps_into(part.node):
                is_used = (step.number, step.source) == (used.step, used.node)
                if not is_used and step.source not in later:
                    self._wait(part.after(step), None, most)
