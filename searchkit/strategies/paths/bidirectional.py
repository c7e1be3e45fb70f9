"""Uniform-cost search from both ends at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines.containers import Heap, Holds, Nodes, Stack
from searchkit.engines.kernel import DONE, PAUSED, Kernel
from searchkit.errors import ProblemError, brief, no_result
from searchkit.problem import Problem, overrides
from searchkit.results import Solution
from searchkit.run.driver import Run, Stop, Verb
from searchkit.strategies.paths.costs import step_cost
from searchkit.strategy import Strategy


@dataclass(frozen=True)
class Bidirectional(Strategy):
    """Search from the start and from the goals, until the two halves meet at the least cost.

    The problem must define `goal_states` and `predecessors`, and the solution is optimal if they
    are complete. It uses no heuristic. Each half goes about half as deep as `UniformCost` would,
    and every state that is met stays in memory.

    Pohl, "Bi-directional search", 1971.
    """

    def _misfit(self, problem: Problem[Any, Any], verb: Verb) -> str | None:
        if not (overrides(problem, "goal_states") and overrides(problem, "predecessors")):
            return "needs goal_states() and predecessors()"
        return None if verb == "solve" else f"finds one solution, so it cannot do {verb}()"

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        kernel = run.begin(BothEnds())
        try:
            run.advance()
        except Stop:
            run.best = _joined(run, kernel) or run.best
            raise
        run.optimal = True
        if solution := _joined(run, kernel):
            yield solution


class Half:
    """The states that one end has reached, each with its cheapest known way to that end."""

    def __init__(self) -> None:
        self.nodes = Nodes()
        self.frontier: Heap[tuple[float, int]] = Heap()
        self.spent: Stack[float] = Stack(Holds.COSTS)
        self.links: Stack[int] = Stack(Holds.RANKS)
        """The next node on the way to this end. The first `roots` nodes are the end itself."""
        self.roots = 0
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        """`actions[n - roots]` joins node n and its link."""
        self.meeting = -1
        """The node at which the cheapest solution so far crosses to the other half."""

    def root(self, problem: Problem[Any, Any], state: Any) -> None:
        if self.nodes.add(problem, state) == self.roots:
            self.spent.append(0)
            self.links.append(-1)
            self.frontier.push((0, self.roots))
            self.roots += 1

    def reach(
        self, problem: Problem[Any, Any], state: Any, link: int, action: Any, cost: float
    ) -> int:
        """The node of `state` if this is the cheapest way to it so far, or else -1."""
        node, spent = self.nodes.add(problem, state), self.spent[link] + cost
        if node == len(self.spent):
            self.spent.append(spent)
            self.links.append(link)
            self.actions.append(action)
        elif spent < self.spent[node]:
            self.spent[node] = spent
            self.links[node] = link
            self.actions[node - self.roots] = action
        else:
            return -1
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

    def way_home(self) -> list[Any]:
        """The actions between `meeting` and this end, for Python to ask between steps."""
        node, actions = self.meeting, []
        while node >= self.roots:
            actions.append(self.actions[node - self.roots])
            node = self.links[node]
        return actions


class BothEnds(Kernel):
    """Grows the smaller half, until no way across can beat the best meeting."""

    def __init__(self) -> None:
        super().__init__()
        self.forward = Half()
        self.backward = Half()

    def begin(self, problem: Problem[Any, Any], start: Any) -> None:
        self.forward.root(problem, start)
        for goal in problem.goal_states():
            self.backward.root(problem, goal)

    def step(self, problem: Problem[Any, Any], limit: int) -> int:
        forward, backward = self.forward, self.backward
        while forward.is_open() and backward.is_open():
            if not self.improves(forward.frontier.items[0][0] + backward.frontier.items[0][0]):
                break
            if self.expanded >= limit:
                return PAUSED
            self.expanded += 1
            if len(forward.spent) <= len(backward.spent):
                self.go_forward(problem, forward.frontier.pop()[1])
            else:
                self.go_backward(problem, backward.frontier.pop()[1])
        return DONE

    def go_forward(self, problem: Problem[Any, Any], parent: int) -> None:
        state = self.forward.nodes.states[parent]
        for action in tuple(problem.actions(state)):
            child = problem.result(state, action)
            if child is None:
                raise no_result(state, action)
            self.generated += 1
            cost = step_cost(problem, state, action)
            node = self.forward.reach(problem, child, parent, action, cost)
            if node >= 0:
                self.meet(node, self.backward.nodes.find(problem, child))

    def go_backward(self, problem: Problem[Any, Any], later: int) -> None:
        for state, action in problem.predecessors(self.backward.nodes.states[later]):
            self.generated += 1
            cost = step_cost(problem, state, action)
            node = self.backward.reach(problem, state, later, action, cost)
            if node >= 0:
                self.meet(self.forward.nodes.find(problem, state), node)

    def meet(self, ahead: int, behind: int) -> None:
        """Note a state's nodes in the two halves, if it is in both and the cheapest crossing."""
        forward, backward = self.forward, self.backward
        if min(ahead, behind) >= 0 and self.improves(forward.spent[ahead] + backward.spent[behind]):
            forward.meeting, backward.meeting = ahead, behind

    def improves(self, cost: float) -> bool:
        forward, backward = self.forward, self.backward
        if forward.meeting < 0:
            return True
        return cost < forward.spent[forward.meeting] + backward.spent[backward.meeting]


def _joined(run: Run, kernel: BothEnds) -> Solution[Any, Any] | None:
    """The path through the best meeting, replayed because half of it was found backwards."""
    if kernel.forward.meeting < 0:
        return None
    solution = run.solution(kernel.forward.way_home()[::-1] + kernel.backward.way_home())
    if not run.problem.is_goal(solution.states[-1]):
        raise ProblemError(
            f"predecessors() or goal_states() disagrees with result() and is_goal(), since "
            f"{brief(solution.actions)} ends at no goal: `searchkit check` finds the step"
        )
    return solution
