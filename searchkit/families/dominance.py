"""Dominance: a state need not be searched if another is at least as good in every way."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any


class Dominance:
    """A mixin for a problem in which some states make others needless.

    For example, being at a place early is at least as good as being there late. Supply `group` and
    `dominates`. `solve` then drops a state if another of its group dominates it, and was reached at
    no more cost, or with no less reward. If `dominates` is wrong, the best solution may be lost.

    `AStar`, `UniformCost` and `AnytimeBeam` use it, and the other strategies ignore it. A
    `RewardProblem` must be `acyclic` to gain from it.

    Kuroiwa and Beck, "Domain-independent dynamic programming", 2023.

        >>> from searchkit import Dominance, Problem, solve
        >>> class Trip(Problem, Dominance):  # Pass three towns in five hours, paying the least.
        ...     def initial(self):
        ...         return 0, 0  # The town, and the hour.
        ...     def actions(self, state):
        ...         return [hours for hours in (1, 2, 3) if state[1] + hours <= 5]
        ...     def result(self, state, hours):
        ...         return state[0] + 1, state[1] + hours
        ...     def cost(self, state, hours):
        ...         return 4 if hours == 1 else 1
        ...     def is_goal(self, state):
        ...         return state[0] == 3
        ...     def group(self, state):
        ...         return state[0]
        ...     def dominates(self, a, b):
        ...         return a[1] <= b[1]
        >>> solve(Trip()).cost
        6
    """

    @abstractmethod
    def group(self, state: Any, /) -> Hashable:
        """What two states must share to be compared, such as all but the time."""

    @abstractmethod
    def dominates(self, a: Any, b: Any, /) -> bool:
        """Whether each way on from `b` is matched from `a`: no worse, and in no more steps."""
