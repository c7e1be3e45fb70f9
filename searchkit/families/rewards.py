"""Problems that ask for the most reward, where others ask for the least cost."""

import math
from abc import abstractmethod

from searchkit.problem import A, Problem, S


class RewardProblem(Problem[S, A]):
    """A `Problem` in which `solve` finds the path with the most reward.

    Supply `initial`, `actions`, `result` and `reward`. A path repeats no state, and ends at its
    first goal. With no `is_goal` it may end anywhere, even at the start.

    Set `acyclic = True` if no path can return to a state. Otherwise what a state is worth depends
    on the way to it, and every path has to be tried. Only `DynamicProgramming`, `BranchAndBound`
    and `AnytimeBeam` solve it; `solve` raises `StrategyError` for the other built-in strategies.

        >>> from searchkit import RewardProblem, solve
        >>> class Rod(RewardProblem):  # Cut a rod of length 4 into the pieces that sell best.
        ...     acyclic = True
        ...     def initial(self):
        ...         return 4
        ...     def actions(self, left):
        ...         return range(1, left + 1)
        ...     def result(self, left, piece):
        ...         return left - piece
        ...     def reward(self, left, piece):
        ...         return [0, 1, 5, 8, 9][piece]
        >>> solve(Rod()).solution
        Solution(actions=(2, 2), reward=10)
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
