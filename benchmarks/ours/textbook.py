"""The twenty puzzles of `tests.samples.textbook`, written with no thought of a compiler."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from benchmarks.ours.puzzles import counted, warm
from benchmarks.stopwatch import Work
from searchkit import GameResult, NotCompilable, solve

CASES = {case.name: case for case in import_module("tests.samples.textbook").CASES}


def large(name: str, engine: Any, prepared: bool = True) -> Work:
    """The large instance. One that does not compile runs in Python, and so gains nothing."""
    case = CASES[name]
    problem = case.large()
    if prepared:
        with suppress(NotCompilable):
            warm(problem, case.strategy, engine=engine)

    def search(engine: Any) -> tuple[float, int]:
        if case.verb == "count":
            return counted(problem, case.strategy, engine=engine)
        result = solve(problem, case.strategy, engine=engine)
        assert result.solution is not None
        answer = result.value if isinstance(result, GameResult) else result.solution.cost
        return answer, result.stats.generated

    def work() -> tuple[float, int]:
        try:
            return search(engine)
        except NotCompilable:
            return search("python")

    return work


def expansions(name: str, nodes: int) -> Work:
    """The first `nodes` expansions on the python engine. The answer is how many there were."""
    case = CASES[name]
    problem = case.large()

    def work() -> tuple[int, int]:
        stats = solve(problem, case.strategy, engine="python", node_limit=nodes).stats
        return stats.expanded, stats.generated

    return work
