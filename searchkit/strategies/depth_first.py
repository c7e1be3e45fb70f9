"""The depth-first loop under backtracking, iterative deepening, and branch and bound."""

import math
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from searchkit.contract import no_result, overrides
from searchkit.driver import Run
from searchkit.engines.containers import Holds, Stack, Trail
from searchkit.engines.kernel import DONE, FOUND, PAUSED, Kernel
from searchkit.problem import Problem
from searchkit.strategies.costs import estimate, step_cost

Unit = tuple[int, ...]
"""A share of the tree. All but the last number are a path from the start, each the position of
an action; the unit is the subtrees below that path, from the action at the last position on."""

WHOLE: Final[Unit] = (0,)


class Rules(NamedTuple):
    """The variations of the loop."""

    cycles: bool = True
    """Skip a state that is on the path."""
    remember: bool = False
    """Skip a state that was ever on the path, which is enough when one solution is wanted."""
    bounded: bool = False
    """Cut a path whose cost, plus the heuristic, passes `bound`."""
    by_steps: bool = False
    """Bound the number of steps instead."""
    improving: bool = False
    """Cut a path that only meets the bound, too."""
    closest: bool = False
    """Keep the path that came nearest to a goal."""

    @classmethod
    def of(cls, run: Run, **variations: bool) -> "Rules":
        closest = run.verb == "solve" and overrides(run.problem, "heuristic")
        return cls(cycles=not run.problem.acyclic, closest=closest, **variations)


class DepthFirst(Kernel):
    """Walks one unit of the tree, and stops at each goal unless it is `counting`.

    `states` is the path. The actions of its states lie end to end in `actions`: those of
    `states[d]` begin at `firsts[d]`, and `cursors[d]` is the next to try.
    """

    rules: Final[Rules]

    def __init__(
        self,
        rules: Rules,
        unit: Unit = WHOLE,
        *,
        counting: bool = False,
        bound: float = math.inf,
        floor: float = -1,
    ) -> None:
        super().__init__()
        self.rules = rules
        self.unit = array("q", unit)
        self.counting = counting
        self.goals = 0
        self.bound = bound
        self.floor = floor
        """Solutions that a bound this low lets through were found in an earlier round."""
        self.cut = False
        self.least_cut = bound
        """The lowest estimate among the paths that were `cut`."""
        self.nearest = math.inf
        self.shared = 0
        """How many actions `closest` has in common with the path."""
        self.states: Stack[Any] = Stack(Holds.STATES)
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.firsts: Stack[int] = Stack()
        self.cursors: Stack[int] = Stack()
        self.spent: Stack[float] = Stack(Holds.COSTS)
        self.trail = Trail()
        self.path: Stack[Any] = Stack(Holds.ACTIONS)
        self.closest: Stack[Any] = Stack(Holds.ACTIONS)

    def begin(self, problem: Problem[Any, Any], start: Any) -> None:
        self.enter(problem, start, 0)
        for depth, position in enumerate(self.unit):
            last = depth + 1 == len(self.unit)
            if last and position == 0:
                break
            self.open(problem)
            self.cursors[-1] += position
            if not last:
                state, action = self.states[-1], self.actions[self.cursors[-1]]
                self.cursors[-1] += 1
                del self.actions[self.cursors[-1] :]
                self.enter(problem, problem.result(state, action), self.pay(problem, state, action))

    def step(self, problem: Problem[Any, Any], limit: int) -> int:
        rules, states, actions, cursors = self.rules, self.states, self.actions, self.cursors
        while states:
            if len(cursors) < len(states):
                if self.expanded >= limit:
                    return PAUSED
                self.expanded += 1
                self.open(problem)
            cursor = cursors[-1]
            if cursor >= len(actions):
                self.retreat()
                continue
            cursors[-1] = cursor + 1
            state, action = states[-1], actions[cursor]
            child = problem.result(state, action)
            if child is None:
                raise no_result(state, action)
            self.generated += 1
            spent = self.pay(problem, state, action)
            if rules.bounded and self.cuts(self.outlook(problem, child, spent)):
                continue
            if rules.cycles and self.trail.has(problem.key(child)):
                continue
            if not problem.is_goal(child):
                self.enter(problem, child, spent)
            elif not rules.bounded or self.is_new(problem, child, spent):
                self.goals += 1
                if not self.counting:
                    self.copy_path(self.path, 0)
                    return FOUND
        return DONE

    def enter(self, problem: Problem[Any, Any], state: Any, spent: float) -> None:
        self.states.append(state)
        if self.rules.bounded:
            self.spent.append(spent)
        if self.rules.cycles:
            self.trail.push(problem.key(state))
        if self.rules.closest and problem.heuristic(state) < self.nearest:
            self.nearest = problem.heuristic(state)
            self.copy_path(self.closest, self.shared)
            self.shared = len(self.cursors)

    def open(self, problem: Problem[Any, Any]) -> None:
        self.firsts.append(len(self.actions))
        self.cursors.append(len(self.actions))
        self.actions.extend(problem.actions(self.states[-1]))

    def retreat(self) -> None:
        del self.actions[self.firsts.pop() :]
        self.cursors.pop()
        self.states.pop()
        if self.rules.bounded:
            self.spent.pop()
        if self.rules.cycles and not self.rules.remember:
            self.trail.pop()
        if self.rules.closest:
            self.shared = max(0, min(self.shared, len(self.cursors) - 1))

    def pay(self, problem: Problem[Any, Any], state: Any, action: Any) -> float:
        """The cost of the path with `action` added, where a bound needs it."""
        if not self.rules.bounded:
            return 0
        return self.spent[-1] + (1 if self.rules.by_steps else step_cost(problem, state, action))

    def outlook(self, problem: Problem[Any, Any], state: Any, spent: float) -> float:
        return spent if self.rules.by_steps else spent + estimate(problem, state)

    def cuts(self, outlook: float) -> bool:
        if self.rules.improving:
            return outlook >= self.bound
        if outlook <= self.bound:
            return False
        if not self.cut or outlook < self.least_cut:
            self.cut, self.least_cut = True, outlook
        return True

    def is_new(self, problem: Problem[Any, Any], goal: Any, spent: float) -> bool:
        return self.outlook(problem, goal, spent) > self.floor or any(
            self.outlook(problem, self.states[depth], self.spent[depth]) > self.floor
            for depth in range(1, len(self.states))
        )

    def copy_path(self, copy: Stack[Any], shared: int) -> None:
        del copy[shared:]
        for depth in range(shared, len(self.cursors)):
            copy.append(self.actions[self.cursors[depth] - 1])

    # What Python asks between steps

    def levels(self) -> Iterator[tuple[int, int]]:
        """For each opened state on the path: how many of its actions are begun, and it has."""
        ends: Sequence[int] = [*self.firsts, len(self.actions)]
        for depth, cursor in enumerate(self.cursors):
            yield cursor - ends[depth], ends[depth + 1] - ends[depth]

    def share_done(self) -> float:
        """How much of the tree is behind, were all the subtrees of a state the same size."""
        done, weight = 0.0, 1.0
        for begun, total in self.levels():
            weight /= max(total, 1)
            done += weight * max(begun - 1, 0)
        return done

    def remainder(self) -> list[Unit]:
        """What a paused kernel has left to do, in the order in which it would."""
        units: list[Unit] = []
        path: Unit = ()
        for begun, total in self.levels():
            if begun < total:
                units.append((*path, begun))
            path = (*path, begun - 1)
        units.append((*path, 0))
        return units[::-1]
