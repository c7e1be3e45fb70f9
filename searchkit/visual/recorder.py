"""A stand-in for a problem, which works out the search tree from the calls that it gets."""

import copy
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from inspect import isfunction
from numbers import Real
from typing import Any, Literal, NamedTuple

from searchkit.problem import Game, PermutationProblem, Problem, family_of, overrides
from searchkit.run import Run, Solver
from searchkit.strategies.games.lookahead import Lookahead
from searchkit.strategies.paths.walker import WalkingSolver

Happening = Literal["round", "expand", "generate", "prune", "retreat", "goal", "value", "cut"]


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
    expanded: bool = False
    goal: bool = False


class Event(NamedTuple):
    """One step of a search."""

    what: Happening
    node: Node
    value: float | None = None


class Full(BaseException):
    """Ends a recording that has reached its limit."""


class Recorder:
    """Collects in `events` what a strategy does with `stand_in`."""

    def __init__(self, problem: Problem, limit: int) -> None:
        self.events: list[Event] = []
        self.stand_in = copy.copy(problem)
        self.depth_first = False
        self._problem = problem
        self._limit = limit
        self._plays = False
        self._hooks: dict[str, Callable[..., Any]] = {}
        self._start: Any = None
        self._here = Node(None)
        self._made: dict[int, list[Node]] = defaultdict(list)
        """The nodes by the `id` of their state, which equal states need not share."""
        self._opened: dict[int, Node] = {}
        self._last_with_key: dict[Any, Node] = {}

    def begin(self, solver: Solver, run: Run, *, shortest: bool) -> None:
        """Start to listen to `run`, which searches `stand_in`."""
        self.depth_first = not shortest and isinstance(solver, WalkingSolver | Lookahead)
        self._plays = solver.picks_move
        self._start = run.start
        run.observer, run.unwatched = self.observe, self._problem
        self._round()
        problem = self._problem
        # Calls that the problem makes to itself are no steps, so its methods stay bound to it.
        base = family_of(problem)
        methods = [name for name in dir(base) if isfunction(getattr(base, name))]
        own = [name for name in methods if name[0] != "_" and overrides(problem, name)]
        self._hooks = {name: getattr(problem, name) for name in own}
        self._hooks.update(actions=self._actions, result=self._result, is_goal=self._is_goal)
        if isinstance(problem, PermutationProblem):
            self._hooks["accepts"] = self._accepts
        if isinstance(problem, Game) and "candidates" in own:
            self._hooks["candidates"] = self._candidates
        if "predecessors" in own:
            self._hooks["predecessors"] = self._predecessors
        vars(self.stand_in).update(self._hooks)

    def end(self) -> None:
        """Stop listening. What still holds `stand_in` then reaches the problem itself."""
        vars(self.stand_in).update({name: getattr(self._problem, name) for name in self._hooks})

    def observe(self, what: Happening, ply: int, value: float) -> None:
        """What a game kernel says of the node at `ply` on the present path."""
        if what == "round":
            self._round(value)
            return
        while self._here.depth > ply and self._here.parent:
            self._here = self._here.parent
        self._note(what, self._here, value)

    def _actions(self, state: Any) -> Iterable[Any]:
        self._expand(state)
        if isinstance(self._problem, PermutationProblem):  # Its `actions` calls `accepts`.
            return type(self._problem).actions(self.stand_in, state)  # type: ignore[arg-type]
        return self._problem.actions(state)

    def _candidates(self, state: Any) -> Iterable[Any]:
        assert isinstance(self._problem, Game)
        self._expand(state)
        return self._problem.candidates(state)

    def _result(self, state: Any, action: Any) -> Any:
        child = self._problem.result(state, action)
        if child is not None:
            parent = self._opened.get(id(state)) or self._find(state)
            self._retreat_to(parent)
            self._generate(parent, action, child, self._problem.cost(state, action))
        return child

    def _predecessors(self, state: Any) -> Iterable[tuple[Any, Any]]:
        parent = self._expand(state)
        parent.backward = True
        for earlier, action in self._problem.predecessors(state):
            self._generate(parent, action, earlier, self._problem.cost(earlier, action))
            yield earlier, action

    def _is_goal(self, state: Any) -> bool:
        reached = self._problem.is_goal(state)
        if reached and not (node := self._find(state)).goal:
            node.goal = True
            self._note("goal", node)
        return reached

    def _accepts(self, prefix: Sequence[Any]) -> bool:
        assert isinstance(self._problem, PermutationProblem)
        if self._problem.accepts(prefix):
            return True
        parent = self._here
        items, placed, _ = parent.state
        if len(prefix) == placed + 1 and prefix[-1] in items[placed:]:
            swap = items.index(prefix[-1], placed)
            refused = self._problem.result(parent.state, swap)
            self._note("prune", Node(refused, parent, swap, parent.depth + 1, parent.spent + 1))
        return False

    def _expand(self, state: Any) -> Node:
        opened = self._opened.get(id(state))
        if opened and self._plays and self._find(state).expanded:
            return opened  # A game is asked for both its candidates and its actions.
        deepens = opened and self.depth_first and not self._plays and state is self._start
        node = self._round() if deepens else self._find(state)
        node.expanded = True
        self._here = self._opened[id(state)] = node
        self._note("expand", node)
        return node

    def _generate(self, parent: Node, action: Any, state: Any, cost: Any) -> None:
        spent: Any = parent.spent + cost if isinstance(cost, Real) else math.nan
        self._here = Node(state, parent, action, parent.depth + 1, spent, parent.backward)
        self._add(self._here)
        self._note("generate", self._here)

    def _retreat_to(self, fork: Node) -> None:
        if self.depth_first:
            node = self._here
            while node.parent and node.depth > fork.depth:
                if node.expanded:
                    self._note("retreat", node.parent)
                node = node.parent

    def _round(self, depth: float | None = None) -> Node:
        if not any(event.node.parent for event in self.events):
            self.events.clear()
        for known in (self._made, self._opened, self._last_with_key):
            known.clear()
        self._here = self._add(Node(self._start))
        self._note("round", self._here, depth)
        return self._here

    def _add(self, node: Node) -> Node:
        self._made[id(node.state)].append(node)
        self._last_with_key[self._problem.key(node.state)] = node
        return node

    def _find(self, state: Any) -> Node:
        """The node that the strategy means. Several may hold one object, such as a small int."""
        nodes = self._made.get(id(state))
        if not nodes:
            return self._last_with_key.get(self._problem.key(state)) or self._add(Node(state))
        waiting = () if self.depth_first else (node for node in nodes if not node.expanded)
        return min(waiting, key=lambda node: node.spent, default=nodes[-1])

    def _note(self, what: Happening, node: Node, value: float | None = None) -> None:
        if len(self.events) >= self._limit:
            raise Full
        self.events.append(Event(what, node, value))
