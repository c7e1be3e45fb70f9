"""`record`, which notes each step of a search so that it can be watched afterwards."""

import time
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Generic, Unpack, cast

from searchkit.errors import InputError, LimitReached
from searchkit.families.local import LocalProblem
from searchkit.planning import Search, pick
from searchkit.problem import A, Problem, S
from searchkit.results import GameResult, LocalResult, Reason, Result, Solution
from searchkit.run import Verb, require_whole
from searchkit.run.contract import check_class
from searchkit.run.options import Keywords, read_options
from searchkit.strategy import Strategy

_MOST_SOLUTIONS = 1_000


@dataclass(frozen=True, eq=False)
class Trace(Generic[S, A]):
    """A search, step by step. Its length is the number of steps. In Jupyter it plays itself.

    `record` returns one.

        >>> from problems.maze import Maze
        >>> from searchkit import record
        >>> trace = record(Maze.parse("S#.G/...."))
        >>> trace.result.cost, trace.cut
        (5, False)
        >>> trace.save("maze.html")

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
        """Write a file of the kind that the name's suffix asks for.

        `.html` is the page of `html()`, `.gif` an animation, and `.png` or `.svg` its last frame.
        GIF and PNG need the `images` extra.

        Raises:
            InputError: If the suffix is none of those, or the file cannot be written.
        """
        from searchkit.visual.formats import encoder_for

        content = encoder_for(Path(path))(self._recording)
        try:
            Path(path).write_bytes(content)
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

    The steps are noted on the python engine. If there are more than `limit`, the trace is cut, and
    the search is run again without a trace, at full speed, in the time that is left. A local search
    runs once, on any engine, and up to 500 states from all along it are kept.

        >>> from problems.magic_square import MagicSquare
        >>> from searchkit import record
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

    Raises:
        LimitReached: If a limit comes before a `ConstraintProblem` has a first state to draw.
    """
    check_class(problem)
    require_whole("limit", limit, least=1)
    asked = read_options(options)
    options["starts"] = asked.starts  # They may have been an iterator.
    verb: Verb = "solutions" if all or shortest else "solve"
    if not isinstance(problem, LocalProblem):
        return _step_by_step(problem, strategy, verb, shortest, limit, options)
    from searchkit.visual.local_recorder import LocalRecorder

    recorder = LocalRecorder(problem, limit)
    search = Search(problem, strategy, verb, options, shortest, recorder)
    recorder.search_begins(search.run.start, None)
    result = cast(LocalResult, search.result())
    return Trace(result, (), False, recorder.recording(result) | _heading(problem, search, False))


def _step_by_step(
    problem: Problem,
    named: Strategy | None,
    verb: Verb,
    shortest: bool,
    limit: int,
    options: Keywords,
) -> Trace:
    from searchkit.visual.closing import closing
    from searchkit.visual.families import presenter
    from searchkit.visual.recorder import TraceFull
    from searchkit.visual.recording import recording
    from searchkit.visual.reporters import Reporting

    began = time.perf_counter()
    strategy = (
        pick(problem, verb, shortest, read_options(options).split) if named is None else named
    )
    recorder = presenter(problem).recorder(limit)
    alone: Keywords = {"engine": "python", "workers": None, "executor": None, "checkpoint": None}
    try:
        observer = Reporting(recorder, problem)
        search = Search(recorder.stand_in, strategy, verb, options | alone, shortest, observer)
        if search.run.start is None:  # A limit came while a problem's tables were made.
            raise LimitReached(
                search.result().reason or Reason.INCOMPLETE, 0, (), search.run.stats()
            )
        recorder.listen(search.run.start)
        answer = _answer(search)
    except TraceFull:
        answer = None
    recorder.stop_listening()
    cut = answer is None
    if answer is None:
        if (seconds := options.get("time_limit")) is not None:
            options["time_limit"] = max(0, seconds - (time.perf_counter() - began))
        answer = _answer(Search(problem, named, verb, options, shortest, repeats=search))

    result, found = answer
    data = recording(problem, recorder, result, found)
    cut = cut or len(data["events"]) < len(recorder.events)
    if isinstance(result, GameResult):
        data |= closing(data, presenter(problem), recorder.root.state, result, cut)
    return Trace(result, found, cut, data | _heading(problem, search, cut))


def _heading(problem: Problem, search: Search, cut: bool) -> dict[str, Any]:
    return {
        "title": type(problem).__name__,
        "description": str(problem.describe()),
        "game": search.solver.answer == "move",
        "all": search.run.verb == "solutions",
        "cut": cut,
    }


def data_of(trace: Trace) -> dict[str, Any]:
    """What the page plays."""
    return trace._recording


def _answer(search: Search) -> tuple[Result, tuple[Solution, ...]]:
    """The outcome, and as many solutions as a trace keeps."""
    if search.run.verb == "solve":
        result = search.result()
        return result, (result.solution,) if result.solution else ()
    try:
        found = tuple(islice(search.solutions(), _MOST_SOLUTIONS + 1))
        reason = Reason.INCOMPLETE if len(found) > _MOST_SOLUTIONS else None
        found = found[:_MOST_SOLUTIONS]
    except LimitReached as limit:
        found, reason = limit.solutions, limit.reason
    return search.summary(len(found), found[0] if found else None, reason), found
