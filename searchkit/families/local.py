"""Problems that ask for the best state, and care nothing for the way to it."""

from abc import abstractmethod
from typing import Any

from searchkit.problem import A, Problem, S


class LocalProblem(Problem[S, A]):
    """A `Problem` in which every state is an answer, and `solve` looks for one of good value.

    Supply `initial`, `actions`, `result` and `value`, and set `maximize`. `Annealing` and
    `HillClimbing` search it, and neither proves that its answer is the best. `solve` returns a
    `LocalResult`; `solutions` and `count` raise `StrategyError`.

        >>> from searchkit import HillClimbing, LocalProblem, solve
        >>> class Nearest(LocalProblem):  # Which whole number has the square nearest to 150?
        ...     maximize = False
        ...     def initial(self):
        ...         return 1
        ...     def actions(self, number):
        ...         return [-1, 1] if number else [1]
        ...     def result(self, number, step):
        ...         return number + step
        ...     def value(self, number):
        ...         return abs(number * number - 150)
        >>> result = solve(Nearest(), HillClimbing(restarts=0))
        >>> result.state, result.value
        (12, 6)
    """

    maximize: bool
    """True if a high value is good, and False if a low one is. It has no default."""

    @abstractmethod
    def value(self, state: S, /) -> float:
        """What `state` is worth."""

    def change(self, state: S, action: A, /) -> float:
        """What `action` adds to the value. With this method, a rejected move builds no state."""
        return self.value(self.result(state, action)) - self.value(state)

    def random_action(self, state: S, rng: Any, /) -> A:
        """One of the actions, drawn without listing them all.

        Draw with `rng.random()`, `rng.randrange(stop)`, `rng.randrange(start, stop)` and
        `rng.choice(sequence)` alone, so that a seed fixes the search.
        """
        actions = self.actions(state)
        action: A = rng.choice(actions if isinstance(actions, range) else list(actions))
        return action

    def is_goal(self, state: S, /) -> bool:
        """Whether `state` is good enough to end the search. Without this method, none is."""
        return bool(super().is_goal(state))  # type: ignore[safe-super]  # Another base may have one.


def lacks_direction(problem: LocalProblem) -> str | None:
    if getattr(problem, "maximize", None) in (True, False):
        return None
    return (
        f"{type(problem).__name__} must say which values are good: "
        "give it maximize = True for high ones, or maximize = False for low ones"
    )
