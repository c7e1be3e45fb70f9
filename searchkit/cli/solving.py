"""`searchkit solve`: one solution, all of them, or their number."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from searchkit import count, record, registry, solutions, solve
from searchkit.app.fields import listed
from searchkit.cli import reports
from searchkit.cli.comparing import rivals
from searchkit.cli.terminal import Exit, Gallery, plural, say, writing
from searchkit.cli.words import Request
from searchkit.errors import InputError, LimitReached
from searchkit.planning import pick
from searchkit.problem import Game, Problem
from searchkit.results import Result, Solution, Stats, Status
from searchkit.run.driver import Verb
from searchkit.run.options import Keywords, read_options
from searchkit.run.progress import Bar
from searchkit.strategy import Strategy
from searchkit.support.extras import needs

GAME_SECONDS = 10
"""For a game search that nothing else would end."""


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


@dataclass
class _Tally:
    """A progress callback that shows the bar and remembers the last report."""

    stats: Stats = field(default_factory=Stats)
    bar: Bar = field(default_factory=Bar)

    def __call__(self, stats: Stats) -> None:
        self.stats = stats
        self.bar(stats)


def run(
    request: Request, spec: str | None, verb: Verb, shortest: bool, options: Keywords, out: Output
) -> Exit:
    problem = request.problem
    strategy = request.strategy(spec, pick(problem, verb, shortest, read_options(options).split))
    if why := strategy._misfit(problem, verb):
        fitting = rivals(problem) if verb == "solve" else registry.fitting(problem, verb)
        raise InputError(f"{type(strategy).__name__} {why}; these fit: {listed(fitting)}")
    bounds = (
        options.get("time_limit"),
        options.get("node_limit"),
        getattr(strategy, "depth", None),
    )
    if strategy._plays and all(bound is None for bound in bounds):
        options = options | {"time_limit": GAME_SECONDS}
    if not out.json:
        reports.introduce(request)
        if isinstance(problem, Game) and not strategy._plays:
            say("A path strategy finds ways for the game to end, not the best play.", "yellow")
    if verb == "solve":
        result = solve(problem, strategy, **options | {"progress": True})
        data = reports.result_data(problem, result) if out.json else {}
        if not out.json:
            reports.show_result(problem, result, out.steps)
    else:
        result, data = _many(problem, strategy, verb, shortest, options, out)
    if out.json:
        print(json.dumps(data))
    if out.svg:
        _save_svg(problem, result.solution or result.closest, out.svg)
    if out.html:
        limits: Any = {name: options.get(name) for name in ("time_limit", "node_limit")}
        trace = record(problem, strategy, all=verb != "solve", shortest=shortest, **limits)
        with writing(out.html):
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


def _many(
    problem: Problem[Any, Any],
    strategy: Strategy,
    verb: Verb,
    shortest: bool,
    options: Keywords,
    out: Output,
) -> tuple[Result[Any, Any], dict[str, Any]]:
    """List or count the solutions. The result holds the first that was listed."""
    tally, gallery = _Tally(), Gallery()
    options = options | {"progress": tally}
    found, first, every, reason = 0, None, [], None
    try:
        if verb == "count":
            found = count(problem, strategy, shortest=shortest, **options)
        else:
            for found, each in enumerate(
                solutions(problem, strategy, shortest=shortest, **options), 1
            ):
                first = first or each
                if out.json:
                    every.append(reports.solution_data(problem, each))
                else:
                    tally.bar.close()
                    gallery.add(reports.caption(problem, found, each), _drawn(problem, each))
    except LimitReached as limit:
        found, reason = limit.count, limit.reason
    finally:
        tally.bar.close()
        gallery.flush()
    status = Status.STOPPED if reason else Status.SOLVED if found else Status.NO_SOLUTION
    result = Result(
        status=status,
        solution=first,
        optimal=shortest and found > 0,
        reason=reason,
        strategy=strategy,
        stats=tally.stats,
    )
    if out.json:
        extra = {"solutions": every} if verb == "solutions" else {}
        return result, reports.result_data(problem, result) | {"count": found} | extra
    total = plural(found, "cheapest solution" if shortest else "solution")
    verdict = (
        f"{reports.stopped(reason)} with {total}; there may be more." if reason else f"{total}."
    )
    say(verdict, reports.STYLES[status])
    reports.show_work(strategy, tally.stats)
    return result, {}


def _drawn(problem: Problem[Any, Any], solution: Solution[Any, Any]) -> str:
    """A solution among many. Where only its end would be drawn, its moves tell it from the rest."""
    picture = problem.render_path(solution.states)
    if "\n" in picture or reports.is_ordering(problem):
        return picture
    if picture != problem.render(solution.states[-1]):
        return picture
    return ", ".join(map(problem.label, solution.actions))


def _save_svg(problem: Problem[Any, Any], solution: Solution[Any, Any] | None, path: Path) -> None:
    picture = (solution or Solution(problem, problem.initial(), ())).svg()
    with writing(path):
        path.write_text(picture, encoding="utf-8")
