"""The best that a search has found so far, and what it has proved. A restart keeps this."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from searchkit.results import Solution, loss


class BestState(NamedTuple):
    """A state that a local search has met. Its first two fields rank it: less is better."""

    misses_goal: bool
    loss: float
    state: Any


class Incumbent:
    """`on_better` is given the rank of each that it keeps. Less is better."""

    def __init__(self, on_better: Callable[[Any], None] | None = None) -> None:
        self._on_better = on_better or (lambda rank: None)
        self.solution: Solution | None = None
        self.state: BestState | None = None
        """What a local search has in place of a solution."""
        self.ceiling = math.inf
        """The `loss` of the best solution that is known to exist."""
        self.floor = -math.inf
        """No solution from the present starts has less `loss`."""
        self.has_all_starts = True
        """Whether those are all the starts, so that `floor` holds for the whole search."""
        self.closest: Solution | None = None
        self.nearest = math.inf
        """The heuristic at the end of `closest`."""
        self.is_optimal = False
        """Whether the solution that the solver gives, unless it is stopped, is a best one."""

    def offer(self, solution: Solution | None) -> None:
        """Keep `solution`, if it is better."""
        if solution and (self.solution is None or loss(solution) < loss(self.solution)):
            self.solution, self.ceiling = solution, min(self.ceiling, loss(solution))
            self._on_better(loss(solution))

    def keep(self, line: Solution, number: float) -> None:
        """Keep a line of play in a game. Those are ranked by their `number`, and not their loss."""
        self.solution = line
        self._on_better(-number)

    def offer_state(self, state: BestState) -> None:
        """Keep `state` unless a better one is known. A goal is better than any other state."""
        if self.state is None or state[:2] <= self.state[:2]:
            self.state, self.ceiling = state, state.loss
            self._on_better(state[:2])

    def offer_closest(self, path: Solution, remaining: float) -> None:
        """Keep `path`, if the heuristic at its end is the lowest so far."""
        if remaining < self.nearest:
            self.closest, self.nearest = path, remaining

    def bound(self, floor: float | None, ceiling: float = math.inf) -> None:
        """No solution loses less than `floor`, and one exists that loses `ceiling`."""
        if floor is not None:
            self.floor = floor
        self.ceiling = min(self.ceiling, ceiling)

    def claim_optimal(self, is_optimal: bool = True) -> None:
        self.is_optimal = is_optimal

    def conclude(self, solution: Solution | None, is_proved: bool) -> None:
        """The search ends with `solution`. It `is_proved` if there can be no better one."""
        if self.floor > -math.inf or self.ceiling < math.inf:  # Else the loss may be dear to find.
            self.ceiling = math.inf if solution is None else loss(solution)
            if is_proved:
                self.floor = self.ceiling

    def reported(self, sign: int) -> tuple[float | None, float | None]:
        """The `best` and the `bound` of `Stats`. With a `sign` of -1, more is better."""
        floor = min(self.floor, self.ceiling) if self.has_all_starts else -math.inf
        return _reported(self.ceiling, sign), _reported(floor, sign)


def _reported(least: float, sign: int) -> float | None:
    """Compiled code may have kept a whole number as a float."""
    if abs(least) == math.inf:
        return None
    if isinstance(least, float) and least.is_integer() and abs(least) < 2**53:
        least = int(least)
    return least if sign > 0 else -least
