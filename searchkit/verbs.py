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

    It returns a `Result`: a `GameResult` from a game strategy, and a `LocalResult` for a
    `LocalProblem`. With no `strategy`, it picks one that fits, and `result.strategy` says which.

    Neither a limit nor a puzzle with no solution raises an error, so look at `result.status`. At a
    limit it is `STOPPED`, with the best solution so far where there is one. If the picked strategy
    has no solution when half of a `time_limit` is spent, `AnytimeBeam` looks for one to fall back
    on.

        >>> from problems.maze import Maze
        >>> from searchkit import solve
        >>> result = solve(Maze.parse("S#.G/...."), time_limit=10)
        >>> result.cost, result.optimal
        (5, True)

    Other Args:
        start (S): The state to start from, in place of `problem.initial()`.
        starts (Iterable[S]): Several states to start from, for the best solution from any of them.
        engine (str): "auto", the default, starts in Python and compiles while it searches. "python"
            never compiles. "native" compiles before it starts.
        time_limit (float): The most seconds to search for.
        node_limit (int): The most states to expand.
        memory_limit (int): The most bytes for the search's tables; by default most of what is free.
        cancel (threading.Event): Stops the search when it is set.
        progress (bool | Callable): True for a bar, or a function that is given the `Stats` so far.
        workers (int): How many cores to use.
        executor (Executor): A Dask `Client` or a `concurrent.futures.Executor` to run on.
        checkpoint (str | Path): A file from which the same call goes on where it stopped.
        on_best (Callable): A function that is given a result whenever the best so far improves.

    Raises:
        ProblemError: If the problem lacks a required method, or breaks its contract.
        StrategyError: If the strategy does not fit the problem or the options.
        InputError: If an option is unknown, or its value cannot be used.
        NotCompilable: If `engine` is "native" and the problem cannot be compiled.
    """
    return Search(problem, strategy, "solve", options).result()


def solutions(
    problem: Problem[S, A],
    strategy: Strategy | None = None,
    *,
    shortest: bool = False,
    **options: Unpack[Keywords],
) -> Iterator[Solution[S, A]]:
    """Yield every solution, one at a time; or with `shortest`, every cheapest one.

    A solution repeats no state and ends at the first goal on its way. The strategy decides the
    order. The options and the errors are those of `solve`. The time that your own code takes
    between two solutions does not count towards `time_limit`.

        >>> from problems.queens import Queens
        >>> from searchkit import solutions
        >>> [solution.actions for solution in solutions(Queens(4))]
        [(1, 3, 0, 2), (2, 0, 3, 1)]

    Raises:
        LimitReached: At a limit, or if the strategy left part of the space out. So a list that ends
            without an error is complete.
    """
    return Search(problem, strategy, "solutions", options, shortest).solutions()


def count(
    problem: Problem,
    strategy: Strategy | None = None,
    *,
    shortest: bool = False,
    **options: Unpack[Keywords],
) -> int:
    """Count the solutions that `solutions` would yield, without building them.

    The options and the errors are those of `solve`. With no `strategy` it backtracks. On an
    `acyclic` problem in which many paths meet, it changes to `DynamicProgramming`.

        >>> from problems.maze import Maze
        >>> from searchkit import count
        >>> room = Maze.parse("S../.../..G")
        >>> count(room), count(room, shortest=True)
        (12, 6)

    Raises:
        LimitReached: At a limit, or if the strategy left part of the space out. The error holds the
            count so far.
    """
    return Search(problem, strategy, "count", options, shortest).count()


def distances(
    problem: Problem[S, A], *, max_cost: float | None = None, **options: Unpack[Keywords]
) -> Distances[S, A]:
    """Find the least cost of reaching each state, as a mapping with the cheapest first.

    The problem needs no `is_goal`, and the search goes on past goals. If there is no end to the
    states, give a `max_cost`. The options and the errors are those of `solve`, except that it takes
    no `workers`, `executor`, `checkpoint` or `on_best`. With `starts`, each cost is from the
    nearest start.

        >>> from problems.maze import Maze
        >>> from searchkit import distances
        >>> dict(distances(Maze.parse("S#.G/...."), max_cost=2))
        {(0, 0): 0, (1, 0): 1, (1, 1): 2}

    Args:
        problem: Its steps and their costs.
        max_cost: Leave out the states that cost more than this.

    Raises:
        LimitReached: At a limit. So a mapping that is returned is complete.
    """
    return Measurement(problem, max_cost, options).result()


def prepare(problem: Problem, strategy: Strategy | None = None) -> None:
    """Compile `strategy` for `problem` now, so that later searches need not wait for it.

    It compiles `solve`, and also `count` and `solutions` where it can. For a problem with no
    `is_goal`, it compiles `distances`. The problem's source must be readable, as it is in a file.
    On the default engine, a search of a few milliseconds may still end in Python. Each
    `cached_property` that the methods could read is worked out now.

        >>> from problems.queens import Queens
        >>> from searchkit import Backtracking, prepare, solve
        >>> prepare(Queens(8), Backtracking())
        >>> solve(Queens(8), Backtracking(), engine="native").stats.engine
        'native'

    Raises:
        NotCompilable: If `solve` cannot be compiled. The message names the line that prevents it.
        StrategyError: If the strategy does not fit the problem.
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
    from searchkit.strategies.paths.backtracking import Backtracking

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

        >>> from problems.queens import Queens
        >>> from searchkit import count, migrate_checkpoint
        >>> count(Queens(8), checkpoint="queens.db")  # Stands in for the call that wrote your file.
        92
        >>> migrate_checkpoint("queens.db", Queens(8), verb="count")
        >>> count(Queens(8), checkpoint="queens.db")
        92

    Args:
        path: The checkpoint.
        problem: The problem of the call that wrote it.
        strategy: The strategy of that call, if it named one.
        verb: Whether that call was `count` or `solve`.
        start: Its `start`, if it had one.

    Raises:
        InputError: If the file is missing, or cannot be that search's. It is then left untouched.
    """
    from searchkit.parallel.checkpoint import Checkpoint

    if verb not in ("count", "solve"):
        raise InputError(f"verb must be 'count' or 'solve', not {brief(verb)}")
    search = Search(problem, strategy, verb, {"checkpoint": path, "start": start})
    Checkpoint(path, search.run, search.strategy, migrating=True).close()
