"""`searchkit list`: the puzzles, the strategies, and which fit which."""

from collections.abc import Iterator

from searchkit import SearchError, registry
from searchkit.app import catalog
from searchkit.app.fields import fields, listed
from searchkit.app.strategies import on_offer
from searchkit.cli.arguments import MAKERS, all_fields, flag
from searchkit.cli.families import short_lists
from searchkit.cli.terminal import say, table
from searchkit.visual.families import presenter


def everything() -> None:
    summaries: dict[str, str] = {}
    fits: dict[str, list[str]] = {}
    for name in registry.puzzles():
        try:
            puzzle = catalog.registered_puzzle(name)
            summaries[name] = catalog.summary(puzzle.kind)
            fits[name] = list(on_offer(puzzle.make()))
        except SearchError as error:
            summaries[name] = f"{summaries.get(name, '')} ({error})".strip()
    table(("Puzzle", "What it is"), summaries.items())
    say()
    table(("Strategy", "Settings", "Fits"), _strategies(fits))
    say("\n`searchkit list PUZZLE` shows a puzzle's options.", "dim")


def one(spec: str) -> None:
    puzzle = catalog.find_puzzle(spec)
    say(f"{puzzle.name}: {catalog.summary(puzzle.kind)}", "bold")
    rows = []
    for name, field in all_fields(puzzle).items():
        makers = [maker for maker in MAKERS if name in puzzle.fields(maker)]
        when = [MAKERS[maker] for maker in makers if maker != "load" or "parse" not in makers]
        value = f"none; also {flag('no_' + name)}" if field.kind == "bool" else field.expects
        rows.append((flag(name), value, field.write(field.default), ", ".join(when)))
    if rows:
        say()
        table(("Option", "Value", "Default", "Applies"), rows)
    problem = puzzle.make()
    say(f"\nStrategies: {listed(on_offer(problem))}")
    if levels := presenter(problem).levels():
        say(f"Levels: {listed(levels)}")
    say(f"\nIts example:\n{presenter(problem).text(problem.initial())}")


def _strategies(fits: dict[str, list[str]]) -> Iterator[tuple[str, str, str]]:
    usual = short_lists({name: catalog.registered_puzzle(name).kind for name in fits})
    for name in registry.strategies():
        try:
            settings = " ".join(map(flag, fields(catalog.registered_strategy(name))))
        except SearchError as error:
            yield name, "", f"({error})"
            continue
        puzzles = [puzzle for puzzle in fits if name in fits[puzzle]]
        yield name, settings, usual.get(tuple(puzzles)) or listed(puzzles)
