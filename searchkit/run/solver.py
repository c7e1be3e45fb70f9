"""The driver's side of a strategy."""

from collections.abc import Iterator
from typing import Any, ClassVar

from searchkit.families.family import COST, Answer, objective_of, why_unserved
from searchkit.problem import Problem
from searchkit.results import Result, Solution, Status
from searchkit.run.answers import detached
from searchkit.run.budget import Stop
from searchkit.run.driver import Run
from searchkit.run.request import Verb
from searchkit.strategy import Strategy


class Solver(Strategy):
    """A strategy that is given the `Run` itself, and so can set kernels to work.

    The built-in strategies are solvers, and `solver_for` makes one of a user's strategy.
    Nothing that this class adds to `Strategy` is public.
    """

    families: ClassVar[tuple[type, ...]] = (Problem,)
    """Those that it serves."""
    answer: ClassVar[Answer] = "path"
    """What it finds: a path to a goal, a move in a game, or a state."""
    trusts_heuristic: ClassVar[bool] = False
    """Whether it relies on the heuristic never being too high."""
    estimates_goals: ClassVar[bool] = True
    """Whether it asks for the heuristic of a goal too."""

    def search(self, problem: Problem, start: Any) -> Iterator[Any]:
        from searchkit.delegating import answers

        return answers(self, problem, start)

    def why_unfit(self, problem: Problem, verb: Verb) -> str | None:
        """Why it cannot do `verb` on `problem`, as the rest of a sentence about it; or None."""
        unserved = why_unserved(problem, self.families, self.answer)
        return unserved or self.objection(problem, verb)

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        """`why_unfit`, for a problem of a family that it serves."""
        objective = objective_of(problem)
        return None if objective is COST else f"knows nothing of {objective.name}s"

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
        """Tell `run` how many there are, in parts, so that the count so far outlives a `Stop`."""
        for _ in self.run_solutions(run):
            run.found += 1

    def run_solve(self, run: Run) -> Result:
        try:
            solution, reason = next(self.run_solutions(run), None), None
        except Stop as stop:
            solution, reason = run.incumbent.solution, stop.reason
        optimal = run.incumbent.is_optimal and solution is not None and reason is None
        run.incumbent.conclude(solution, is_proved=optimal or not (solution or reason))
        return Result(
            status=status_of(solution is not None, reason),
            solution=solution,
            optimal=optimal,
            closest=None if solution else run.incumbent.closest,
            reason=reason,
            strategy=self,
            stats=run.stats(),
            _problem=run.unwatched,
        )

    def best_so_far(self, run: Run) -> Result:
        """The incumbent as a result, while the search goes on."""
        solution = run.incumbent.solution
        return Result(
            status=Status.SOLVED,
            solution=solution and detached(solution),
            strategy=self,
            stats=run.stats(),
            _problem=run.unwatched,
        )


def status_of(found: bool, reason: object) -> Status:
    """How a search ended, given whether it `found` a solution and any `reason` that stopped it."""
    return Status.STOPPED if reason else Status.SOLVED if found else Status.NO_SOLUTION
