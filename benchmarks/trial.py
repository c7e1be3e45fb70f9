"""What is measured in a new process: `trial.py NAME ARGUMENT...` prints the function's result.

It imports little, so that a whole process is timed as a user's would be. Some of these also run
on the release, which lacks this file and the scripts.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

Timed = tuple[Any, float]


def _timed(work: Callable[[], Any]) -> Timed:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def _script(name: str) -> Any:
    sys.path.append(str(Path(__file__).parent.parent / "tests/samples/scripts"))
    return import_module(name)


def script(name: str, engine: str, is_longer: bool = False) -> Any:
    """The answer of a script, from searchkit or else from its author's own loop."""
    if sys.implementation.name == "pypy":  # Only the loop runs there, on the classes' own methods.
        sys.modules["searchkit"] = import_module("benchmarks.peers.no_searchkit")
    module = _script(name)
    inputs = import_module("benchmarks.longer").inputs(name, module) if is_longer else [None]
    return [module.hand() if engine == "hand" else module.run(engine) for _ in inputs]


def importing(names: str) -> Timed:
    """The package, and then these names from it."""
    wanted = ["Problem", *names.split()]
    return _timed(lambda: all(getattr(import_module("searchkit"), name) for name in wanted))


def parts(name: str) -> dict[str, float]:
    """Where a script's first run spends its time. Python searches on until the check is over."""
    marks = [("", time.perf_counter())]

    def mark(part: str) -> None:
        marks.append((part, time.perf_counter()))

    def around(owner: Any, method: str, before: str, within: str) -> None:
        real = getattr(owner, method)

        def marked(*arguments: Any) -> Any:
            mark(before)
            try:
                return real(*arguments)
            finally:
                mark(within)

        setattr(owner, method, marked)

    engine, supply = (import_module(f"searchkit.{n}") for n in ("run.execution", "engines.supply"))
    import_module("searchkit.verbs")
    mark("import")
    around(supply.Supply, "task", "Python", "import")
    around(supply, "_find", "translation", "conversion")
    around(engine, "rehearse", "LLVM", "check")
    script(name, "auto")
    mark("native" if marks[-1][0] == "check" else "translation")
    spent: dict[str, float] = {}
    for place, (part, ended) in enumerate(marks[1:]):
        spent[part] = spent.get(part, 0) + ended - marks[place][1]
    return spent


def unit() -> Timed:
    """The yardstick of compile times."""
    return _timed(lambda: sum(i * i % 7 for i in range(5_000_000)))


def _compiling(problem: Any, strategy: Any, verb: str = "solve") -> Timed:
    """From no compiler imported to the start of a native search."""
    import searchkit

    def begin() -> str:
        try:
            stats = getattr(searchkit, verb)(problem, strategy, engine="native", node_limit=0).stats
        except searchkit.LimitReached as limit:
            stats = limit.stats
        return str(stats.engine)

    return _timed(begin)


def textbook(name: str) -> Timed:
    (case,) = (case for case in import_module("tests.samples.textbook").CASES if case.name == name)
    return _compiling(case.small(), case.strategy, case.verb)


def chess() -> Timed:
    from searchkit import AlphaBeta

    return _compiling(import_module("tests.samples.chess").Chess(), AlphaBeta())


def chess_search(engine: Any) -> Timed:
    from searchkit import AlphaBeta, prepare, solve

    game, strategy = import_module("tests.samples.chess").Chess(), AlphaBeta(depth=4)
    if engine == "native":
        prepare(game, strategy)
    return _timed(lambda: solve(game, strategy, engine=engine).value)


def helpers(number: int) -> Timed:
    """Each helper calls the one before it twice, so inlining would double with each."""
    from tempfile import TemporaryDirectory

    from searchkit import BreadthFirst

    with TemporaryDirectory() as folder:
        text = import_module("tests.samples.layered").with_helpers(number)
        Path(folder, "with_helpers.py").write_text(text)
        sys.path.append(folder)
        _compiling(import_module("tests.samples.jugs").WaterJugs((3, 5), 4), BreadthFirst())
        return _compiling(import_module("with_helpers").Layered(), BreadthFirst())


def overshoot(name: str, limit: float) -> Timed:
    """How long after its time limit a search on auto ends."""
    from searchkit import AlphaBeta, Backtracking, solve

    if name == "chess":
        problem, strategy = import_module("tests.samples.chess").Chess(), AlphaBeta()
    else:
        problem, strategy = import_module("tests.samples.layered").Dearer(), Backtracking()  # type: ignore[assignment]
    _, seconds = _timed(lambda: solve(problem, strategy, time_limit=limit))
    return None, seconds - limit


def _best(work: Callable[[], Any], runs: int) -> Timed:
    return min((_timed(work) for _ in range(runs)), key=lambda timed: timed[1])


def trivial() -> Timed:
    from searchkit import BreadthFirst, prepare, solve

    problem = _script("keys").Vault("#####\n#@.a#\n#####")
    prepare(problem, BreadthFirst())
    answer, seconds = _best(
        lambda: {solve(problem, BreadthFirst(), engine="native").status for _ in range(200)}, 9
    )
    return sorted(answer), seconds / 200


def costs() -> Timed:
    from searchkit import Backtracking, prepare

    longest = _script("longest")
    prepare(longest.problem(), Backtracking())
    return _timed(lambda: longest.run("native"))


def large_set() -> Timed:
    from searchkit import BreadthFirst, prepare, solve

    garden = _script("flood").problem()
    prepare(garden, BreadthFirst())
    return _best(lambda: solve(garden, BreadthFirst(), engine="native", node_limit=1).status, 3)


def kind(name: str, engine: Any) -> Timed:
    """On the native engine it is warm. On the others it is the first search of the process."""
    from searchkit import prepare, solve

    module = import_module(f"tests.samples.kinds.{name}")

    def search() -> Any:
        return solve(module.problem(), module.strategy(), engine=engine).stats.expanded

    if engine == "native":
        search()  # It may find that the states need more room.
        prepare(module.problem(), module.strategy())
    return _best(search, 3 if engine == "native" else 1)


def wide_domains(width: int) -> Timed:
    from searchkit import count

    plots = import_module("tests.samples.kinds.wide_domains").Plots(width)
    return _timed(lambda: count(plots, engine="python"))


def roads(way: str, is_short: bool) -> Timed:
    """Long queries count freezing and compiling, but not the making of a `Graph`."""
    from problems.graph import Graph
    from searchkit import AStar, Bidirectional, frozen, solve

    sample = import_module("tests.samples.kinds.roads")
    data = sample.road_map()
    graph = Graph(data[0], 0, 1) if way == "between" else None

    def cost(held: Any, ends: list[int]) -> Any:
        if way == "hand":
            return sample.hand(*held, *ends)
        if graph:
            result = solve(graph.between(*ends), Bidirectional())
        else:
            result = solve(sample.Route(*held, *ends), AStar())
        return result.solution and result.solution.cost

    def costs(held: Any, *how: int) -> list[float]:
        return [round(cost(held, ends), 6) for ends in sample.queries(*how)]

    def given() -> Any:
        return frozen(data) if way == "frozen" else data

    if not is_short:
        return _timed(lambda: costs(given(), 100))
    costs(held := given(), 30)
    return _best(lambda: costs(held, 1000, 15), 3)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*map(json.loads, sys.argv[2:]))))
