"""The depth-first loop. It is this recursion on a stack of its own, so that it can pause:

def walk(state):
    for action in actions(state):
        child = result(state, action)
        if prunes(child): continue
        if is_goal(child): yield the path
        elif child is not on the path: walk(child)
"""

import math
from array import array
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Any, Final, NamedTuple

from searchkit.engines import DONE, FOUND, PAUSED, Holds, Kernel, Stack, Trail
from searchkit.errors import no_result
from searchkit.families.losses import estimate, is_closed
from searchkit.problem import Problem
from searchkit.results import Solution
from searchkit.run import Run
from searchkit.strategies.paths.found_path import FoundPath

_LEVELS_WEIGHED = 200
_EXHAUSTED: Final = 3
"""Beside the outcomes of a step: the last state has no action left."""


class Walk(NamedTuple):
    """What a depth-first kernel is to do, as data that can be sent to a worker."""

    kernel: "type[DepthFirst]"
    counting: bool = False
    """Count the goals, and stop at none."""
    tracks_closest: bool = False
    priced: bool = False
    """Whether steps have costs or rewards, and so may be closed."""
    ends_anywhere: bool = False
    """Whether each path is a solution, and may yet go on. The empty one is left to the caller."""
    bound: float = math.inf
    floor: float = -1
    """Solutions that a bound this low lets through were found in an earlier round."""
    resume: tuple[int, ...] = (0,)
    """Where to take it up: the position of each action on the way, the last being next to try."""
    fixed: int = 0
    """How many of those steps are never undone."""
    is_sliced: bool = False
    """Whether another walk is to go on from where a limit ends this one."""


class DepthFirst(Kernel):
    """Walks every path that repeats no state.

    `states` is the path, and the actions of its states lie end to end in `actions`. A state whose
    loop is suspended has a frame: where its actions begin, and which is the next to try.
    """

    tracks_closest: Final[bool]
    priced: Final[bool]
    ends_anywhere: Final[bool]
    may_prune: Final[bool]
    shows_states = False
    runs_unattended = True

    def __init__(self, walk: Walk, bounded: bool = False) -> None:
        super().__init__()
        self.counting, self.tracks_closest = walk.counting, walk.tracks_closest
        self.priced, self.ends_anywhere = walk.priced, walk.ends_anywhere
        self.may_prune = bounded or walk.tracks_closest or walk.priced
        """If not, `prunes` is never called, which would be dear in Python."""
        self.stops_midway = not walk.is_sliced
        self.resume, self.fixed = array("q", walk.resume), walk.fixed
        self.states: Stack[Any] = Stack(Holds.STATES)
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.frames: Stack[tuple[int, int]] = Stack()
        self.trail = Trail()
        self.goals = 0
        self.path = FoundPath(walk.priced)
        self.nearest = math.inf
        self.closest: Stack[Any] = Stack(Holds.ACTIONS)
        self.shared = 0
        """How many actions `closest` has in common with the path."""

    def step(self, problem: Problem) -> int:
        if not self.expand_last(problem):
            return PAUSED
        while (outcome := self.go_down(problem)) == _EXHAUSTED:
            self.go_back(problem)
            if not self.states:
                return DONE
        return outcome

    def go_down(self, problem: Problem) -> int:
        """The loop of `walk`. In place of a call, it goes on with the actions of the child."""
        states, actions, frames = self.states, self.actions, self.frames
        acyclic, may_prune, ends_anywhere = problem.acyclic, self.may_prune, self.ends_anywhere
        (first, cursor), end = frames.pop(), len(actions)
        while cursor < end:
            state, action = states[-1], actions[cursor]
            cursor += 1
            if (child := problem.result(state, action)) is None:
                raise no_result(state, action)
            self.generated += 1
            if may_prune and self.prunes(problem, state, action, child):
                continue
            if problem.is_goal(child):
                if self.counts(problem, child) and not self.counting:
                    self.keep_path(problem, action, child)
                    frames.append((first, cursor))
                    return FOUND
            elif acyclic or self.trail.add(problem.key(child)):
                if ends_anywhere and self.counts(problem, child) and not self.counting:
                    self.keep_path(problem, action, child)
                    return self.suspend(first, cursor, child, FOUND)
                if self.expanded >= self.limit:
                    return self.suspend(first, cursor, child, PAUSED)
                self.expanded += 1
                actions.extend(problem.actions(child))
                if (further := len(actions)) > end:
                    frames.append((first, cursor))
                    states.append(child)
                    first, cursor, end = end, end, further
                elif not acyclic:
                    self.unmark()
        del actions[first:]
        return _EXHAUSTED

    def go_back(self, problem: Problem) -> None:
        """Leave the last state, and each before it that has no action left."""
        while True:
            self.states.pop()
            if not problem.acyclic:
                self.unmark()
            if not self.frames or self.frames[-1][1] < len(self.actions):
                return
            del self.actions[self.frames.pop()[0] :]

    def suspend(self, first: int, cursor: int, child: Any, outcome: int) -> int:
        """End the step with `child` on the path, but not yet expanded."""
        self.frames.append((first, cursor))
        self.states.append(child)
        return outcome

    def expand_last(self, problem: Problem) -> bool:
        """Expand any state that `suspend` or `begin` has left. False if the budget is spent."""
        if len(self.frames) < len(self.states):
            if self.expanded >= self.limit:
                return False
            self.expanded += 1
            self.frames.append((len(self.actions), len(self.actions)))
            self.actions.extend(problem.actions(self.states[-1]))
        return True

    def prunes(self, problem: Problem, state: Any, action: Any, child: Any) -> bool:
        """Whether to leave `child` out, with all below it."""
        if self.is_closed(problem, state, action):
            return True
        if self.tracks_closest:
            self.approach(action, estimate(problem, child))
        return False

    def is_closed(self, problem: Problem, state: Any, action: Any) -> bool:
        return self.priced and is_closed(problem, state, action)

    def counts(self, problem: Problem, goal: Any) -> bool:
        """Count `goal` if it ends a solution that is wanted, and say whether it does."""
        self.goals += 1
        return True

    def unmark(self) -> None:
        """Let other paths go through the state that was just left."""
        self.trail.pop()

    def approach(self, action: Any, remaining: float) -> None:
        """Keep the path, with `action` at its end, if none has come nearer to a goal."""
        self.shared = min(self.shared, len(self.frames))
        if remaining < self.nearest:
            self.copy_path(self.closest, self.shared, action)
            self.nearest, self.shared = remaining, len(self.closest)

    def keep_path(self, problem: Problem, action: Any, end: Any) -> None:
        path = self.path
        path.clear()
        self.copy_path(path.actions, 0, action)
        path.states.extend(self.states)
        path.states.append(end)
        path.add_up(problem)

    def copy_path(self, copy: Stack[Any], shared: int, last: Any) -> None:
        del copy[shared:]
        for depth in range(shared, len(self.frames)):
            copy.append(self.taken(depth))
        copy.append(last)

    def taken(self, depth: int) -> Any:
        return self.actions[self.frames[depth][1] - 1]

    def begin(self, problem: Problem, start: Any) -> None:
        """Go down to where the walk is to be taken up."""
        if self.tracks_closest:
            self.nearest = estimate(problem, start)
        self.states.append(start)
        for depth, position in enumerate(self.resume):
            state = self.states[depth]
            if not problem.acyclic:
                self.trail.add(problem.key(state))
            last = depth + 1 == len(self.resume)
            if last and position == 0:
                break
            first = len(self.actions)
            self.actions.extend(problem.actions(state))
            self.frames.append((first, first + position + (not last)))
            if not last:
                if depth < self.fixed:
                    del self.actions[first + position + 1 :]
                self.states.append(problem.result(state, self.taken(depth)))

    # What Python asks between steps

    def solutions(self, run: Run) -> Iterator[Solution]:
        """What this kernel finds, once `run` has begun it."""
        while run.advance():
            yield self.path.solution(run)

    def next_bound(self) -> float | None:
        """The bound for another round, if there is need of one."""
        return None

    def levels(self) -> Iterator[tuple[int, int]]:
        """For each frame: how many of its actions are begun, and how many it has."""
        for (first, cursor), (end, _) in pairwise(chain(self.frames, [(len(self.actions), 0)])):
            yield cursor - first, end - first

    def share_done(self) -> float:
        """How much of the tree is behind, were all the subtrees of a state the same size."""
        done, weight = 0.0, 1.0
        for begun, total in islice(self.levels(), _LEVELS_WEIGHED):
            weight /= max(total, 1)
            done += weight * max(begun - 1, 0)
        return done
