"""The verbs: `solve`, `solutions`, `count`, `distances`, `prepare` and `migrate_checkpoint`."""

from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from typing import Literal, Unpack, overload

from searchkit.errors import InputError, NotCompilable, brief
from searchkit.families import lacks_goal
from searchkit.families.general_game import GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.planning import Measurement, Search
from searchkit.problem import A, Game, Problem, S
from searchkit.results import GameResult, LocalResult, Result, Solution
from searchkit.run.options import Keywords
from searchkit.strategies.own import solver_for
from searchkit.strategies.paths.backtracking import Backtracking
from searchkit.strategies.paths.distances import Distances
from searchkit.strategy import GameStrategy, Strategy


@overload
def solve(
    problem: Game[S, A] | GeneralGame[S, A],
    strategy: GameStrategy | None = None,
    **options: Unpack[Keywords],
) -> GameResult[S, A]: ...
@overload
def solve(
    problem: LocalProblem[S, A], strategy: Strategy | None = None, **options: Unpack[Keywords]
) -> LocalResult[S, A]: ...
@overload
def solve(
    problem: Problem[S, A], strategy: Strategy | None = None, **options: Unpack[Keywords]
) -> Result[S, A]: ...
def solve(
    problem: Problem[S, A], strategy: Strategy | None = None, **options: Unpack[Keywords]
) -> Result[S, A]:
    """Find one solution, the move to play in a game, or a good state of a `LocalProblem`.

    With no `strategy` a sound one is picked, and `result.strategy` says which.
    At a limit the result is `STOPPED`, with the best solution so far where there is one. Under a
    `time_limit`, a picked strategy that has none by half time lets `AnytimeBeam` look for one.

    Other Args:
        start (S): The state to start from, in place of `problem.initial()`.
        starts (Iterable[S]): Several, for the best solution from any of them.
        engine (str): "auto", which starts in Python and compiles beside the search; "python";
            or "native", which raises `NotCompilable` if it cannot compile.
        time_limit (float): Seconds.
        node_limit (int): Expansions.
        memory_limit (int): Bytes for the search's tables; by default most of what is free.
        cancel (threading.Event): Stops the search when it is set.
        progress (bool | Callable): True for a bar, or a function that is given the `Stats` so far.
        workers (int): How many cores to use.
        executor (Executor): A Dask `Client` or a `concurrent.futures.Executor` to run on.
        checkpoint (str | Path): A file from which the same call goes on where it stopped.
        on_best (Callable): Is given a result each time that the best so far improves.
    """
    return Search(problem, strategy, "solve", options).result()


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
    return Search(problem, strategy, "solutions", options, shortest).solutions()


def count(
    problem: Problem,
    strategy: Strategy | None = None,
    *,
    shortest: bool = False,
    **options: Unpack[Keywords],
) -> int:
    """How many solutions `solutions` would yield, without building them.

    With no `strategy`, an `acyclic` problem has its repeated states merged where that pays.

    Raises:
        LimitReached: At a limit, with the count so far.
    """
    return Search(problem, strategy, "count", options, shortest).count()


def distances(
    problem: Problem[S, A], *, max_cost: float | None = None, **options: Unpack[Keywords]
) -> Distances[S, A]:
    """The least cost of reaching each state, as a mapping with the cheapest first.

    It needs no `is_goal`, and goes on past goals. The options are those of `solve`, but for
    `workers`, `executor`, `checkpoint` and `on_best`. With `starts`, a cost is from the nearest.

        >>> from problems.maze import Maze
        >>> dict(distances(Maze.parse("S#.G/...."), max_cost=2))
        {(0, 0): 0, (1, 0): 1, (1, 1): 2}

    Args:
        problem: Its steps and their costs.
        max_cost: Leave out the states that cost more than this.

    Raises:
        LimitReached: At a limit, so that part of the space never passes for the whole.
    """
    return Measurement(problem, max_cost, options).result()


def prepare(problem: Problem, strategy: Strategy | None = None) -> None:
    """Compile `strategy` for `problem` now, so that later searches start at native speed.

    For a problem with no `is_goal`, it compiles `distances`.

    Raises:
        NotCompilable: If `solve` cannot be compiled for it, with the line that prevents it.
    """
    searches = _to_prepare(problem, strategy)
    with (first := next(searches)).run.compiling():
        first.result()
    if first.run.engine.name != "native":
        raise NotCompilable(f"{brief(problem)} does not run natively: {first.run.engine.note}")
    for search in searches:  # One that shows more than paths may not compile, though `solve` does.
        with suppress(NotCompilable), search.run.compiling():
            search.result()


def _to_prepare(problem: Problem, strategy: Strategy | None) -> Iterator[Search | Measurement]:
    if strategy is None and lacks_goal(problem):
        yield Measurement(problem, None, {"engine": "native"}, only_prepares=True)
        return
    for verb in ("solve", "count", "solutions"):
        if verb == "solve" or not solver_for(strategy or Backtracking()).why_unfit(problem, verb):
            yield Search(problem, strategy, verb, {"engine": "native"}, only_prepares=True)


def migrate_checkpoint(
    path: str | PathLike[str],
    problem: Problem[S, A],
    strategy: Strategy | None = None,
    *,
    verb: Literal["count", "solve"],
    start: S | None = None,
) -> None:
    """Say which search a format 1 checkpoint of a shipped puzzle belongs to.

    Such a file does not record its instance, so a search refuses it until this has been called
    once. The file keeps all its work, and from then on serves that search alone. Nothing is
    searched, and a file that already serves that search is left as it is.

    Args:
        path: The checkpoint.
        problem: The problem of the call that wrote it.
        strategy: The strategy of that call, if it named one.
        verb: Whether that call was `count` or `solve`.
        start: Its `start`, if it had one.

    Raises:
        InputError: If the file cannot be that search's. It is then left untouched.
    """
    from searchkit.parallel.checkpoint import Checkpoint

    if verb not in ("count", "solve"):
        raise InputError(f"verb must be 'count' or 'solve', not {brief(verb)}")
    search = Search(problem, strategy, verb, {"checkpoint": path, "start": start})
    Checkpoint(path, search.run, search.strategy, migrating=True).close()
