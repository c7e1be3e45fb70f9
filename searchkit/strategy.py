"""What a strategy is: a generator of solutions that the driver keeps within its limits."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from searchkit.errors import StrategyError
from searchkit.problem import Problem
from searchkit.results import Reason, Result, Solution, Status
from searchkit.run.driver import Run, Stop, Verb
from searchkit.run.metered import checked_path, metered


class Strategy:
    """A way to search. For one of your own, subclass this and write `search`."""

    complete: ClassVar[bool] = False
    """A promise that `search` yields every solution before it ends.

    Without it, an end with nothing found is `STOPPED`, and `solutions` raises `LimitReached`.
    """

    optimal: ClassVar[bool] = False
    """A promise that the first solution is a cheapest one."""

    def search(self, problem: Problem[Any, Any], start: Any) -> Iterator[Iterable[Any]]:
        """Yield solutions, each as its actions from `start`.

        Calls to `problem.actions` and `problem.result` are counted, traced and held to the limits.
        """
        raise StrategyError(f"{type(self).__name__} has no search(problem, start): define it")

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    # The driver's side, which the built-in strategies replace.

    def _misfit(self, problem: Problem[Any, Any], verb: Verb) -> str | None:
        """Why this cannot do `verb` on `problem`, as the rest of a sentence about it; or None."""
        return None

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        """The solutions, for a start that is neither a goal nor known to be hopeless."""
        run.engine.stay_in_python(f"{type(self).__name__}.search runs in Python")
        run.optimal = self.optimal
        found = self.search(metered(run), run.start)
        if not isinstance(found, Iterator):
            raise StrategyError(f"{type(self).__name__}.search must yield its solutions")
        for actions in found:
            yield checked_path(run, actions, type(self).__name__)
            run.check()
        if not self.complete:
            raise Stop(Reason.INCOMPLETE)

    def _count(self, run: Run) -> None:
        """Set `run.found`, also when stopped."""
        for number, _ in enumerate(self._search(run), 1):
            run.found = number

    def _solve(self, run: Run) -> Result[Any, Any]:
        try:
            solution = next(self._search(run), None)
        except Stop as stop:
            return Result(
                status=Status.STOPPED,
                solution=run.best,
                closest=None if run.best else run.closest,
                reason=stop.reason,
                strategy=self,
                stats=run.stats(),
            )
        if solution is None:
            status = Status.NO_SOLUTION
            return Result(status=status, closest=run.closest, strategy=self, stats=run.stats())
        return Result(
            status=Status.SOLVED,
            solution=solution,
            optimal=run.optimal,
            strategy=self,
            stats=run.stats(),
        )

    _plays: ClassVar[bool] = False
    """Whether this picks a move in a game rather than a path to a goal."""

    _informed: ClassVar[bool] = False
    """Whether this relies on the heuristic never being too high."""
