"""The tree and the steps of a search, from a kernel's reports and the calls to the problem."""

import copy
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from inspect import isfunction
from numbers import Real
from typing import Any, Literal, NamedTuple

from searchkit.families import overrides
from searchkit.families.family import family_of, objective_of
from searchkit.problem import PermutationProblem, Problem

EventKind = Literal[
    "round", "expand", "generate", "prune", "retreat", "goal", "value", "cut", "playout"
]


@dataclass(eq=False, slots=True)
class Node:
    """A state, as one path of the search reached it."""

    state: Any
    parent: "Node | None" = None
    action: Any = None
    depth: int = 0
    spent: float = 0
    backward: bool = False
    """Whether it was reached from a goal, so that `action` leads to `parent`."""
    rank: float = 0
    """Of the waiting nodes of one state, the one with the least is taken first."""
    waiting: bool = True
    dropped: bool = False
    """Whether the search discarded it at once, because it already knew the state."""
    children: "list[Node]" = field(default_factory=list)

    def child(self, action: Any) -> "Node | None":
        """The latest child that `action` led to."""
        return next((each for each in reversed(self.children) if each.action == action), None)


class Event(NamedTuple):
    """One step of a search."""

    what: EventKind
    node: Node
    value: float | None
    details: dict[str, Any]


class TraceFull(BaseException):
    """Ends a recording that has reached its limit."""


class Recorder:
    """Collects the `events` of a search of `stand_in`.

    That is a copy of the problem whose methods note each call. A user's own strategy is traced
    from those alone. A kernel also has a reporter, which adds what the calls do not show.
    """

    def __init__(self, problem: Problem, limit: int) -> None:
        self.events: list[Event] = []
        self.stand_in = copy.copy(problem)
        vars(self.stand_in)["initial"] = problem.initial  # It may build tables that the rest reads.
        self.root = self.here = Node(None)
        self.weights: tuple[float, float] | None = None
        """What g and h count for in the f that the search goes by, if it goes by one."""
        self.asks_heuristic = False
        self.details: dict[str, Any] = {}
        """What to note with each event from now on."""
        self.is_reported = False
        self.depth_first = False
        self.drops = False
        """Whether a new node is dropped, unless the reporter says to `keep` it."""
        self.price = objective_of(problem).price(problem)
        """What a step adds to g."""
        self._problem = problem
        self._limit = limit
        self._hooks: dict[str, Callable[..., Any]] = {}
        self._made: dict[int, list[Node]] = defaultdict(list)
        """The nodes by the `id` of their state, which equal states need not share."""
        self._opened: dict[int, Node] = {}
        self._last_with_key: dict[Any, Node] = {}
        self._goals: set[Node] = set()

    def listen(self, start: Any) -> None:
        """Note the calls to `stand_in` from now on."""
        self.root = Node(start)
        self.new_round()
        problem = self._problem
        # Calls that the problem makes to itself are no steps, so its methods stay bound to it.
        base = family_of(problem).base
        methods = [name for name in dir(base) if isfunction(getattr(base, name))]
        own = [name for name in methods if name[0] != "_" and overrides(problem, name)]
        self._hooks = {name: getattr(problem, name) for name in own}
        self._hooks.update(actions=self._actions, result=self._result, is_goal=self._is_goal)
        if "heuristic" in own:
            self._hooks["heuristic"] = self._heuristic
        if "predecessors" in own:
            self._hooks["predecessors"] = self._predecessors
        vars(self.stand_in).update(self._hooks)

    def stop_listening(self) -> None:
        """From now on, calls to `stand_in` go straight to the problem."""
        vars(self.stand_in).update({name: getattr(self._problem, name) for name in self._hooks})

    # What a reporter says

    def note(self, what: EventKind, node: Node, value: float | None = None, **details: Any) -> None:
        if len(self.events) >= self._limit:
            raise TraceFull
        self.events.append(Event(what, node, value, self.details | details))

    def new_round(self, bound: float | None = None) -> None:
        """The search begins at the start, and goes as far as `bound`."""
        if len(self.events) == 1:
            self.events.clear()
        for known in (self._made, self._opened, self._last_with_key):
            known.clear()
        self.here = self.root = self._add(Node(self.root.state))
        self.note("round", self.root, bound)

    def expand(self, node: Node) -> Node:
        node.waiting = False
        self.here = self._opened[id(node.state)] = node
        self.note("expand", node)
        return node

    def generate(self, parent: Node, action: Any, state: Any, cost: Any = 1) -> None:
        spent: Any = parent.spent + cost if isinstance(cost, Real) else math.nan
        node = Node(state, parent, action, parent.depth + 1, spent, parent.backward, rank=spent)
        node.dropped, node.waiting = self.drops, not self.drops
        self.note("generate", node)
        parent.children.append(node)
        self.here = self._add(node)

    def keep(self, rank: float) -> None:
        """The latest node is to wait for its turn."""
        self.here.dropped, self.here.waiting, self.here.rank = False, True, rank

    def find(self, state: Any, backward: bool = False) -> Node:
        """The node that the strategy means. Several may hold one object, such as a small int."""
        nodes = [node for node in self._made[id(state)] if node.backward == backward]
        if not nodes:
            alike = self._last_with_key.get(self._problem.key(state))
            if alike and alike.backward == backward:
                return alike
            return self._add(Node(state, backward=backward))
        waiting = () if self.depth_first else (node for node in nodes if node.waiting)
        return min(waiting, key=lambda node: node.rank, default=nodes[-1])

    def root_at(self, start: Any) -> Node | None:
        """Where the last round set out from `start`, if it did."""
        roots = (node for node in self._made[id(start)] if not (node.parent or node.backward))
        return self.root if start is self.root.state else next(roots, None)

    def leave(self, what: EventKind, value: float | None = None, **details: Any) -> None:
        """Note how the present node ends, and go back to its parent."""
        self.note(what, self.here, value, **details)
        self.here = self.here.parent or self.here

    def reach_goal(self, node: Node) -> None:
        node.waiting = False
        self.note("goal", node)

    # The calls to the stand-in

    def _actions(self, state: Any) -> Iterable[Any]:
        self.expand(self.find(state))
        return self._problem.actions(state)

    def _result(self, state: Any, action: Any) -> Any:
        child = self._problem.result(state, action)
        if child is not None:
            parent = self._opened.get(id(state)) or self.find(state)
            self._retreat_to(parent)
            self.generate(parent, action, child, self.price(state, action))
        return child

    def _predecessors(self, state: Any) -> Iterable[tuple[Any, Any]]:
        parent = self.expand(self.find(state, backward=True))
        for earlier, action in self._problem.predecessors(state):
            self.generate(parent, action, earlier, self.price(earlier, action))
            yield earlier, action

    def _heuristic(self, state: Any) -> float:
        self.asks_heuristic = True
        return self._problem.heuristic(state)

    def _is_goal(self, state: Any) -> bool:
        reached = self._problem.is_goal(state)
        if reached and not self.is_reported and (node := self.find(state)) not in self._goals:
            self._goals.add(node)
            self.note("goal", node)
        return reached

    def _retreat_to(self, fork: Node) -> None:
        node = self.here
        while self.depth_first and node.parent and node.depth > fork.depth:
            if self._opened.get(id(node.state)) is node:
                self.note("retreat", node.parent)
            node = node.parent

    def _add(self, node: Node) -> Node:
        self._made[id(node.state)].append(node)
        self._last_with_key[self._problem.key(node.state)] = node
        return node


class PermutationRecorder(Recorder):
    """Also notes each prefix that `accepts` refuses."""

    _problem: PermutationProblem

    def listen(self, start: Any) -> None:
        super().listen(start)
        vars(self.stand_in)["accepts"] = self._hooks["accepts"] = self._accepts

    def _actions(self, state: Any) -> Iterable[Any]:
        self.expand(self.find(state))  # On the stand-in, `actions` calls our `accepts`.
        return type(self._problem).actions(self.stand_in, state)  # type: ignore[arg-type]

    def _accepts(self, prefix: Sequence[Any]) -> bool:
        if self._problem.accepts(prefix):
            return True
        parent = self.here
        items, placed, _ = parent.state
        if len(prefix) == placed + 1 and prefix[-1] in items[placed:]:
            swap = items.index(prefix[-1], placed)
            refused = self._problem.result(parent.state, swap)
            self.note("prune", Node(refused, parent, swap, parent.depth + 1, parent.spent + 1))
        return False
