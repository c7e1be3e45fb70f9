"""Beam search: breadth-first, but only the most promising states of each depth go on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines import DONE, Heap, Holds, Stack
from searchkit.families.losses import estimate
from searchkit.problem import Problem
from searchkit.results import Reason, Solution
from searchkit.run import Run, Stop, require_whole
from searchkit.strategies.paths.breadth_first import Queue
from searchkit.strategies.paths.tree import TreeSolver


@dataclass(frozen=True)
class Beam(TreeSolver):
    """Go one step deeper at a time, and keep the `width` states of least cost plus heuristic.

    It is quick on spaces that are too large for A*, and promises nothing: the solution is not
    `optimal`, and if it finds none after dropping a state it ends `STOPPED`. It holds `width`
    states for each step of depth.

    Lowerre, "The HARPY speech recognition system", 1976.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import Beam, solve
        >>> solve(SlidingPuzzle.parse("867/254/301"), Beam(width=50)).status
        <Status.SOLVED: 'solved'>

    Attributes:
        width: How many states to keep at each depth.
    """

    width: int = 100

    def __post_init__(self) -> None:
        require_whole("width", self.width, least=1)

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        kernel = run.begin(Layers(run, min(self.width, 2**62)))
        yield from kernel.solutions(run)
        if kernel.cut:
            raise Stop(Reason.INCOMPLETE)


class Layers(Queue):
    """Breadth-first search in which a child is only a candidate until its layer is whole."""

    def __init__(self, run: Run, width: int) -> None:
        super().__init__(run)
        self.width = width
        self.cut = False
        self.ranking: Heap[tuple[int, float, int]] = Heap()
        """The candidates by number: goals first, then by promise, then by age."""
        self.candidates: Stack[Any] = Stack(Holds.STATES)
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.origins: Stack[tuple[int, float]] = Stack(Holds.COSTS)
        """For each, its parent and the cost of its path."""

    def step(self, problem: Problem) -> int:
        while (outcome := super().step(problem)) == DONE and self.candidates:
            self.select(problem)
        return outcome

    def offer(self, problem: Problem, child: Any, parent: int, action: Any, cost: float) -> None:
        if not self.tree.rejects(problem, child, parent):
            spent = self.tree.spent[parent] + cost
            outlook = spent + estimate(problem, child)
            self.ranking.push((0 if problem.is_goal(child) else 1, outlook, len(self.candidates)))
            self.candidates.append(child)
            self.actions.append(action)
            self.origins.append((parent, spent))

    def select(self, problem: Problem) -> None:
        """Make nodes of the `width` best candidates, and drop the rest."""
        tree, room = self.tree, self.width
        while self.ranking.items and (room or not self.cut):
            number = self.ranking.pop()[2]
            state, (parent, spent) = self.candidates[number], self.origins[number]
            if not room:
                self.cut = not tree.rejects(problem, state, parent)
            elif (node := tree.reach(problem, state, parent, self.actions[number], spent)) >= 0:
                self.enqueue(problem, node, state, spent)
                room -= 1
        self.ranking.items.clear()
        self.candidates.clear()
        self.actions.clear()
        self.origins.clear()
