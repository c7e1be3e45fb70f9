"""`searchkit solve`: one solution, all of them, or their number."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from searchkit import Backtracking, InputError, LimitReached, Result, Strategy, Trace, record, solve
from searchkit.app.fields import listed
from searchkit.app.least import find_least, is_open
from searchkit.app.strategies import on_offer
from searchkit.cli import reports
from searchkit.cli.arguments import Request
from searchkit.cli.families import Handler, handler_for
from searchkit.cli.terminal import Exit, Gallery, plural, safe, say, writing
from searchkit.json_data import title
from searchkit.planning import Search, pick
from searchkit.results import solution_data
from searchkit.run import Verb
from searchkit.run.options import Keywords, read_options
from searchkit.run.progress import Bar
from searchkit.strategies.own import solver_for
from searchkit.support.extras import needs
from searchkit.visual.formats import FORMATS, encoder_for

LEAST_SECONDS = 10
"""For the fewest colours, whose proof may take for ever."""


@dataclass(frozen=True)
class Output:
    """How the outcome is to be shown."""

    json: bool = False
    steps: bool = False
    html: Path | None = None
    svg: Path | None = None
    trace: Path | None = None

    def __post_init__(self) -> None:
        if self.trace:
            encoder_for(self.trace)
        kinds = (self.html, (".html", ".htm")), (self.svg, (".svg",)), (self.trace, (*FORMATS,))
        for path, suffixes in kinds:
            if path is None:
                continue
            with writing(path):
                if path.is_file() and path.suffix.lower() not in suffixes:
                    raise InputError(f"{path} exists and is no {suffixes[0]} file: name another")
                if (suffix := path.suffix.lower()) in FORMATS and suffix not in suffixes:
                    raise InputError(f"{path} is no {suffixes[0]} file: write --trace {path}")
                if path.is_dir() or not path.parent.is_dir():
                    raise InputError(f"cannot write {path}: name a file in a folder that exists")
        if self.trace and self.svg and self.trace.resolve() == self.svg.resolve():
            raise InputError(f"--svg and --trace would both write {self.svg}: name two files")

    @property
    def is_recorded(self) -> bool:
        return bool(self.html or self.trace)

    def announce(self, path: Path, content: str) -> None:
        """Say what was written, but not among the JSON."""
        print(safe(f"Wrote {path}: {content}."), file=sys.stderr if self.json else sys.stdout)


def run(
    request: Request, spec: str | None, verb: Verb, shortest: bool, options: Keywords, out: Output
) -> Exit:
    handler = handler_for(problem := request.problem)
    usual = pick(problem, verb, shortest, read_options(options).split)
    strategy = request.strategy(spec, usual)
    named = None if strategy is usual else strategy  # With None, the search may change its pick.
    solver = solver_for(strategy)
    if why := solver.why_unfit(problem, verb):
        if not (fitting := on_offer(problem, verb)) and verb != "solve":
            raise InputError(
                f"{request.puzzle.name} asks for {handler.asks_for}, and has no solutions to list "
                "or count: leave out --all, --count and --shortest"
            )
        raise InputError(f"{type(strategy).__name__} {why}; these fit: {listed(fitting)}")
    seeks_least = verb == "solve" and is_open(problem)
    if not (out.json or seeks_least):
        reports.introduce(problem)
    options = handler.begin_solving(strategy, options | {"progress": (bar := Bar())}, out.json)
    trace = handler.record_first(strategy, options) if out.is_recorded else None
    if seeks_least:
        handler, result = _solve_for_least(problem, strategy, options, out)
        trace = record(handler.problem, Backtracking()) if out.is_recorded else None
    elif verb != "solve":
        search = Search(problem, named, verb, options, shortest)
        result = _list_or_count(handler, search, verb, bar, out.json)
    else:
        result = trace.result if trace else Search(problem, named, verb, options).result()
        if out.json:
            print(json.dumps(result.to_dict()))
        else:
            handler.show(result, out.steps)
    if not out.json:
        reports.show_work(title(result.strategy), result.stats)
    if out.svg:
        with writing(out.svg):
            out.svg.write_text(handler.pictured(result).svg(), encoding="utf-8")
        out.announce(out.svg, "a picture of the outcome")
    if out.is_recorded:
        limits: Any = {name: options.get(name) for name in ("time_limit", "node_limit")}
        replayed = None if solver.why_unfit(problem, "solutions") and verb == "count" else strategy
        trace = trace or record(problem, replayed, all=verb != "solve", shortest=shortest, **limits)
        _save(trace, out)
    return reports.EXITS[result.status]


def _save(trace: Trace, out: Output) -> None:
    cut = f", drawn as far as step {len(trace):,}" * trace.cut
    if out.html:
        with writing(out.html):
            out.html.write_bytes(trace.html().encode())
        out.announce(out.html, FORMATS[".html"] + cut)
    if out.trace:
        trace.save(out.trace)
        out.announce(out.trace, FORMATS[out.trace.suffix.lower()] + cut)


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


def _solve_for_least(
    problem: Any, strategy: Strategy, options: Keywords, out: Output
) -> tuple[Handler, Result]:
    """Solve a puzzle such as a colouring, with as low a number as the limits allow."""
    if options.get("time_limit") is None and options.get("node_limit") is None:
        options = options | {"time_limit": LEAST_SECONDS}
    least = find_least(problem, strategy, options)
    result = least.credited(solve(least.problem, Backtracking(), engine="python"))
    handler, result = handler_for(least.problem), replace(result, strategy=strategy)
    if out.json:
        print(json.dumps(result.to_dict()))
    else:
        say(least.problem.describe(), "dim")
        handler.show_path(handler.pictured(result), out.steps)
        say(f"Solved: {least.verdict}.", "bold green" if least.proved else "yellow")
    return handler, result


def _list_or_count(handler: Handler, search: Search, verb: Verb, bar: Bar, as_json: bool) -> Result:
    """Print the solutions, or their number. The result holds the first that was listed."""
    found, first, every, reason = 0, None, [], None
    try:
        with Gallery() as gallery, closing(bar):
            if verb == "count":
                sys.set_int_max_str_digits(0)  # A count may have more than Python cares to print.
                found = search.count()
            else:
                for found, each in enumerate(search.solutions(), 1):
                    first = first or each
                    if as_json:
                        every.append(solution_data(handler.problem, each))
                    else:
                        bar.close()
                        caption = handler.caption(f"#{found:,}", each)
                        gallery.add(caption, handler.drawn_among_many(each))
    except LimitReached as limit:
        found, reason = limit.count, limit.reason
    result = search.summary(found, first, reason)
    if as_json:
        extra = {"solutions": every} if verb == "solutions" else {}
        print(json.dumps(result.to_dict() | {"count": found} | extra))
    else:
        total = plural(found, "cheapest solution" if search.shortest else "solution")
        stopped = f"{reports.stopped(reason)} with {total}; there may be more."
        say(stopped if reason else f"{total}.", reports.STYLES[result.status])
    return result
