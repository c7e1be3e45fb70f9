"""The verbs: `solve`, `solutions`, `count` and `prepare`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar, Unpack, overload

from searchkit.engines.auto import Restart
from searchkit.errors import LimitReached, NotCompilable, brief
from searchkit.planning import plan
from searchkit.problem import A, Game, Problem, S
from searchkit.results import GameResult, Result, Solution
from searchkit.run.contract import explain
from searchkit.run.driver import Prepared, Run, Stop, running
from searchkit.run.options import Keywords
from searchkit.strategies.games.lookahead import GameStrategy
from searchkit.strategy import Strategy

R = TypeVar("R")

_KEPT = 10_000


@overload
def solve(
    problem: Game[S, A], strategy: GameStrategy | None = None, **options: Unpack[Keywords]
) -> GameResult[S, A]: ...
@overload
def solve(
    problem: Problem[S, A], strategy: Strategy | None = None, **options: Unpack[Keywords]
) -> Result[S, A]: ...
def solve(
    problem: Problem[S, A], strategy: Strategy | None = None, **options: Unpack[Keywords]
) -> Result[S, A]:
    """Find one solution, or the move to play in a game.

    With no `strategy` a sound one is picked, and `result.strategy` says which.
    At a limit the result is `STOPPED`, with the best solution so far where there is one.

    Other Args:
        start (S): The state to start from, in place of `problem.initial()`.
        engine (str): "auto", which starts in Python and compiles once that pays; "python";
            or "native", which raises `NotCompilable` if it cannot compile.
        time_limit (float): Seconds.
        node_limit (int): Expansions.
        memory_limit (int): Bytes for the search's tables; by default most of what is free.
        cancel (threading.Event): Stops the search when it is set.
        progress (bool | Callable): True for a bar, or a function that is given the `Stats` so far.
        workers (int): How many cores to use.
        executor (Executor): A Dask `Client` or a `concurrent.futures.Executor` to run on.
        checkpoint (str | Path): A file from which the same call goes on where it stopped.
    """
    with _explained():
        run, searcher = plan(problem, strategy, "solve", options)
    return execute(run, searcher._solve)


def solutions(
    problem: Problem[S, A],
    strategy: Strategy | None = None,
    *,
    shortest: bool = False,
    **options: Unpack[Keywords],
) -> Iterator[Solution[S, A]]:
    """Yield every solution lazily, or with `shortest` every cheapest one.

    A solution repeats no state and ends at the first goal on its way. The options are those of
    `solve`; the time between one solution and the request for the next is not counted.

    Raises:
        LimitReached: At a limit, so that a cut-off list never passes for a whole one.
    """
    with _explained():
        run, searcher = plan(problem, strategy, "solutions", options, shortest)
    return stream(run, searcher)


def count(
    problem: Problem[Any, Any],
    strategy: Strategy | None = None,
    *,
    shortest: bool = False,
    **options: Unpack[Keywords],
) -> int:
    """How many solutions `solutions` would yield, without building them.

    Raises:
        LimitReached: At a limit, with the count so far.
    """
    with _explained():
        run, searcher = plan(problem, strategy, "count", options, shortest)
    try:
        execute(run, searcher._count)
    except Stop as stop:
        raise LimitReached(stop.reason, run.found, (), run.stats()) from None
    return run.found


def prepare(problem: Problem[Any, Any], strategy: Strategy | None = None) -> None:
    """Compile `strategy` for `problem` now, so that later searches start at native speed.

    Raises:
        NotCompilable: If the problem cannot be compiled, with the line that prevents it.
    """
    with _explained():
        run, searcher = plan(problem, strategy, "solve", {"engine": "native"})
    rehearse(run, searcher._solve)
    if (strategy or searcher)._misfit(problem, "count") is None:
        run, searcher = plan(problem, strategy, "count", {"engine": "native"})
        rehearse(run, searcher._count)
    if run.engine.name != "native":
        raise NotCompilable(f"{brief(problem)} does not run natively: {run.engine.note}")


def rehearse(run: Run, work: Callable[[Run], object]) -> None:
    """Do `work` as far as the compiling of its first kernel."""
    run.rehearsal = True
    with suppress(Prepared):
        execute(run, work)


def execute(run: Run, work: Callable[[Run], R]) -> R:
    """Do `work`, again if the engine changes under it, and then close `run`."""
    try:
        while True:
            try:
                with _explained(run):
                    return work(run)
            except Restart:
                run.restart()
    finally:
        run.close()


def stream(run: Run, searcher: Strategy) -> Iterator[Solution[Any, Any]]:
    """The solutions of `run`, each once, although the engine may change on the way."""
    kept: list[Solution[Any, Any]] = []
    yielded = 0
    found: Iterator[Solution[Any, Any]] | None = None
    run.discount(run.seconds)
    try:
        while True:
            try:
                with _explained(run):
                    if found is None:
                        found = islice(searcher._search(run), yielded, None)
                    solution = next(found, None)
            except Restart:
                run.restart()
                found = None
                continue
            if solution is None:
                return
            yielded += 1
            if yielded <= _KEPT:
                kept.append(solution)
            paused = time.perf_counter()
            yield solution
            run.discount(time.perf_counter() - paused)
    except Stop as stop:
        raise LimitReached(stop.reason, yielded, tuple(kept), run.stats()) from None
    finally:
        del found
        run.close()


@contextmanager
def _explained(run: Run | None = None) -> Iterator[None]:
    """Call the user's methods on behalf of `run`, and explain a broken contract."""
    token = running.set(run)
    try:
        yield
    except TypeError as error:
        if explanation := explain(error):
            raise explanation from error
        raise
    finally:
        running.reset(token)
