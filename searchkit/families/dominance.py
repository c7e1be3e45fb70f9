"""Dominance: a state need not be searched if another is at least as good in every way."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any


class Dominance:
    """A mixin for a problem in which some states make others needless, as arriving early does.

    Within a group, `solve` drops a state if another dominates it and was reached no worse.
    `AStar`, `UniformCost` and `AnytimeBeam` do so; a `RewardProblem` must be `acyclic` for it.

    Kuroiwa and Beck, "Domain-independent dynamic programming", 2023.
    """

    @abstractmethod
    def group(self, state: Any, /) -> Hashable:
        """What two states must share to be compared, such as all but the time."""

    @abstractmethod
    def dominates(self, a: Any, b: Any, /) -> bool:
        """Whether each way on from `b` is matched from `a`: no worse, and in no more steps."""
