"""`searchkit solve`: one solution, all of them, or their number."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from searchkit import (
    Backtracking,
    ConstraintProblem,
    Game,
    InputError,
    LimitReached,
    LocalResult,
    Problem,
    Result,
    Solution,
    Strategy,
    record,
    solve,
)
from searchkit.app.fields import listed
from searchkit.app.least import find_least, is_open
from searchkit.app.strategies import on_offer
from searchkit.cli import reports
from searchkit.cli.terminal import Exit, Gallery, plural, say, writing
from searchkit.cli.words import Request
from searchkit.planning import Search, pick
from searchkit.run import Verb
from searchkit.run.metered import solver_for
from searchkit.run.options import Keywords, read_options
from searchkit.run.progress import Bar
from searchkit.support.extras import needs

GAME_SECONDS = 10
"""For a game search that nothing else would end."""
LEAST_SECONDS = 10
"""For the fewest colours, whose proof may take for ever."""


@dataclass(frozen=True)
class Output:
    """How the outcome is to be shown."""

    json: bool = False
    steps: bool = False
    html: Path | None = None
    svg: Path | None = None

    def __post_init__(self) -> None:
        for path, suffixes in ((self.html, (".html", ".htm")), (self.svg, (".svg",))):
            if path is None:
                continue
            with writing(path):
                if path.is_file() and path.suffix.lower() not in suffixes:
                    raise InputError(f"{path} exists and is no {suffixes[0]} file: name another")
                if path.is_dir() or not path.parent.is_dir():
                    raise InputError(f"cannot write {path}: name a file in a folder that exists")


def run(
    request: Request, spec: str | None, verb: Verb, shortest: bool, options: Keywords, out: Output
) -> Exit:
    problem = request.problem
    strategy = request.strategy(spec, pick(problem, verb, shortest, read_options(options).split))
    solver = solver_for(strategy)
    if why := solver.why_unfit(problem, verb):
        if not (fitting := on_offer(problem, verb)) and verb != "solve":
            sought = "its best state" if request.puzzle.is_local else "a move"
            raise InputError(
                f"{request.puzzle.name} asks for {sought}, and has no solutions to list or count: "
                "leave out --all, --count and --shortest"
            )
        raise InputError(f"{type(strategy).__name__} {why}; these fit: {listed(fitting)}")
    limits: Any = {name: options.get(name) for name in ("time_limit", "node_limit")}
    if solver.picks_move and {*limits.values(), getattr(strategy, "depth", None)} == {None}:
        limits["time_limit"] = GAME_SECONDS
    if verb == "solve" and is_open(problem):
        return _least(problem, strategy, options, out)
    if not out.json:
        reports.introduce(request)
        if isinstance(problem, Game) and not solver.picks_move:
            say("A path strategy finds ways for the game to end, not the best play.", "yellow")
    bar = Bar()
    named = None if verb == "count" and spec is None else strategy  # Unnamed, a count may merge.
    options = options | limits | {"progress": bar}
    # A local search is recorded as it runs: by the clock, a second one would end elsewhere.
    trace = record(problem, strategy, **options) if out.html and request.puzzle.is_local else None
    if verb != "solve":
        result = _many(Search(problem, named, verb, options, shortest), bar, out.json)
    else:
        result = trace.result if trace else Search(problem, named, verb, options).result()
        if out.json:
            print(json.dumps(reports.result_data(problem, result)))
        else:
            reports.show_result(problem, result, out.steps)
    if out.svg:
        _save_picture(problem, result, out.svg)
    if out.html:
        replayed = None if solver.why_unfit(problem, "solutions") and verb == "count" else strategy
        trace = trace or record(problem, replayed, all=verb != "solve", shortest=shortest, **limits)
        trace.save(out.html)
    return reports.EXITS[result.status]


@contextmanager
def cluster(address: str | None) -> Iterator[Any]:
    """A client of the Dask scheduler at `address`, or None without one."""
    if address is None:
        yield None
        return
    with needs("cluster", "'dask[distributed]'"):
        from distributed import Client
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a scheduler at {address}: {error}") from None
    with client:
        yield client


def _least(problem: Problem, strategy: Strategy, options: Keywords, out: Output) -> Exit:
    """Solve a puzzle with its open number as low as the limits allow."""
    if options.get("time_limit") is None and options.get("node_limit") is None:
        options = options | {"time_limit": LEAST_SECONDS}
    least = find_least(problem, strategy, options | {"progress": Bar()})
    result = least.credited(solve(least.problem, Backtracking(), engine="python"))
    result = replace(result, strategy=strategy)
    if out.json:
        print(json.dumps(reports.result_data(least.problem, result)))
    else:
        reports.show_least(least, result, out.steps)
    if out.svg:
        _save_picture(least.problem, result, out.svg)
    if out.html:
        record(least.problem, Backtracking()).save(out.html)
    return reports.EXITS[result.status]


def _save_picture(problem: Problem, result: Result, file: Path) -> None:
    path = result.solution or result.closest
    if path is None:
        state = result.state if isinstance(result, LocalResult) else problem.initial()
        path = Solution(problem, state, ())
    with writing(file):
        file.write_text(path.svg(), encoding="utf-8")


def _many(search: Search, bar: Bar, as_json: bool) -> Result:
    """List or count the solutions. The result holds the first that was listed."""
    problem, gallery = search.run.problem, Gallery()
    found, first, every, reason = 0, None, [], None
    try:
        if search.run.verb == "count":
            sys.set_int_max_str_digits(0)  # A count may have more than Python cares to print.
            found = search.count()
        else:
            for found, each in enumerate(search.solutions(), 1):
                first = first or each
                if as_json:
                    every.append(reports.solution_data(problem, each))
                else:
                    bar.close()
                    gallery.add(reports.caption(problem, found, each), _drawn(problem, each))
    except LimitReached as limit:
        found, reason = limit.count, limit.reason
    finally:
        bar.close()
        gallery.flush()
    result = search.summary(found, first, reason)
    if as_json:
        extra = {"solutions": every} if search.run.verb == "solutions" else {}
        print(json.dumps(reports.result_data(problem, result) | {"count": found} | extra))
    else:
        total = plural(found, "cheapest solution" if search.shortest else "solution")
        stopped = f"{reports.stopped(reason)} with {total}; there may be more."
        say(stopped if reason else f"{total}.", reports.STYLES[result.status])
        reports.show_work(reports.title(result.strategy), result.stats)
    return result


def _drawn(problem: Problem, solution: Solution) -> str:
    """A solution among many. Where only its end would be drawn, its moves tell it from the rest."""
    picture = problem.render_path(solution.states)
    if "\n" in picture or reports.is_ordering(problem) or isinstance(problem, ConstraintProblem):
        return picture
    if picture != problem.render(solution.states[-1]):
        return picture
    return ", ".join(map(problem.label, solution.actions))
