"""Dijkstra's algorithm with no goal, one whole distance at a time."""

from typing import Any, Final

from searchkit.engines import DONE, PAUSED, Heap, Holds, Kernel, Stack
from searchkit.problem import Problem


class Sweep(Kernel):
    """Expands all that can be reached, nearest first. A subclass has the table and the steps.

    What waits is an item: a state, or its number. Those at `distance` are in `now`, and those at
    the one distance `coming` in `soon`. So the heap is needed only where steps differ in cost.
    """

    priced: Final[bool]

    def __init__(self, items: Holds, priced: bool) -> None:
        super().__init__()
        self.priced = priced
        self.distance: Any = -1
        self.coming: Any = 0
        self.now: Stack[Any] = Stack(items)
        self.soon: Stack[Any] = Stack(items)
        self.later: Heap[tuple[float, int]] = Heap()
        """A distance, and the place of its item in `parked`."""
        self.parked: Stack[Any] = Stack(items)
        self.vacant: Stack[int] = Stack(Holds.RANKS)

    def expand(self, problem: Problem, item: Any) -> None:
        """Enter each neighbour that is nearer this way into the table, and `schedule` it."""
        raise NotImplementedError

    def least_so_far(self, problem: Problem, item: Any) -> float:
        """What the table has for `item`."""
        raise NotImplementedError

    def step(self, problem: Problem) -> int:
        while self.now or self.move_on(problem):
            if self.expanded >= self.limit:
                return PAUSED
            self.expanded += 1
            self.expand(problem, self.now.pop())
        return DONE

    def schedule(self, item: Any, distance: float) -> None:
        if self.priced and distance == self.distance:
            self.now.append(item)
        elif not self.priced or not self.soon or distance == self.coming:
            self.coming = distance
            self.soon.append(item)
        elif self.vacant:
            self.parked[self.vacant[-1]] = item
            self.later.push((distance, self.vacant.pop()))
        else:
            self.later.push((distance, len(self.parked)))
            self.parked.append(item)

    def move_on(self, problem: Problem) -> bool:
        """Fill `now` with the nearest items, and say whether there are any."""
        while not self.now:
            if self.priced and self.later.items and self.is_later_first():
                self.distance, place = self.later.pop()
                self.vacant.append(place)
                self.admit(problem, self.parked[place])
            elif self.soon:
                self.distance = self.coming
                while self.soon:
                    self.admit(problem, self.soon.pop())
            else:
                return False
        return True

    def is_later_first(self) -> bool:
        return not self.soon or self.later.items[0][0] < self.coming

    def admit(self, problem: Problem, item: Any) -> None:
        """Unless a shorter way to it was found while it waited."""
        if not self.priced or self.least_so_far(problem, item) == self.distance:
            self.now.append(item)
