"""What the kernels of local search share: a present state, its moves, and the best one so far."""

import math
from typing import Any, Final

from searchkit.engines import Holds, Kernel, Stack
from searchkit.errors import bad_number
from searchkit.families import overrides
from searchkit.families.local import LocalProblem
from searchkit.run.changes import disagree, next_audit, wrong_change
from searchkit.strategies.dice import Dice, place_among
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
    keeps_ranges: Final[bool]  # type: ignore[misc]

    def __init__(self, problem: LocalProblem, start: Any, seed: int) -> None:
        super().__init__()
        self.has_change = overrides(problem, "change")
        self.has_draw = overrides(problem, "random_action")
        self.keeps_ranges = self.may_list() and isinstance(problem.actions(start), range)
        self.sign = -1.0 if problem.maximize else 1.0
        self.dice = Dice(seed)
        self.until = 0
        self.loss = self.least = math.inf
        self.greatest = 0.0
        """The largest finite loss so far, in size. Sums of changes are rounded on that scale."""
        self.audit_at = 0
        """The step at which `change` is next held to `value`."""
        self.is_done = False
        self.pauses_at_best = False
        """Whether Python is to see each new best state, and not only the one at a pause."""
        self.has_news = False
        self.states: Stack[Any] = Stack(Holds.STATES)
        """The start, the present state and the best."""
        self.actions: Stack[Any] = Stack(Holds.ACTIONS)
        """Those of the present state, once they have been listed. A `range` is not."""
        self.count = 0
        """How many they are."""
        self.first, self.stride = 0, 0
        """Where they are a range, its start and its step."""

    def may_list(self) -> bool:
        """Whether it has any use for `actions`."""
        return not self.has_draw

    def begin(self, problem: LocalProblem, start: Any) -> None:
        for _ in (START, HERE, BEST):
            self.states.append(start)
        self.arrive(problem, start, self.loss_of(problem, start))

    def loss_of(self, problem: LocalProblem, state: Any) -> float:
        value = problem.value(state)
        if not value >= -math.inf:
            raise bad_number("value", value, state)
        return self.sign * float(value)

    def child(self, problem: LocalProblem, state: Any, action: Any) -> Any:
        self.generated += 1
        return step_result(problem, state, action)

    def loss_after(self, problem: LocalProblem, state: Any, action: Any) -> float:
        """By `change`, which builds no state. Infinities cannot be added up."""
        if self.has_change and -math.inf < self.loss < math.inf:
            change = problem.change(state, action)
            if not change >= -math.inf:
                raise bad_number("change", change, state, action)
            loss = self.loss + self.sign * float(change)
            if self.expanded >= self.audit_at and -math.inf < loss < math.inf:
                self.audit_at = next_audit(self.expanded)
                actual = self.loss_of(problem, step_result(problem, state, action))
                self.audit(problem, state, action, loss, actual)
            return loss
        return self.loss_of(problem, self.child(problem, state, action))

    def audit(
        self, problem: LocalProblem, state: Any, action: Any, expected: float, actual: float
    ) -> None:
        """Raise unless the loss after `action` is what `change` has led to expect."""
        if disagree(expected, actual, self.greatest):
            raise wrong_change(problem, state, action)

    def can_draw(self, problem: LocalProblem, state: Any) -> bool:
        return self.has_draw or self.has_actions(problem, state)

    def has_actions(self, problem: LocalProblem, state: Any) -> bool:
        if self.count == 0:
            actions = problem.actions(state)
            if self.keeps_ranges and isinstance(actions, range):
                self.count, self.first, self.stride = len(actions), actions.start, actions.step
            else:
                self.actions.extend(actions)
                self.count = len(self.actions)
        return self.count > 0

    def action_at(self, place: int) -> Any:
        if self.keeps_ranges and not self.actions:
            return self.first + place * self.stride
        return self.actions[place]

    def draw(self, problem: LocalProblem, state: Any) -> Any:
        if self.has_draw:
            return problem.random_action(state, self.dice)
        return self.action_at(place_among(self.dice, self.count))

    def arrive(self, problem: LocalProblem, state: Any, loss: float) -> None:
        """Make `state` the present one."""
        if self.has_change and self.greatest < abs(loss) < math.inf:
            self.greatest = abs(loss)
        self.states[HERE], self.loss = state, loss
        self.actions.clear()
        self.count = 0
        self.is_done = bool(problem.is_goal(state))
        if loss < self.least or self.is_done:
            self.states[BEST], self.least = state, loss
            self.has_news = self.pauses_at_best

    def take_news(self) -> bool:
        """Returns whether to pause for it. At the end of a stage, Python looks anyway."""
        self.has_news = False
        return self.expanded < self.until
