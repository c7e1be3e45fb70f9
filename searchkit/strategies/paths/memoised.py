"""The depth-first loop that remembers. It is this recursion on a stack of its own:

@cache
def value(state):
    return combine(value(result(state, action)) for action in actions(state))
"""

from typing import Any, Final

from searchkit.engines import DONE, FOUND, PAUSED, Holds, Kernel, Nodes, Stack
from searchkit.errors import false_acyclic
from searchkit.families.losses import CLOSED, ends_anywhere
from searchkit.problem import Problem
from searchkit.run import Run
from searchkit.strategies.paths.steps import step_result

_NEW: Final = 0
_OPEN: Final = 1
"""On the present path."""
_SETTLED: Final = 2


class Memoised(Kernel):
    """Settles each state once, after all that follow it. It stops only at a cycle.

    The starts are the first nodes. Each node on the path has a frame: its number, where its
    actions begin, and which is the next to try.
    """

    ends_anywhere: Final[bool]

    runs_unattended = True

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.others, self.ends_anywhere = run.others, ends_anywhere(run.unwatched)
        self.roots, self.begun = len(run.starts), 0
        self.nodes = Nodes()
        self.marks: Stack[int] = Stack(Holds.RANKS)
        self.frames: Stack[tuple[int, int, int]] = Stack()
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        self.again = -1
        """The node at which a cycle has closed."""

    def add_value(self, is_end: bool) -> None:
        """Give a new node its first value. `is_end` says whether a solution may end there."""
        raise NotImplementedError

    def price(self, problem: Problem, state: Any, action: Any) -> float:
        raise NotImplementedError

    def combine(self, node: int, action: Any, price: float, child: int) -> None:
        """Take the settled value of `child` into that of `node`, which is last on the path."""
        raise NotImplementedError

    def open(self, problem: Problem, state: Any, first: int) -> None:
        """The actions of `state` have been listed, from `first` on."""

    def close(self, node: int, steps: int) -> None:
        """All of its `steps` have been tried."""

    def go_down(self, price: float) -> None:
        """The path has grown by a step."""

    def go_up(self) -> float:
        """The path has lost its last step. Return the price of that."""
        return 0

    def begin(self, problem: Problem, start: Any) -> None:
        self.number(problem, start)
        for other in self.others:
            self.number(problem, other)

    def step(self, problem: Problem) -> int:
        while self.frames or self.take_root():
            node = self.frames[-1][0]
            if self.marks[node] == _NEW:
                if self.expanded >= self.limit:
                    return PAUSED
                self.expand(problem, node)
            if self.take_children(problem):
                self.finish()
            elif self.again >= 0:
                return FOUND
        return DONE

    def expand(self, problem: Problem, node: int) -> None:
        state, first = self.nodes.states[node], len(self.actions)
        self.expanded += 1
        self.marks[node] = _OPEN
        self.actions.extend(problem.actions(state))
        self.open(problem, state, first)

    def take_children(self, problem: Problem) -> bool:
        """Combine the last node's children. False at one that is new, or that closes a cycle."""
        frames, actions, marks = self.frames, self.actions, self.marks
        node, first, cursor = frames[-1]
        state = self.nodes.states[node]
        while cursor < len(actions):
            action = actions[cursor]
            cursor += 1
            following = step_result(problem, state, action)
            self.generated += 1
            if (price := self.price(problem, state, action)) == CLOSED:
                continue
            child = self.number(problem, following)
            if marks[child] == _SETTLED:
                self.combine(node, action, price, child)
            elif marks[child] == _OPEN:
                self.again = child
                return False
            else:
                frames[-1] = node, first, cursor
                self.go_down(price)
                frames.append((child, len(actions), len(actions)))
                return False
        return True

    def finish(self) -> None:
        """Settle the last node, and return its value to its parent."""
        node, first, _ = self.frames.pop()
        self.marks[node] = _SETTLED
        self.close(node, len(self.actions) - first)
        del self.actions[first:]
        if self.frames:
            parent, _, cursor = self.frames[-1]
            self.combine(parent, self.actions[cursor - 1], self.go_up(), node)

    def take_root(self) -> bool:
        while self.begun < self.roots and not self.frames:
            if self.marks[self.begun] == _NEW:
                self.frames.append((self.begun, 0, 0))
            self.begun += 1
        return len(self.frames) > 0

    def number(self, problem: Problem, state: Any) -> int:
        node = self.nodes.add(problem, state)
        if node == len(self.marks):
            is_goal = bool(problem.is_goal(state))
            self.add_value(is_goal or self.ends_anywhere)
            self.mark(is_goal)
        return node

    def mark(self, is_leaf: bool) -> None:
        self.marks.append(_SETTLED if is_leaf else _NEW)

    # What Python asks between steps

    def settle(self, run: Run) -> None:
        """Run to the end, once `run` has begun this kernel."""
        if run.advance():
            raise false_acyclic(self.loop())

    def loop(self) -> list[Any]:
        """The states of the cycle at which it has stopped."""
        path = self.path()
        return [self.nodes.states[node] for node in (*path[path.index(self.again) :], self.again)]

    def path(self) -> list[int]:
        return [node for node, _, _ in self.frames]

    def tops(self) -> list[int]:
        """The nodes whose values make up all that is known: the starts so far, and the path."""
        return [*range(self.begun), *self.path()[1:]]
