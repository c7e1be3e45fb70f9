"""The states that a check examines: all of those near the start, and some far from it."""

import heapq
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from graphlib import CycleError, TopologicalSorter
from itertools import count
from random import Random
from typing import Any, NoReturn

from searchkit.errors import ProblemError, brief
from searchkit.problem import Problem
from searchkit.run.contract import check_class, check_start
from searchkit.testing.facts import Asker, Facts, Step

_WALKS = 20
_FEWEST_STEPS_WALKED = 2000
_STEPS_A_STATE = 5
"""The exploration looks at fewer states where they have more actions than this."""


class Exploration:
    """The facts of each state that was examined, by key. A broken law is an `AssertionError`."""

    def __init__(self, problem: Problem, asker: type[Asker]) -> None:
        self.problem = problem
        self.asker = asker
        self.facts: dict[Hashable, Facts] = {}
        self.states: dict[Hashable, Any] = {}
        self.is_complete = False
        """Whether `facts` holds every state that the start can reach."""
        try:
            check_class(problem)
            self.start = problem.initial()
            check_start(problem, self.start)
        except ProblemError as error:
            raise AssertionError(str(error)) from None
        self.root = problem.key(self.start)
        if problem.key(problem.initial()) != self.root:
            raise AssertionError(
                "initial() gives two states that are not equal: it must be deterministic, and a "
                "state must compare by value, as a tuple or a frozen dataclass does"
            )
        self.arrivals: dict[Hashable, tuple[Hashable, Any]] = {self.root: (self.root, None)}
        """The key and the action by which each state was first reached."""
        self._steps_taken = 0

    def explore(self, max_states: int) -> None:
        """Go breadth-first, and if that does not finish the space, on random walks as well."""
        budget = max_states * _STEPS_A_STATE
        self.states[self.root] = self.start
        waiting = deque([self.root])
        while waiting and len(self.facts) < max_states and self._steps_taken < budget:
            if (key := waiting.popleft()) not in self.facts:
                waiting += (step.key for step in self._examine(key).steps)
        self.is_complete = len(self.facts) == len(self.states)
        rng, enough = Random(0), self._steps_taken + max(budget, _FEWEST_STEPS_WALKED)
        for _ in range(0 if self.is_complete else _WALKS):
            key = self.root
            for _ in range(max(max_states // _WALKS, 100)):
                if self._steps_taken > enough or not (steps := self._examine(key).steps):
                    break
                key = rng.choice(steps).key

    def follow(self, states: Iterable[Any]) -> None:
        """Examine the states of a path from the start."""
        for key in map(self.problem.key, states):
            if key in self.states:
                self._examine(key)

    def edges(self) -> Iterator[tuple[Hashable, Step]]:
        """Every step between two examined states, those nearest the start first."""
        for key, facts in self.facts.items():
            yield from ((key, step) for step in facts.steps if step.key in self.facts)

    def successors(self) -> dict[Hashable, list[Hashable]]:
        """For each examined state, the keys that its steps lead to."""
        return {key: [step.key for step in facts.steps] for key, facts in self.facts.items()}

    def from_the_ends(self) -> Iterator[tuple[Hashable, Facts]]:
        """Each examined state that leads to no cycle, after all of its successors."""
        order = TopologicalSorter(self.successors())
        with suppress(CycleError):
            order.prepare()
        while ready := order.get_ready():
            yield from ((key, self.facts[key]) for key in ready if key in self.facts)
            order.done(*ready)

    def distances(self, ends: Iterable[Hashable] | None = None) -> dict[Hashable, float]:
        """The cost of the cheapest path that was seen from each state to `ends`, or to a goal."""
        incoming, order = defaultdict(list), count()
        for key, step in self.edges():
            incoming[step.key].append((key, step))
        if ends is None:
            ends = (key for key, facts in self.facts.items() if facts.is_goal)
        heap: list[tuple[float, int, Hashable]] = [(0, next(order), key) for key in ends]
        distances: dict[Hashable, float] = {}
        while heap:
            distance, _, key = heapq.heappop(heap)
            if key not in distances:
                distances[key] = distance
                for earlier, step in incoming[key]:
                    heapq.heappush(heap, (distance + step.cost, next(order), earlier))
        return distances

    def path(self, key: Hashable) -> list[Any]:
        """The actions by which `key` was first reached."""
        actions = []
        while key != self.root:
            key, action = self.arrivals[key]
            actions.append(action)
        return actions[::-1]

    def fault(self, message: str, key: Hashable, *onward: Any) -> AssertionError:
        """The error for a law that is broken at `key`, or some actions `onward` from it."""
        return AssertionError(self.with_path(message, [*self.path(key), *onward]))

    def with_path(self, message: str, actions: Sequence[Any]) -> str:
        """`message`, followed by the `actions` and the state that they lead to."""
        lines = [message, f"  actions from the start: [{', '.join(map(brief, actions))}]"]
        with suppress(Exception):
            lines.append(f"  state: {brief(self._replay(actions))}")
        return "\n".join(lines)

    @contextmanager
    def calling_problem_at(self, key: Hashable, *onward: Any) -> Iterator[None]:
        """Turn an exception from the problem into a `fault`."""
        try:
            yield
        except Exception as error:
            self._fail(error, [*self.path(key), *onward])

    def _fail(self, error: Exception, actions: Sequence[Any]) -> NoReturn:
        if isinstance(error, ProblemError):
            raise AssertionError(self.with_path(str(error), actions)) from None
        raise AssertionError(self.with_path(f"a method raised {error!r}", actions)) from error

    def _examine(self, key: Hashable) -> Facts:
        if key in self.facts:
            return self.facts[key]
        try:
            self.facts[key] = facts = self.asker(self.problem, self.states[key]).facts()
        except Exception as error:
            self._fail(*self._shortened(error, self.path(key)))
        self._steps_taken += len(facts.steps)
        for step in facts.steps:
            if step.key not in self.states:
                self.states[step.key] = step.child
                self.arrivals[step.key] = key, step.action
        return facts

    def _shortened(self, error: Exception, actions: list[Any]) -> tuple[Exception, list[Any]]:
        """Leave out runs of `actions` for as long as they still end in a fault."""
        for size in range(min(len(actions), 8), 0, -1):
            at = len(actions) - size
            while at >= 0:
                fewer = actions[:at] + actions[at + size :]
                if other := self._fault_after(fewer):
                    actions, error = fewer, other
                at = min(at - 1, len(actions) - size)
        return error, actions

    def _fault_after(self, actions: Sequence[Any]) -> Exception | None:
        try:
            state = self._replay(actions)
        except Exception:
            return None
        try:
            if self.problem.key(state) not in self.facts:
                self.asker(self.problem, state).facts()
        except Exception as error:
            return error
        return None

    def _replay(self, actions: Sequence[Any]) -> Any:
        state = self.problem.initial()
        for action in actions:
            if self.problem.is_goal(state) or action not in list(self.problem.actions(state)):
                raise LookupError(action)
            state = self.problem.result(state, action)
        return state
