"""Hill climbing, with restarts."""

from dataclasses import dataclass
from typing import Any

from searchkit.engines import DONE, FOUND, PAUSED
from searchkit.families.local import LocalProblem
from searchkit.run import Run, require_whole
from searchkit.strategies.local.solver import LocalSolver
from searchkit.strategies.local.stages import ENDLESS
from searchkit.strategies.local.wandering import HERE, START, Wandering


@dataclass(frozen=True)
class HillClimbing(LocalSolver):
    """Take the best move until no move improves the value. Then walk at random, and climb again.

    It needs a `LocalProblem`, and returns the best state that it met, which may not be the best
    there is. Each random walk is longer than the last, and at least twice as long as the climb
    before it.

    Russell and Norvig, "Artificial Intelligence: A Modern Approach", chapter 4.

        >>> from problems.salesman import Salesman
        >>> from searchkit import HillClimbing, solve
        >>> square = Salesman([(0, 0), (1, 1), (0, 1), (1, 0)])
        >>> solve(square, HillClimbing(restarts=0)).value
        4.0

    Attributes:
        steps: How many moves to try. With None it goes on until `restarts`, the time limit or the
            node limit ends it; with none of those, for a million moves.
        seed: Chooses the random moves. With the same seed and steps, the answer is the same.
        restarts: How often to climb again; 0 stops at the first peak. None sets no bound.
    """

    restarts: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.restarts is not None:
            require_whole("restarts", self.restarts, least=0)

    def steps_for(self, run: Run) -> int | None:
        return super().steps_for(run) if self.restarts is None else self.steps or ENDLESS

    def kernel(self, problem: LocalProblem, start: Any) -> "Climbing":
        restarts = ENDLESS if self.restarts is None else min(self.restarts, ENDLESS)
        return Climbing(problem, start, self.seed, restarts)


class Climbing(Wandering):
    """Steepest descent of the loss. `cursor` is the next of the present state's actions to try."""

    def __init__(self, problem: LocalProblem, start: Any, seed: int, restarts: int) -> None:
        super().__init__(problem, start, seed)
        self.restarts = restarts
        self.climbs = self.climbed = 0
        self.walk = 0
        """How many random moves are still to make."""
        self.cursor = 0
        self.choice, self.choice_loss = -1, 0.0
        """The best of the actions so far, if any is for the better."""

    def may_list(self) -> bool:
        return True

    def step(self, problem: LocalProblem) -> int:
        while not self.is_done:
            if self.has_news and self.take_news():
                return PAUSED
            state = self.states[HERE]
            is_walking = self.walk > 0 and self.can_draw(problem, state)
            while is_walking or (self.has_actions(problem, state) and self.cursor < self.count):
                if self.expanded >= self.until:
                    return FOUND
                if self.expanded >= self.limit:
                    return PAUSED
                self.expanded += 1
                if is_walking:
                    self.walk -= 1
                    child = self.child(problem, state, self.draw(problem, state))
                    self.arrive(problem, child, self.loss_of(problem, child))
                    break
                self.weigh(self.loss_after(problem, state, self.action_at(self.cursor)))
            else:
                if not (self.choice >= 0 and self.climb(problem, state)):
                    self.restart(problem)
        return DONE

    def weigh(self, loss: float) -> None:
        if loss < (self.loss if self.choice < 0 else self.choice_loss):
            self.choice, self.choice_loss = self.cursor, loss
        self.cursor += 1

    def climb(self, problem: LocalProblem, state: Any) -> bool:
        """Take the best move, unless its gain was only the rounding of `change`."""
        action = self.action_at(self.choice)
        child = self.child(problem, state, action)
        self.cursor, self.choice = 0, -1
        loss = self.loss_of(problem, child)
        if self.has_change:
            self.audit(problem, state, action, self.choice_loss, loss)
        if loss >= self.loss:
            return False
        self.climbed += 1
        self.arrive(problem, child, loss)
        return True

    def restart(self, problem: LocalProblem) -> None:
        """A walk sets out from the peak; or if that has no actions, from the start."""
        if self.walk == 0:
            self.climbs += 1
        self.walk, self.climbed, self.cursor = 2 * self.climbed + self.climbs, 0, 0
        if self.count == 0:
            self.arrive(problem, self.states[START], self.loss_of(problem, self.states[START]))
        self.is_done = self.climbs > self.restarts or self.expanded == 0
