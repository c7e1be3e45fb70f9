"""The depth-first loop under backtracking, iterative deepening, and branch and bound."""

import math
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from searchkit.engines.containers import Holds, Stack, Trail
from searchkit.engines.kernel import DONE, FOUND, PAUSED, Kernel
from searchkit.errors import no_result
from searchkit.problem import Problem, overrides
from searchkit.run.driver import Run
from searchkit.strategies.paths.costs import estimate, step_cost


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
    """Walks the tree, and stops at each goal unless it is `counting`.

    `states` is the path, and the actions of its states lie end to end in `actions`. A state that
    has been expanded has a frame: where its actions begin, and which is the next to try.

    A walk can be taken up in the middle. `resume` gives the position of each action on the way
    there, the last being the next to try, and the first `fixed` of those steps are never undone.
    """

    rules: Final[Rules]

    def __init__(
        self,
        rules: Rules,
        resume: Sequence[int] = (0,),
        fixed: int = 0,
        *,
        counting: bool = False,
        bound: float = math.inf,
        floor: float = -1,
    ) -> None:
        super().__init__()
        self.rules = rules
        self.resume = array("q", resume)
        self.fixed = fixed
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
        self.frames: Stack[tuple[int, int]] = Stack()
        self.spent: Stack[float] = Stack(Holds.COSTS)
        self.trail = Trail()
        self.path: Stack[Any] = Stack(Holds.ACTIONS)
        self.closest: Stack[Any] = Stack(Holds.ACTIONS)

    def begin(self, problem: Problem[Any, Any], start: Any) -> None:
        state = start
        spent: float = 0
        for depth, position in enumerate(self.resume):
            if self.rules.cycles:
                self.trail.add(problem.key(state))
            self.enter(state, spent, self.guess(problem, state))
            last = depth + 1 == len(self.resume)
            if last and position == 0:
                break
            first = len(self.actions)
            self.actions.extend(problem.actions(state))
            self.frames.append((first, first + position + (not last)))
            if not last:
                action = self.actions[first + position]
                if depth < self.fixed:
                    del self.actions[first + position + 1 :]
                spent += self.price(problem, state, action)
                state = problem.result(state, action)

    def step(self, problem: Problem[Any, Any], limit: int) -> int:
        rules, states, actions, frames = self.rules, self.states, self.actions, self.frames
        while states:
            state = states[-1]
            if len(frames) == len(states):
                first, cursor = frames.pop()
            elif self.expanded < limit:
                self.expanded += 1
                first = cursor = len(actions)
                actions.extend(problem.actions(state))
            else:
                return PAUSED
            so_far = self.spent[-1] if rules.bounded else 0
            while cursor < len(actions):
                action = actions[cursor]
                cursor += 1
                child = problem.result(state, action)
                if child is None:
                    raise no_result(state, action)
                self.generated += 1
                if rules.cycles and frames and problem.key(child) == problem.key(states[-2]):
                    continue  # The commonest cycle is worth catching before the heuristic.
                spent = so_far + self.price(problem, state, action)
                remaining = self.guess(problem, child)
                if rules.bounded and self.cuts(self.outlook(spent, remaining)):
                    continue
                if problem.is_goal(child):
                    if self.counts(problem, self.outlook(spent, remaining)):
                        frames.append((first, cursor))
                        self.copy_path(self.path, 0)
                        return FOUND
                elif not rules.cycles or self.trail.add(problem.key(child)):
                    frames.append((first, cursor))
                    self.enter(child, spent, remaining)
                    break
            else:
                self.retreat(first)
        return DONE

    def enter(self, state: Any, spent: float, remaining: float) -> None:
        self.states.append(state)
        if self.rules.bounded:
            self.spent.append(spent)
        if self.rules.closest and remaining < self.nearest:
            self.nearest = remaining
            self.copy_path(self.closest, self.shared)
            self.shared = len(self.frames)

    def retreat(self, first: int) -> None:
        del self.actions[first:]
        self.states.pop()
        if self.rules.bounded:
            self.spent.pop()
        if self.rules.cycles and not self.rules.remember:
            self.trail.pop()
        if self.rules.closest:
            self.shared = min(self.shared, len(self.frames) - 1)

    def price(self, problem: Problem[Any, Any], state: Any, action: Any) -> float:
        """What a step adds toward the bound."""
        if not self.rules.bounded:
            return 0
        return 1 if self.rules.by_steps else step_cost(problem, state, action)

    def guess(self, problem: Problem[Any, Any], state: Any) -> float:
        """The heuristic, where it is of any use."""
        if self.rules.closest or (self.rules.bounded and not self.rules.by_steps):
            return estimate(problem, state)
        return 0

    def outlook(self, spent: float, remaining: float) -> float:
        return spent if self.rules.by_steps else spent + remaining

    def cuts(self, outlook: float) -> bool:
        if self.rules.improving:
            return outlook >= self.bound
        if outlook <= self.bound:
            return False
        if not self.cut or outlook < self.least_cut:
            self.cut, self.least_cut = True, outlook
        return True

    def counts(self, problem: Problem[Any, Any], outlook: float) -> bool:
        """Count a goal that no earlier round found, and say whether to stop at it."""
        if self.rules.bounded and not (
            outlook > self.floor
            or any(
                self.outlook(self.spent[depth], self.guess(problem, state)) > self.floor
                for depth, state in enumerate(self.states)
            )
        ):
            return False
        self.goals += 1
        return not self.counting

    def copy_path(self, copy: Stack[Any], shared: int) -> None:
        del copy[shared:]
        for depth in range(shared, len(self.frames)):
            copy.append(self.actions[self.frames[depth][1] - 1])

    # What Python asks between steps

    def levels(self) -> Iterator[tuple[int, int]]:
        """For each frame: how many of its actions are begun, and how many it has."""
        frames = list(self.frames)
        ends = [*(first for first, _ in frames[1:]), len(self.actions)]
        for (first, cursor), end in zip(frames, ends, strict=False):
            yield cursor - first, end - first

    def share_done(self) -> float:
        """How much of the tree is behind, were all the subtrees of a state the same size."""
        done, weight = 0.0, 1.0
        for begun, total in self.levels():
            weight /= max(total, 1)
            done += weight * max(begun - 1, 0)
        return done
