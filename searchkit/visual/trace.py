"""`record`, which notes each step of a search so that it can be watched afterwards."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike, fspath
from typing import Any, Generic, Unpack

from searchkit.errors import InputError, LimitReached
from searchkit.planning import pick, plan
from searchkit.problem import A, Problem, S
from searchkit.results import Reason, Result, Solution, Stats, Status
from searchkit.run.contract import check_class
from searchkit.run.driver import Verb
from searchkit.run.options import Keywords, read_options, require_whole
from searchkit.strategy import Strategy
from searchkit.verbs import execute, stream

_MOST_SOLUTIONS = 1_000

_Answer = tuple[Result[Any, Any], tuple[Solution[Any, Any], ...]]


@dataclass(frozen=True, eq=False)
class Trace(Generic[S, A]):
    """A search, step by step. Its length is the number of steps. In Jupyter it plays itself.

    Attributes:
        result: The outcome of the whole search, whether or not the trace is cut.
        solutions: What was found: the one solution, or with `all` up to the first 1,000.
        cut: Whether the search went on beyond the last step that was kept.
    """

    result: Result[S, A]
    solutions: tuple[Solution[S, A], ...] = field(repr=False)
    cut: bool
    _recording: dict[str, Any] = field(repr=False)

    def __len__(self) -> int:
        return len(self._recording["events"])

    def html(self) -> str:
        """One self-contained page that plays the search."""
        from searchkit.visual.page import page

        return page(self._recording)

    def save(self, path: str | PathLike[str]) -> None:
        """Write `html()` to a file."""
        text = self.html()
        try:
            with open(path, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except OSError as error:
            raise InputError(f"cannot write {fspath(path)}: {error.strerror}") from None

    def _repr_html_(self) -> str:
        from searchkit.visual.page import framed

        return framed(self.html())


def record(
    problem: Problem[S, A],
    strategy: Strategy | None = None,
    *,
    all: bool = False,
    shortest: bool = False,
    limit: int = 10_000,
    **options: Unpack[Keywords],
) -> Trace[S, A]:
    """Search as `solve` does, and keep each step.

    The steps are noted on the python engine. If there are more than `limit`, the trace is cut,
    and the search is run again without a trace, at full speed, in the time that is left.

        >>> from problems.magic_square import MagicSquare
        >>> trace = record(MagicSquare(3), all=True)
        >>> len(trace.solutions), trace.cut
        (8, False)

    Args:
        problem: What to search.
        strategy: How to search it.
        all: Go on to every solution. After 1,000 the result is `STOPPED`.
        shortest: Go on to every cheapest solution.
        limit: The most steps to keep. Very large pictures lower it.
        **options: Those of `solve`.
    """
    from searchkit.visual.recorder import Full, Recorder
    from searchkit.visual.recording import recording

    check_class(problem)
    require_whole("limit", limit, least=1)
    asked = read_options(options)
    every = all or shortest
    verb: Verb = "solutions" if every else "solve"
    if strategy is None:
        strategy = pick(problem, verb, shortest, asked.split)
    began = time.perf_counter()

    def search(searched: Problem[S, A], keywords: Keywords, traced: bool) -> _Answer:
        run, searcher = plan(searched, strategy, verb, keywords, shortest)
        if traced:
            recorder.begin(strategy, run.start, shortest=shortest)
            run.observer = recorder.observe
            run.unwatched = problem
        if not every:
            result = execute(run, searcher._solve)
            return result, (result.solution,) if result.solution else ()
        found, reason = _first(stream(run, searcher))
        return _listed(found, reason, strategy, run.stats(), shortest), found

    recorder = Recorder(problem, limit)
    alone: Keywords = {"engine": "python", "workers": None, "executor": None, "checkpoint": None}
    try:
        answer = search(recorder.stand_in, options | alone, traced=True)
    except Full:
        answer = None
    recorder.end()
    cut = answer is None
    if answer is None:
        if asked.time_limit is not None:
            options["time_limit"] = max(0, asked.time_limit - (time.perf_counter() - began))
        answer = search(problem, options, traced=False)

    result, found = answer
    data = recording(problem, recorder.events, result, found)
    cut = cut or len(data["events"]) < len(recorder.events)
    data |= {
        "title": type(problem).__name__,
        "description": str(problem.describe()),
        "game": strategy._plays,
        "all": every,
        "cut": cut,
    }
    return Trace(result, found, cut, data)


def _first(
    solutions: Iterator[Solution[Any, Any]],
) -> tuple[tuple[Solution[Any, Any], ...], Reason | None]:
    """As many of `solutions` as a trace keeps, and why that is not all of them."""
    try:
        found = tuple(islice(solutions, _MOST_SOLUTIONS + 1))
    except LimitReached as limit:
        return limit.solutions, limit.reason
    return found[:_MOST_SOLUTIONS], Reason.INCOMPLETE if len(found) > _MOST_SOLUTIONS else None


def _listed(
    found: tuple[Solution[Any, Any], ...],
    reason: Reason | None,
    strategy: Strategy,
    stats: Stats,
    shortest: bool,
) -> Result[Any, Any]:
    return Result(
        status=Status.STOPPED if reason else Status.SOLVED if found else Status.NO_SOLUTION,
        solution=found[0] if found else None,
        optimal=shortest and bool(found),
        reason=reason,
        strategy=strategy,
        stats=stats,
    )
