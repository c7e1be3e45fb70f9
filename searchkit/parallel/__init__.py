"""Depth-first searches on many cores, on a cluster, and across crashes.

One idea serves all three: a path from the root marks a unit of work (`units`). A worker walks a
unit for a slice of time and hands back the rest, cut in two (`tasks`). The coordinator keeps the
units in the order of one worker (`coordinator`, `ledger`), and a copy of that list is a checkpoint.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from searchkit.errors import InputError, StrategyError
from searchkit.parallel.checkpoint import Checkpoint
from searchkit.parallel.coordinator import Coordinator
from searchkit.parallel.pool import check_executor
from searchkit.results import Solution
from searchkit.run.driver import Run
from searchkit.strategies.paths.shortest import Shortest
from searchkit.strategies.paths.walker import WalkingStrategy
from searchkit.strategy import Strategy
from searchkit.support.fingerprint import fingerprint

__all__: list[str] = []


def split(searcher: Strategy, run: Run) -> Strategy:
    """`searcher`, on the workers and with the checkpoint that the options of `run` ask for."""
    if not isinstance(searcher, WalkingStrategy):
        name = "shortest=True" if isinstance(searcher, Shortest) else type(searcher).__name__
        raise StrategyError(
            f"{name} cannot be split, so it takes no workers, executor or checkpoint; these can: "
            "Backtracking, Permutations, IDAStar, IterativeDeepening, BranchAndBound"
        )
    if run.options.checkpoint is not None and run.verb == "solutions":
        raise InputError("a checkpoint is for count and solve; solutions cannot be resumed")
    check_executor(run.options.executor)
    return Split(searcher)


@dataclass(frozen=True)
class Split(Strategy):
    """`asked`, with a coordinator for its walker."""

    asked: WalkingStrategy

    def _search(self, run: Run) -> Iterator[Solution[Any, Any]]:
        if run.rehearsal:
            yield from self.asked._search(run)
            return
        with ExitStack() as stack:
            checkpoint = None
            if run.options.checkpoint is not None:
                identity = fingerprint(run.problem, run.start, self.asked, run.verb)
                checkpoint = Checkpoint(run.options.checkpoint, identity)
                stack.callback(checkpoint.close)
            walker = stack.enter_context(Coordinator(run, checkpoint))
            found = self.asked._walks(run, walker)
            if run.verb == "solutions":
                yield from found
            first = next(found, None)
        if first is not None:  # `solve` never asks for a second, so all is closed by now.
            yield first

    def _count(self, run: Run) -> None:
        for _ in self._search(run):
            pass
