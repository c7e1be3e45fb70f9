"""The driver's side of a strategy."""

import math
from collections.abc import Iterator
from typing import ClassVar

from searchkit.families.family import family_of
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.problem import Problem
from searchkit.results import Result, Solution, Status, loss
from searchkit.run.driver import Run, Stop, Verb
from searchkit.strategy import Strategy


class Solver(Strategy):
    """A strategy that is given the `Run` itself, and so can set kernels to work.

    The built-in strategies are solvers, and `metered.solver_for` makes one of a user's strategy.
    Nothing that this class adds to `Strategy` is public.
    """

    families: ClassVar[tuple[type, ...]] = ()
    """Those that it serves; with none, it finds paths."""
    picks_move: ClassVar[bool] = False
    """Whether it picks a move in a game, rather than a path to a goal."""
    trusts_heuristic: ClassVar[bool] = False
    """Whether it relies on the heuristic never being too high."""
    estimates_goals: ClassVar[bool] = True
    """Whether it asks for the heuristic of a goal too."""

    def why_unfit(self, problem: Problem, verb: Verb) -> str | None:
        """Why it cannot do `verb` on `problem`, as the rest of a sentence about it; or None."""
        if self.families and not isinstance(problem, self.families):
            return "needs a " + " or a ".join(family.__name__ for family in self.families)
        if not self.families and isinstance(problem, LocalProblem | GeneralGame):
            return f"finds paths, which a {family_of(problem).name} does not ask for"
        return self.objection(problem, verb)

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        """`why_unfit`, for a problem of a family that it serves."""
        return "knows nothing of rewards" if isinstance(problem, RewardProblem) else None

    def takes_starts(self, problem: Problem) -> bool:
        """Whether it sets out from all of `run.starts` at once. Otherwise it gets one at a time."""
        return False

    def rests_on_estimates(self, result: Result) -> bool:
        """Whether the `optimal` and `bound` of `result` hold only if the heuristic is right."""
        return self.trusts_heuristic

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        """The solutions, for a start that is neither a goal nor known to be hopeless."""
        raise NotImplementedError

    def run_count(self, run: Run) -> None:
        """Count in `run.found`, which outlives a `Stop`. A kernel may add to it directly."""
        for _ in self.run_solutions(run):
            run.found += 1

    def run_solve(self, run: Run) -> Result:
        try:
            solution, reason = next(self.run_solutions(run), None), None
        except Stop as stop:
            solution, reason = run.best, stop.reason
        optimal = run.optimal and solution is not None and reason is None
        if run.floor > -math.inf or run.ceiling < math.inf:  # Else the cost may be dear to add up.
            run.ceiling = math.inf if solution is None else loss(solution)
            run.floor = run.ceiling if optimal or not (solution or reason) else run.floor
        return Result(
            status=status_of(solution is not None, reason),
            solution=solution,
            optimal=optimal,
            closest=None if solution else run.closest,
            reason=reason,
            strategy=self,
            stats=run.stats(),
        )


def status_of(found: bool, reason: object) -> Status:
    """How a search ended, given whether it `found` a solution and any `reason` that stopped it."""
    return Status.STOPPED if reason else Status.SOLVED if found else Status.NO_SOLUTION
