"""Depth-first searches on many cores, on a cluster, and across crashes.

One idea serves all three: a path from the root marks a unit of work (`units`). A worker walks a
unit for a slice of time and hands back the rest, cut in two (`tasks`). The coordinator keeps the
units in the order of one worker (`coordinator`, `ledger`), and a copy of that list is a checkpoint.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from searchkit.errors import InputError, StrategyError
from searchkit.parallel.checkpoint import Checkpoint
from searchkit.parallel.coordinator import Coordinator
from searchkit.parallel.forest import Forest
from searchkit.parallel.pool import check_executor
from searchkit.parallel.seeds import Seeds
from searchkit.results import Solution
from searchkit.run import Run, Solver
from searchkit.strategies.games.monte_carlo import MonteCarlo
from searchkit.strategies.local.solver import LocalSolver
from searchkit.strategies.paths.backtracking import Backtracking
from searchkit.strategies.paths.walker import WalkingSolver

_WALKERS = "Backtracking, Permutations, IDAStar, IterativeDeepening, BranchAndBound"


def split(solver: Solver, name: str, run: Run) -> Solver:
    """`solver`, on the workers and with the checkpoint that the options of `run` ask for."""
    check_executor(run.request.options.executor)
    if isinstance(solver, LocalSolver):
        return Seeds(solver)
    if isinstance(solver, MonteCarlo):
        return Forest(solver)
    if not isinstance(solver, WalkingSolver):
        able = "" if Backtracking().why_unfit(run.problem, "count") else _WALKERS
        able = "MonteCarlo" if solver.answer == "move" else able
        raise StrategyError(
            f"{name} cannot be split, so it takes no workers, executor or checkpoint"
            + (f"; these can: {able}" if able else "")
        )
    if run.request.options.checkpoint is not None and run.verb == "solutions":
        raise InputError("a checkpoint is for count and solve; solutions cannot be resumed")
    return Split(solver)


@dataclass(frozen=True)
class Split(Solver):
    """`asked`, with a coordinator for its walker."""

    asked: WalkingSolver

    def run_solutions(self, run: Run) -> Iterator[Solution]:
        if run.only_compiles:
            yield from self.asked.run_solutions(run)
            return
        with ExitStack() as stack:
            checkpoint = None
            if run.request.options.checkpoint is not None:
                checkpoint = Checkpoint(run.request.options.checkpoint, run, self.asked)
                stack.callback(checkpoint.close)
                stack.callback(checkpoint.note_problem)
            walker = stack.enter_context(Coordinator(run, checkpoint))
            found = self.asked.run_walks(run, walker)
            if run.verb == "solutions":
                yield from found
            first = next(found, None)
        if first is not None:  # `solve` never asks for a second, so all is closed by now.
            yield first
