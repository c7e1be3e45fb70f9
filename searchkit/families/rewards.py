"""Problems that ask for the most reward, where others ask for the least cost."""

import math
from abc import abstractmethod

from searchkit.problem import A, Problem, S


class RewardProblem(Problem[S, A]):
    """A puzzle in which `solve` finds the path with the most reward.

    Supply `initial`, `actions`, `result` and `reward`. A path repeats no state, and ends at its
    first goal. With no `is_goal` it may end anywhere, even at the start.

    Set `acyclic = True` if that is so. Otherwise what a state is worth depends on the way to it,
    and every path has to be tried.
    """

    @abstractmethod
    def reward(self, state: S, action: A, /) -> float:
        """What one step gains, of either sign. A step that gains minus infinity is closed."""

    def bound(self, state: S, /) -> float:
        """A guess at what can still be gained from `state`; never too low."""
        return math.inf

    def is_goal(self, state: S, /) -> bool:
        """Whether a path ends at `state`. Without this method, a path may end anywhere."""
        return bool(super().is_goal(state))  # type: ignore[safe-super]  # Another base may have one.
