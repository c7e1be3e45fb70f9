"""`searchkit list`: the puzzles, the strategies, and which fit which."""

from collections.abc import Iterator

from searchkit import SearchError, registry
from searchkit.app import catalog
from searchkit.app.fields import fields, listed
from searchkit.app.strategies import levels_of, on_offer
from searchkit.cli.terminal import say, table
from searchkit.cli.words import WAYS, all_fields, flag
from searchkit.visual.players import AnyGame
from searchkit.visual.wording import text_of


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
        ways = [way for way in WAYS if name in puzzle.fields(way)]
        when = [WAYS[way] for way in ways if way != "load" or "parse" not in ways]
        value = f"none; also {flag('no_' + name)}" if field.kind == "bool" else field.expects
        rows.append((flag(name), value, field.write(field.default), ", ".join(when)))
    if rows:
        say()
        table(("Option", "Value", "Default", "Applies"), rows)
    problem = puzzle.make()
    say(f"\nStrategies: {listed(on_offer(problem))}")
    if isinstance(problem, AnyGame):
        say(f"Levels: {listed(levels_of(problem))}")
    say(f"\nIts example:\n{text_of(problem, problem.initial())}")


def _strategies(fits: dict[str, list[str]]) -> Iterator[tuple[str, str, str]]:
    games = [name for name in fits if catalog.registered_puzzle(name).is_game]
    local = [name for name in fits if catalog.registered_puzzle(name).is_local]
    usual = {
        tuple(name for name in fits if name not in games + left_out): " and ".join(
            ["all but the games", *left_out]
        )
        for left_out in ([], local)
    }
    for name in registry.strategies():
        try:
            settings = " ".join(map(flag, fields(catalog.registered_strategy(name))))
        except SearchError as error:
            yield name, "", f"({error})"
            continue
        puzzles = [puzzle for puzzle in fits if name in fits[puzzle]]
        yield name, settings, usual.get(tuple(puzzles)) or listed(puzzles)
