"""What the kernels of local search share: a present state, its moves, and the best one so far."""

import math
from typing import Any, Final

from searchkit.engines import Holds, Kernel, Stack
from searchkit.errors import bad_number
from searchkit.families import overrides
from searchkit.families.local import LocalProblem
from searchkit.strategies.local.dice import Dice
from searchkit.strategies.paths.steps import step_result

START: Final = 0
HERE: Final = 1
BEST: Final = 2


class Wandering(Kernel):
    """Makes a loss least: the value, or the value with its sign changed.

    Each move that it tries is a step, and counts as an expansion. It returns `FOUND` after `until`
    steps, and is `DONE` at a goal or where it can go no further.
    """

    has_change: Final[bool]
    has_draw: Final[bool]

    def __init__(self, problem: LocalProblem, seed: int) -> None:
        super().__init__()
        self.has_change = overrides(problem, "change")
        self.has_draw = overrides(problem, "random_action")
        self.sign = -1.0 if problem.maximize else 1.0
        self.dice = Dice(seed)
        self.until = 0
        self.loss = self.least = math.inf
        self.greatest = 0.0
        """The largest finite loss so far, in size. Sums of changes are rounded on that scale."""
        self.is_done = False
        self.states: Stack[Any] = Stack(Holds.STATES)
        """The start, the present state and the best."""
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        """Those of the present state, once they have been listed."""

    def begin(self, problem: LocalProblem, start: Any) -> None:
        for _ in (START, HERE, BEST):
            self.states.append(start)
        self.arrive(problem, start, self.loss_of(problem, start))

    def loss_of(self, problem: LocalProblem, state: Any) -> float:
        value = problem.value(state)
        if not value >= -math.inf:
            raise bad_number("value", value, state)
        return self.sign * value

    def child(self, problem: LocalProblem, state: Any, action: Any) -> Any:
        self.generated += 1
        return step_result(problem, state, action)

    def loss_after(self, problem: LocalProblem, state: Any, action: Any) -> float:
        """By `change`, which builds no state. Infinities cannot be added up."""
        if self.has_change and -math.inf < self.loss < math.inf:
            change = problem.change(state, action)
            if not change >= -math.inf:
                raise bad_number("change", change, state, action)
            return self.loss + self.sign * change
        return self.loss_of(problem, self.child(problem, state, action))

    def can_draw(self, problem: LocalProblem, state: Any) -> bool:
        return self.has_draw or self.has_actions(problem, state)

    def has_actions(self, problem: LocalProblem, state: Any) -> bool:
        if not self.actions:
            self.actions.extend(problem.actions(state))
        return len(self.actions) > 0

    def draw(self, problem: LocalProblem, state: Any) -> Any:
        if self.has_draw:
            return problem.random_action(state, self.dice)
        return self.actions[self.dice.randrange(len(self.actions))]

    def arrive(self, problem: LocalProblem, state: Any, loss: float) -> None:
        """Make `state` the present one."""
        if self.has_change and self.greatest < abs(loss) < math.inf:
            self.greatest = abs(loss)
        self.states[HERE], self.loss = state, loss
        self.actions.clear()
        self.is_done = bool(problem.is_goal(state))
        if loss < self.least or self.is_done:
            self.states[BEST], self.least = state, loss
