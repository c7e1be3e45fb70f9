"""The workloads with their inputs, each ready to be one side of a row."""

from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks import instances
from benchmarks.bench import (
    Bench,
    Side,
    Skipped,
)
from benchmarks.instances import HARDEST_EIGHT, fifteens
from benchmarks.ours.textbook import CASES

CONNECT_FOUR = ("L3_R1", "L2_R1", "L2_R2", "L1_R1")


def side(
    target: str, inputs: Callable[[Bench], dict[str, Any]] = lambda _: {}, /, **more: Any
) -> Side:
    """A workload, with the `inputs` that depend on the bench's data."""
    return lambda bench: bench.time(target, **inputs(bench), **more)


def korf_12(bench: Bench) -> dict[str, Any]:
    return fifteens(bench.data, [12])


def korf_six(bench: Bench) -> dict[str, Any]:
    return fifteens(bench.data, [2, 4, 5, 6, 9, 12], shuffle=90)


def korf_1(bench: Bench) -> dict[str, Any]:
    """One hard board: 276 million nodes for the C program, or 107 million if it is seeded."""
    return fifteens(bench.data, [1 if bench.data else 12], shuffle=90)


def big_maze(bench: Bench) -> dict[str, Any]:
    return {"rows": instances.maze(1001)}


def textbook(name: str, engine: str) -> Side:
    return side(
        "ours.textbook.large", name=name, engine=engine, runs=1 if engine == "python" else 2
    )


def loop(strategy: str, name: str) -> Side:
    return side("ours.by_hand.loop", strategy=strategy, name=name)


def kernel(strategy: str, name: str, engine: str) -> Side:
    return side("ours.by_hand.kernel", strategy=strategy, name=name, engine=engine)


def korf_all(bench: Bench) -> dict[str, Any]:
    return fifteens(bench.data, list(range(1, 101)), shuffle=200)


def scenarios(bench: Bench) -> dict[str, Any]:
    if bench.data is None:
        raise Skipped("needs --data")
    return {"files": sorted(map(str, bench.data.glob("movingai/*.scen")))}


def grids(bench: Bench) -> dict[str, Any]:
    return {"grids": instances.lines(bench.data, "sudoku/top95.txt") if bench.data else None}


def openings(name: str, bench: Bench) -> dict[str, Any]:
    return {"openings": instances.connect_four(bench.data, name)[0]}


def six_openings(bench: Bench) -> dict[str, Any]:
    return {"openings": [instances.opening(seed, 12) for seed in range(6)], "depth": 10}


queens = partial(side, "ours.puzzles.queens")
astar = partial(side, "ours.puzzles.sliding", strategy="astar")
idastar = partial(side, "ours.puzzles.sliding", strategy="idastar")
maze = side("ours.mazes.corner_to_corner", big_maze)
NATIVE: dict[str, Side] = {
    "queens-12": queens(n=12),
    "queens-13": queens(n=13),
    "idastar": idastar(korf_12),
    "idastar-six": idastar(korf_six),
    "idastar-patterns": idastar(korf_all, heuristic="patterns", runs=1),
    "astar": astar(korf_12),
    "astar-eight": astar(**HARDEST_EIGHT),
    "maze": maze,
    "maze-short": side("ours.mazes.short_queries", side=4000),
    "maze-movingai": side("ours.mazes.scenarios", scenarios, runs=1, every=50),
    "magic": side("ours.puzzles.magic_squares", order=4),
    "sudoku": side("ours.puzzles.sudokus", grids),
    **{
        f"connect4-{n}": side("ours.games.exact_scores", partial(openings, n)) for n in CONNECT_FOUR
    },
    "connect4-depth": side("ours.games.fixed_depth", six_openings),
    "memory": side("ours.astar.fill", node_limit=1_000_000),
    "workers-queens": queens(n=14, workers=2),
    "workers-idastar": idastar(korf_six, workers=2),
    **{name: side("ours.textbook.large", name=name, engine="native") for name in CASES},
}
"""What is held to the release's speed: the work of each native row, the longest cut short."""
