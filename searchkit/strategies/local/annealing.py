"""Simulated annealing, with a thermostat in place of a schedule."""

import math
from dataclasses import dataclass
from typing import Any, Final

from searchkit.engines import DONE, FOUND, PAUSED
from searchkit.families.local import LocalProblem
from searchkit.strategies.local.solver import LocalSolver
from searchkit.strategies.local.stages import Stage
from searchkit.strategies.local.wandering import HERE, Wandering

_FIRST_SHARE: Final = 0.2
"""So many of the first stage's steps should be for the worse."""
_LAST_RISES: Final = 0.5
"""At the last stage's temperature, so many of all the steps should be."""
_MOST_COOLING: Final = 30
"""Over a whole search, the temperature's logarithm can move so far."""
_ROUNDING: Final = 1e-12
_NEVER: Final = 22
"""A rise of so many temperatures is less likely than any throw of the dice."""


@dataclass(frozen=True)
class Annealing(LocalSolver):
    """Try random moves. Take each that is no worse, and worse ones ever more seldom.

    It needs a `LocalProblem`, and returns the best state that it met, which may not be the best
    there is. More steps tend to give a better answer. There is no temperature to set: it adjusts
    its own, so that the share of worsening moves that it takes falls from a fifth to almost none.

    Kirkpatrick, Gelatt and Vecchi, "Optimization by simulated annealing", 1983.

        >>> from problems.salesman import Salesman
        >>> from searchkit import Annealing, solve
        >>> square = Salesman([(0, 0), (1, 1), (0, 1), (1, 0)])
        >>> solve(square, Annealing(steps=100)).value
        4.0

    Attributes:
        steps: How many moves to try. With None it goes on until the time limit or the node limit;
            with neither, for a million moves.
        seed: Chooses the moves. With the same seed and steps, the answer is the same.
    """

    def kernel(self, problem: LocalProblem, start: Any) -> "Metropolis":
        return Metropolis(problem, start, self.seed)

    def after_stage(self, kernel: "Metropolis", stage: Stage) -> None:
        if kernel.temperature < math.inf:
            kernel.temperature *= math.exp(_correction(kernel, stage))
        elif kernel.rises:
            kernel.temperature = _FIRST_SHARE * kernel.risen / kernel.rises
        kernel.rises = kernel.risen = 0.0


def _correction(kernel: "Metropolis", stage: Stage) -> float:
    """A damped step of Newton's method, on the logarithms of the temperature and the rises."""
    most = _MOST_COOLING / stage.among
    if not (kernel.rises and kernel.temperature):
        return most
    last_share = min(_LAST_RISES / (stage.steps * stage.among), _FIRST_SHARE)
    wanted = stage.steps * _FIRST_SHARE * (last_share / _FIRST_SHARE) ** stage.done
    slope = max(kernel.risen / kernel.rises / kernel.temperature, 1)
    return max(-most, min(min(2 * most, 1) * math.log(wanted / kernel.rises) / slope, most))


class Metropolis(Wandering):
    """Takes a move that raises the loss by `rise` with the chance exp(-rise / temperature)."""

    def __init__(self, problem: LocalProblem, start: Any, seed: int) -> None:
        super().__init__(problem, start, seed)
        self.temperature = math.inf
        self.rises = 0.0
        """The chances of this stage's moves for the worse, added up. A count would be noisier."""
        self.risen = 0.0
        """The same, each times its rise."""

    def step(self, problem: LocalProblem) -> int:
        while not self.is_done:
            if self.has_news and self.take_news():
                return PAUSED
            state = self.states[HERE]
            if not self.can_draw(problem, state):
                break
            while True:
                if self.expanded >= self.until:
                    return FOUND
                if self.expanded >= self.limit:
                    return PAUSED
                self.expanded += 1
                if self.try_move(problem, state, self.draw(problem, state)):
                    break
        return DONE

    def try_move(self, problem: LocalProblem, state: Any, action: Any) -> bool:
        """Make the move if it is accepted. With `change`, one that is not builds no state."""
        if self.has_change:
            if is_accepted := self.accepts(loss := self.loss_after(problem, state, action)):
                self.arrive(problem, self.child(problem, state, action), loss)
            return is_accepted
        child = self.child(problem, state, action)
        if is_accepted := self.accepts(loss := self.loss_of(problem, child)):
            self.arrive(problem, child, loss)
        return is_accepted

    def accepts(self, loss: float) -> bool:
        if loss <= self.loss:
            return True
        rise = loss - self.loss
        if rise >= _NEVER * self.temperature:
            return False
        chance = math.exp(-rise / self.temperature)
        if rise > _ROUNDING * abs(loss):
            self.rises += chance
            self.risen += chance * rise
        return self.dice.random() < chance
