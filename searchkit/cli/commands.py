"""The commands and their options. Each hands over to the file that does its work."""

import shlex
import traceback
from importlib.metadata import entry_points, version
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from searchkit import InputError, explanation, migrate_checkpoint
from searchkit.app.catalog import find_puzzle
from searchkit.cli import (
    comparing,
    exporting,
    listing,
    matching,
    measuring,
    playing,
    reports,
    solving,
)
from searchkit.cli.arguments import read_request, read_size, without_steps
from searchkit.cli.families import solve_arguments
from searchkit.cli.terminal import Exit, say
from searchkit.families import lacks_goal
from searchkit.planning import pick
from searchkit.run import Verb
from searchkit.run.options import Engine, Keywords

app = typer.Typer(add_completion=False, rich_markup_mode=None)

_OPEN_ENDED = {"ignore_unknown_options": True}  # The puzzle and the strategy add their own.
_IGNORED_BY_MIGRATE = (
    "--engine --time-limit --node-limit --memory-limit --workers --scheduler --html --svg --trace"
)
_PUZZLE = "A name from `searchkit list`, or file.py:Class."
_PLAYER = "A level, or a strategy such as alpha-beta,depth=4 or my.py:Player."
_INPUT = (
    "A file, - for standard input, or the text itself; without it, the puzzle's example. "
    "The puzzle's own options go here too: see `searchkit list PUZZLE`."
)

Spec = Annotated[str, Argument(metavar="PUZZLE", help=_PUZZLE)]
MaybeSpec = Annotated[str | None, Argument(metavar="[PUZZLE]", help=_PUZZLE)]
Words = Annotated[list[str] | None, Argument(metavar="[INPUT]", help=_INPUT)]
Seed = Annotated[int | None, Option(metavar="N", help="Deal a random puzzle; seed the search.")]
EngineName = Annotated[Engine, Option(help="auto starts in Python, and compiles once that pays.")]
Seconds = Annotated[float | None, Option(metavar="SECONDS", help="Stop after this.")]
Nodes = Annotated[int | None, Option(metavar="N", help="Stop after so many expansions.")]
Memory = Annotated[str | None, Option(metavar="SIZE", help="Stop at this size, such as 500M.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
OwnStrategies = Annotated[
    list[str] | None, Option(metavar="FILE.py[:CLASS]", help="Offer your own. It may be repeated.")
]


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"searchkit {version('searchkit')}")
        raise typer.Exit


@app.callback()
def searchkit(
    _: Annotated[
        bool, Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Write a puzzle once, in plain Python. Run the classic searches on it at native speed.

    Exit status: 0 solved, 1 no solution, 2 bad input, 3 stopped by a limit.
    """


@app.command()
def demo() -> int:
    """Solve and draw a few puzzles."""
    command = typer.main.get_command(app)
    statuses = [Exit.OK]
    for point in entry_points(group="searchkit.demos"):
        for heading, line in point.load().items():
            say(heading, "bold cyan")
            say(f"$ searchkit {line}\n", "cyan")
            with command.make_context("searchkit", shlex.split(line)) as context:
                statuses.append(command.invoke(context))
            say()
    say("Next: searchkit list, searchkit play GAME, or searchkit serve.", "bold")
    return max(statuses)


@app.command("list")
def list_(puzzle: MaybeSpec = None) -> None:
    """Show the puzzles and strategies, or one puzzle's options."""
    if puzzle is None:
        listing.everything()
    else:
        listing.one(puzzle)


class _Solve(TyperCommand):
    """Finds the puzzle first, as its family decides whether `--steps` takes a number."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        rest, steps = without_steps(args)
        spec = steps and self.make_parser(ctx).parse_args(rest)[0].get("puzzle")
        if isinstance(spec, str) and spec[:1] != "-":
            args = solve_arguments(find_puzzle(spec).kind, args)
        return super().parse_args(ctx, args)


@app.command(cls=_Solve, context_settings=_OPEN_ENDED)
def solve(
    puzzle: Spec,
    words: Words = None,
    strategy: Annotated[
        str | None,
        Option(metavar="NAME", help="Such as astar. Its settings are options: --weight 2."),
    ] = None,
    every: Annotated[bool, Option("--all", help="Show every solution.")] = False,
    count: Annotated[bool, Option("--count", help="Count the solutions.")] = False,
    shortest: Annotated[bool, Option("--shortest", help="Every cheapest solution.")] = False,
    seed: Seed = None,
    engine: EngineName = "auto",
    time_limit: Seconds = None,
    node_limit: Nodes = None,
    memory_limit: Memory = None,
    workers: Annotated[int | None, Option(metavar="N", help="Use so many cores.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Use a Dask cluster.")] = None,
    checkpoint: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the progress here, and go on from it.")
    ] = None,
    steps: Annotated[
        bool,
        Option("--steps", help="Draw every state on the way. A local search takes --steps N."),
    ] = False,
    as_json: Json = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Save a replay as a page.")] = None,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Save the solution's picture.")] = None,
    trace: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the search: as .gif, or its last frame as .png or .svg."),
    ] = None,
) -> int:
    """Find a solution, all of them, their number, the move to play, or the best state."""
    if every and count:
        raise InputError("give --all or --count, not both")
    verb: Verb = "count" if count else "solutions" if every or shortest else "solve"
    output = solving.Output(as_json, steps, html, svg, trace)
    request = read_request(puzzle, words, seed)
    options = _limits(engine, time_limit, node_limit, memory_limit)
    with solving.cluster(scheduler) as executor:
        options |= {"workers": workers, "executor": executor, "checkpoint": checkpoint}
        return solving.run(request, strategy, verb, shortest, options, output)


@app.command(context_settings=_OPEN_ENDED)
def migrate(
    puzzle: Spec,
    checkpoint: Annotated[Path, Option(metavar="FILE", help="The format 1 checkpoint.")],
    words: Words = None,
    strategy: Annotated[str | None, Option(metavar="NAME", help="As it was given.")] = None,
    count: Annotated[bool, Option("--count", help="The search was a count.")] = False,
    seed: Seed = None,
    # These have no bearing on which search it is. They are taken so that its command can be reused.
    _values: Annotated[str | None, Option(*_IGNORED_BY_MIGRATE.split(), hidden=True)] = None,
    _switches: Annotated[bool, Option("--steps", "--json", hidden=True)] = False,
) -> None:
    """Say which search an old checkpoint belongs to: give it the arguments that solve had."""
    verb: Literal["count", "solve"] = "count" if count else "solve"
    request = read_request(puzzle, words, seed)
    chosen = request.strategy(strategy, pick(request.problem, verb, shortest=False, split=True))
    migrate_checkpoint(checkpoint, request.problem, chosen, verb=verb)
    reports.introduce(request.problem)
    say(f"{checkpoint} belongs to this search, and `searchkit solve` goes on from it.")


@app.command(context_settings=_OPEN_ENDED)
def distances(
    puzzle: Spec,
    words: Words = None,
    max_cost: Annotated[float | None, Option(metavar="COST", help="Go no farther.")] = None,
    seed: Seed = None,
    engine: EngineName = "auto",
    time_limit: Seconds = None,
    node_limit: Nodes = None,
    memory_limit: Memory = None,
    as_json: Json = False,
    svg: Annotated[Path | None, Option(metavar="FILE", help="Save the picture.")] = None,
) -> int:
    """Show how far each state is from the start; for a maze, as a heat map."""
    output = solving.Output(as_json, svg=svg)
    options = _limits(engine, time_limit, node_limit, memory_limit)
    return measuring.run(read_request(puzzle, words, seed), max_cost, options, output)


@app.command(context_settings=_OPEN_ENDED)
def compare(
    puzzle: Spec,
    words: Words = None,
    seed: Seed = None,
    engine: EngineName = "auto",
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="For each strategy: 3, or in a local search 1."),
    ] = None,
    node_limit: Nodes = None,
    memory_limit: Memory = None,
    as_json: Json = False,
) -> int:
    """Run every fitting strategy, and show them in one table."""
    options = _limits(engine, time_limit, node_limit, memory_limit)
    return comparing.run(read_request(puzzle, words, seed), options, as_json)


@app.command(context_settings=_OPEN_ENDED)
def check(puzzle: Spec, words: Words = None, seed: Seed = None) -> int:
    """Test that a puzzle keeps its contract."""
    from searchkit.testing.checks import examine

    request = read_request(puzzle, words, seed)
    request.refuse_unused()
    reports.introduce(request.problem)
    try:
        findings = examine(request.problem)
    except AssertionError as fault:
        if fault.__cause__:
            say("".join(traceback.format_exception(fault.__cause__)), "dim")
        say(f"Failed: {fault}", "bold red")
        return Exit.NO
    for line in findings.covered:
        say(line)
    for doubt in findings.doubts:
        say(f"Warning: {doubt}", "yellow")
    say("Passed.", "bold green")
    return Exit.OK


@app.command(context_settings=_OPEN_ENDED)
def explain(
    puzzle: Spec,
    words: Words = None,
    strategy: Annotated[str | None, Option(metavar="NAME", help="Such as astar.")] = None,
    seed: Seed = None,
) -> int:
    """List every line that keeps a puzzle from full speed."""
    request = read_request(puzzle, words, seed)
    chosen = request.strategy(strategy, pick(request.problem, "solve", False, False))
    is_unnamed = strategy is None and lacks_goal(request.problem)
    found = explanation.explain(request.problem, None if is_unnamed else chosen)
    say(str(found))
    return Exit.OK if found.native else Exit.NO


@app.command(context_settings=_OPEN_ENDED)
def play(
    game: Annotated[str, Argument(metavar="GAME", help=_PUZZLE)],
    words: Words = None,
    level: Annotated[
        str | None, Option(metavar="NAME", help="How well the computer plays: see `list GAME`.")
    ] = None,
    strategy: Annotated[
        str | None, Option(metavar="NAME", help="In place of a level, such as my.py:Player.")
    ] = None,
    side: Annotated[
        str | None,
        Option(metavar="NAME", help="Yours: first, second, ... or its name; both or all; none."),
    ] = None,
    seed: Seed = None,
    engine: EngineName = "auto",
    time_limit: Annotated[float, Option(metavar="SECONDS", help="For each computer move.")] = 2,
) -> None:
    """Play a game against the computer or another person."""
    if words and "-" in words:
        raise InputError("play reads your moves from standard input, so INPUT cannot be -")
    request = read_request(game, words, seed, playing=True)
    playing.Play(request, _limits(engine, time_limit)).play(level, strategy, side)


@app.command(context_settings=_OPEN_ENDED)
def match(
    game: Annotated[str, Argument(metavar="GAME", help=_PUZZLE)],
    first: Annotated[str, Argument(metavar="FIRST", help=_PLAYER)],
    second: Annotated[str, Argument(metavar="SECOND", help="Its opponent.")],
    words: Words = None,
    games: Annotated[int, Option(metavar="N", help="In pairs, with the sides swapped.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="Chooses the openings and the dice.")] = 0,
    opening: Annotated[int, Option(metavar="N", help="Random moves that begin a pair.")] = 2,
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="For each move; 0.1 if a search has no other end."),
    ] = None,
    workers: Annotated[int, Option(metavar="N", help="Use so many cores.")] = 1,
    engine: EngineName = "auto",
    as_json: Json = False,
) -> None:
    """Play two strategies against each other, and give the score."""
    settings = {"games": games, "seed": seed, "opening": opening, "time_limit": time_limit}
    options = {**settings, "workers": workers, "engine": engine}
    matching.run(read_request(game, words), (first, second), options, as_json)


@app.command()
def serve(
    puzzle: MaybeSpec = None,
    strategy: OwnStrategies = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Watch searches and play games in the browser."""
    from searchkit import web

    web.serve(puzzle, strategies=strategy or [], host=host, port=port)


@app.command()
def export(
    puzzle: Spec,
    to: Annotated[Path, Option(metavar="DIR", help="A new folder, or an earlier export.")],
    strategy: OwnStrategies = None,
    pyodide: Annotated[
        Path | None, Option(metavar="DIR", help="Copy in Pyodide from its npm package.")
    ] = None,
    editor: Annotated[
        Path | None,
        Option(metavar="DIR", help="Likewise ace-builds; by default the one beside --pyodide."),
    ] = None,
) -> None:
    """Write the page as a static site, on which Python runs in the browser."""
    exporting.run(puzzle, to, strategy or [], pyodide, editor)


def _limits(
    engine: Engine, seconds: float | None, nodes: int | None = None, memory: str | None = None
) -> Keywords:
    size = None if memory is None else read_size(memory)
    return {"engine": engine, "time_limit": seconds, "node_limit": nodes, "memory_limit": size}
