"""Beam search: breadth-first, but only the most promising states of each depth go on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines.containers import Heap, Holds, Stack
from searchkit.engines.kernel import DONE, FOUND, PAUSED
from searchkit.errors import no_result
from searchkit.problem import Problem, overrides
from searchkit.results import Reason, Solution
from searchkit.run.driver import Run, Stop
from searchkit.run.options import require_whole
from searchkit.strategies.paths.costs import estimate, step_cost
from searchkit.strategies.paths.frontier import BestFirst, Order
from searchkit.strategy import Strategy


@dataclass(frozen=True)
class Beam(Strategy):
    """Go one step deeper at a time, and keep the `width` states of least cost plus heuristic.

    It is quick on spaces that are too large for A*, and promises nothing: the solution is not
    `optimal`, and if it finds none after dropping a state it ends `STOPPED`. It holds `width`
    states for each step of depth.

    Lowerre, "The HARPY speech recognition system", 1976.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> solve(SlidingPuzzle.parse("867/254/301"), Beam(width=50)).status
        <Status.SOLVED: 'solved'>

    Attributes:
        width: How many states to keep at each depth.
    """

    width: int = 100

    def __post_init__(self) -> None:
        require_whole("width", self.width, least=1)

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        one = run.verb == "solve"
        closest = one and overrides(run.problem, "heuristic")
        kernel = run.begin(Layers(min(self.width, 2**62), merge=one, closest=closest))
        try:
            while run.advance():
                yield run.solution(kernel.path.copy(), kernel.total[0])
            if kernel.cut:
                raise Stop(Reason.INCOMPLETE)
        except Stop:
            _keep_closest(run, kernel)
            raise
        _keep_closest(run, kernel)


def _keep_closest(run: Run, kernel: BestFirst) -> None:
    if kernel.nearest < run.nearest:
        run.nearest, run.closest = kernel.nearest, run.solution(kernel.actions_to(kernel.closest))


class Layers(BestFirst):
    """Grows the same tree as `BestFirst`, but a child is only an offer until its turn comes.

    `offers` is in order of depth, then goals first, then promise, then age. An offer waits in a
    slot that is used again afterwards, so a state that is dropped leaves nothing behind.
    """

    def __init__(self, width: int, *, merge: bool, closest: bool) -> None:
        super().__init__(Order(), 1, merge=merge, closest=closest)
        self.width = width
        self.depth = 0
        self.kept = 0
        """How many states of `depth` have become nodes."""
        self.following = 0
        """The first node that is not yet expanded."""
        self.cut = False
        self.offers: Heap[tuple[int, int, float, int, int]] = Heap()
        self.slot_states: Stack[Any] = Stack(Holds.STATES)
        self.slot_actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.slot_origins: Stack[tuple[int, float]] = Stack(Holds.COSTS)
        """(parent, spent)."""
        self.free_slots: Stack[int] = Stack()

    def step(self, problem: Problem[Any, Any], limit: int) -> int:
        while self.following < len(self.spent) or self.offers.items:
            node = self.following
            if node == len(self.spent):
                self.consider(problem)
            elif problem.is_goal(self.nodes.states[node]):
                self.following += 1
                self.trace(problem, node)
                return FOUND
            elif self.expanded >= limit:
                return PAUSED
            else:
                self.following += 1
                self.expanded += 1
                self.expand(problem, node, self.nodes.states[node], self.spent[node])
        return DONE

    def expand(self, problem: Problem[Any, Any], parent: int, state: Any, so_far: float) -> None:
        for action in tuple(problem.actions(state)):
            child = problem.result(state, action)
            if child is None:
                raise no_result(state, action)
            self.generated += 1
            spent = so_far + step_cost(problem, state, action)
            if self.merge:
                if self.nodes.find(problem, child) >= 0:
                    continue
            elif not problem.acyclic and self.passes(problem, parent, child):
                continue
            slot = self.park(child, action, parent, spent)
            outlook = spent + estimate(problem, child)
            rank = 0 if problem.is_goal(child) else 1
            self.offers.push((self.depth + 1, rank, outlook, self.generated, slot))

    def park(self, state: Any, action: Any, parent: int, spent: float) -> int:
        if not self.free_slots:
            self.slot_states.append(state)
            self.slot_actions.append(action)
            self.slot_origins.append((parent, spent))
            return len(self.slot_states) - 1
        slot = self.free_slots.pop()
        self.slot_states[slot] = state
        self.slot_actions[slot] = action
        self.slot_origins[slot] = (parent, spent)
        return slot

    def consider(self, problem: Problem[Any, Any]) -> None:
        """Take the best offer, and make it a node if it is new and its depth has room."""
        depth, _, _, _, slot = self.offers.pop()
        self.free_slots.append(slot)
        if depth > self.depth:
            self.depth, self.kept = depth, 0
        state = self.slot_states[slot]
        if self.merge and self.nodes.find(problem, state) >= 0:
            return
        if self.kept == self.width:
            self.cut = True
            return
        self.kept += 1
        if self.merge:
            self.nodes.add(problem, state)
        else:
            self.nodes.states.append(state)
        parent, spent = self.slot_origins[slot]
        self.parents.append(parent)
        self.arrivals.append(self.slot_actions[slot])
        self.spent.append(spent)
        self.enqueue(problem, len(self.spent) - 1, state, spent)

    def enqueue(self, problem: Problem[Any, Any], node: int, state: Any, spent: float) -> None:
        """Nodes are expanded in order of arrival, so only the closest needs a note."""
        if self.tracks_closest and estimate(problem, state) < self.nearest:
            self.nearest, self.closest = estimate(problem, state), node
