"""The rows that start new processes: what someone meets who runs a script, and again."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.bench import (
    ROOT,
    Bench,
    Failed,
    Outcome,
    Row,
    Skipped,
    agree,
    mean,
    speed_up,
    time_share,
    worst,
)
from benchmarks.ours.textbook import CASES
from benchmarks.release import LAST_RELEASE, released
from benchmarks.stopwatch import Measure

_FIVE = ("crucible", "amphipods", "keys", "valves", "flood")
_OTHERS = "blizzards cube delivery elevator hexgame longest othello pacman reindeer".split()  # noqa: SIM905
SCRIPTS = (*_FIVE, *_OTHERS)
_GRACE = 0.2
_TURNS = 3


def process(
    *request: Any, cache: str = "", source: Path = ROOT, python: str = sys.executable
) -> Measure:
    """A function of `trial.py` as a whole process, with bytecode cached and by default no more."""
    with TemporaryDirectory() as empty:
        settings = os.environ | {"SEARCHKIT_CACHE": cache or empty, "PYTHONPATH": str(source)}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)
        settings["PYTHONSAFEPATH"] = "1"
        command = [python, f"{ROOT}/benchmarks/trial.py", request[0]]
        began = time.perf_counter()
        done = subprocess.run(
            [*command, *map(json.dumps, request[1:])], env=settings, capture_output=True, text=True
        )
        seconds = time.perf_counter() - began
    if done.returncode:
        raise Failed(f"{request} ended with {done.returncode}\n{done.stderr}")
    return Measure(json.loads(done.stdout), None, seconds, 0, 0, 0)


def part(*request: Any, **place: Any) -> Measure:
    """The part of a process that its function times."""
    answer, seconds = process(*request, **place).answer
    return Measure(answer, None, seconds, 0, 0, 0)


def by_turns(one: Callable[[], Measure], other: Callable[[], Measure]) -> tuple[Measure, Measure]:
    pairs = [(one(), other()) for _ in range(_TURNS)]
    return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[_TURNS // 2]


def against_hand(bench: Bench, name: str, is_second: bool) -> tuple[Measure, Measure]:
    def auto() -> Measure:
        with TemporaryDirectory() as cache:
            return [process("script", name, "auto", cache=cache) for _ in range(1 + is_second)][-1]

    hand = partial(process, "script", name, "hand")
    return bench.once((name, is_second), lambda: by_turns(auto, hand))


def all_scripts(is_second: bool, bench: Bench) -> Outcome:
    return mean({name: speed_up(*against_hand(bench, name, is_second)) for name in SCRIPTS})


def slowest_script(bench: Bench) -> Outcome:
    gains = (speed_up(*against_hand(bench, name, False)) for name in SCRIPTS)
    return min(gains, key=lambda gain: gain.figure)


def _longer(bench: Bench, name: str, engine: str) -> Measure:
    if not bench.long:
        raise Skipped("needs --long")
    return bench.once((name, "longer", engine), partial(process, "script", name, engine, True))


def longer_inputs(bench: Bench) -> Outcome:
    return mean(
        {n: speed_up(_longer(bench, n, "auto"), _longer(bench, n, "hand")) for n in SCRIPTS}
    )


def beside_pypy(is_longer: bool, bench: Bench) -> Outcome:
    """Over the scripts that the PyPy here can run. An old one lacks `match`, or a package."""
    if not (pypy := shutil.which("pypy3")):
        raise Skipped("needs pypy3")
    outcomes = {}
    for name in SCRIPTS:
        ours = _longer(bench, name, "auto") if is_longer else against_hand(bench, name, False)[0]
        try:
            theirs = process("script", name, "hand", is_longer, python=pypy)
        except Failed:
            continue
        outcomes[name] = speed_up(ours, theirs)
    if not outcomes:
        raise Skipped("pypy3 ran none of the scripts")
    return mean(outcomes)


def first_run(gather: Callable[[dict[str, Outcome]], Outcome], bench: Bench) -> Outcome:
    return gather({name: time_share(*against_hand(bench, name, False)) for name in _FIVE})


def second_run(bench: Bench) -> Outcome:
    return mean({name: speed_up(*against_hand(bench, name, True)) for name in _FIVE})


def auto_or_python(bench: Bench) -> Outcome:
    outcomes = {}
    for name in (*_FIVE, *_OTHERS * bench.long):
        auto, python = by_turns(*(partial(process, "script", name, e) for e in ("auto", "python")))
        agree(auto.answer, python.answer)
        outcomes[name] = Outcome((auto.seconds - _GRACE) / python.seconds, auto, python)
    return worst(outcomes)


def _in_units(compiling: Measure) -> Outcome:
    agree(compiling.answer, "native")
    unit = part("unit")
    return Outcome(compiling.seconds / unit.seconds, compiling, unit)


def compile_time(is_second: bool, bench: Bench) -> Outcome:
    def twice(name: str) -> list[Outcome]:
        with TemporaryDirectory() as cache:
            return [_in_units(part("textbook", name, cache=cache)) for _ in range(2)]

    each = {name: bench.once(("compile", name), partial(twice, name))[is_second] for name in CASES}
    middle = sorted(each.values(), key=lambda outcome: outcome.figure)[len(each) // 2]
    figure = median(outcome.figure for outcome in each.values())
    return middle._replace(figure=figure, note="" if is_second else worst(each).note)


def overshoot(bench: Bench) -> Outcome:
    cases = [("chess", 0.2), ("chess", 1), ("chess", 3), ("dearer", 0.5), ("dearer", 2)]
    return worst({f"{n} at {s} s": Outcome(part("overshoot", n, s).seconds) for n, s in cases})


def beside_release(name: str, bench: Bench) -> Outcome:
    with released() as source:
        return time_share(*by_turns(partial(part, name), partial(part, name, source=source)))


def import_time(names: str, bench: Bench) -> Outcome:
    with released(LAST_RELEASE) as source:
        sides = partial(part, "importing", names), partial(part, "importing", names, source=source)
        return time_share(*by_turns(*sides))


_SHARE, _FASTER, _UNITS = "× the time", "× as fast", " units"

# fmt: off
FIRST_RUNS = [
    Row("scripts-first", "14 scripts, first run, mean", "own loop", _FASTER,
        partial(all_scripts, False), least=1.5),
    Row("scripts-worst", "The worst of them", "own loop", _FASTER, slowest_script, least=0.75),
    Row("scripts-second", "14 scripts, second run, mean", "own loop", _FASTER,
        partial(all_scripts, True), least=2.5),
    Row("scripts-longer", "Longer inputs, first run, mean", "own loop", _FASTER,
        longer_inputs, least=8),
    Row("scripts-pypy", "Those that PyPy runs, first run", "own loop on PyPy", _FASTER,
        partial(beside_pypy, False), least=1),
    Row("scripts-longer-pypy", "The same on longer inputs", "own loop on PyPy", _FASTER,
        partial(beside_pypy, True), least=1),
    Row("run-first", "5 scripts, first run, mean", "own loop", _SHARE,
        partial(first_run, mean), most=1),
    Row("run-first-worst", "5 scripts, first run, worst", "own loop", _SHARE,
        lambda bench: first_run(worst, bench)._replace(note=""), most=1.3),
    Row("run-second", "5 scripts, second run, mean", "own loop", _FASTER, second_run, least=2),
    Row("run-auto", "Auto less 0.2 s, worst script", "python engine", _SHARE,
        auto_or_python, most=1.1),
    Row("run-limit", "Auto past its time limit, worst", "", " s", overshoot, most=0.1),
    Row("compile-first", "Compiling 20 puzzles, median", "the unit", _UNITS,
        partial(compile_time, False), most=0.55),
    Row("compile-second", "The same in a second process", "the unit", _UNITS,
        partial(compile_time, True), most=0.3),
    Row("compile-chess", "Chess in 100 lines", "the unit", _UNITS,
        lambda _: _in_units(part("chess")), most=5),
    Row("compile-helpers", "80 helpers", "40 helpers", _SHARE,
        lambda _: time_share(*by_turns(*(partial(part, "helpers", n) for n in (80, 40)))),
        most=2.5),
    Row("chess-python", "Chess, depth 4", "python engine", _FASTER,
        lambda _: speed_up(part("chess_search", "native"), part("chess_search", "python")),
        least=20),
    Row("import", "`import searchkit`", "the last release", _SHARE,
        partial(import_time, ""), most=0.5),
    Row("import-solve", "With `solve` and `AStar`", "the last release", _SHARE,
        partial(import_time, "solve AStar")),
    Row("around-solve", "A prepared trivial solve", "the release", _SHARE,
        partial(beside_release, "trivial"), most=0.2),
    Row("around-costs", "79,384 paths and their costs", "the release", _SHARE,
        partial(beside_release, "costs"), most=0.1),
    Row("around-set", "Converting 400,000 cells", "the release", _SHARE,
        partial(beside_release, "large_set"), most=0.2),
]
# fmt: on
