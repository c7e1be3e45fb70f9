"""What a strategy is: a generator of solutions that the driver keeps within its limits."""

from collections.abc import Iterator
from typing import Any, ClassVar

from searchkit.errors import StrategyError
from searchkit.problem import Problem


class Strategy:
    """A way to search. For one of your own, subclass this and write `search`."""

    complete: ClassVar[bool] = False
    """A promise that `search` yields every solution before it ends.

    Without it, an end with nothing found is `STOPPED`, and `solutions` raises `LimitReached`.
    """

    optimal: ClassVar[bool] = False
    """A promise that the first solution is a cheapest one."""

    def search(self, problem: Problem, start: Any) -> Iterator[Any]:
        """Yield solutions, each as its actions from `start`. For a `LocalProblem`, yield states.

        Calls to `problem.actions` and `problem.result` are counted, traced and held to the limits.
        """
        raise StrategyError(f"{type(self).__name__} has no search(problem, start): define it")

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
