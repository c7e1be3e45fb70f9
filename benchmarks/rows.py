"""Every row of the table: its work, its peer and its target."""

import heapq
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from benchmarks import instances
from benchmarks.bench import Bench, Outcome, Row, Skipped, agree, speed_up, time_share
from benchmarks.instances import HARDEST_EIGHT, fifteens
from benchmarks.ours.textbook import CASES
from benchmarks.stopwatch import Measure

Side = Callable[[Bench], Measure]

_DAY = 86_400
_SCHEDULER_SECONDS = 0.005
_AUTO_CASES = ("hanoi", "fifteen", "queens", "nim", "rush_hour", "route_map")


def side(
    target: str, inputs: Callable[[Bench], dict[str, Any]] = lambda _: {}, /, **more: Any
) -> Side:
    """A workload, with the `inputs` that depend on the bench's data."""
    return lambda bench: bench.time(target, **inputs(bench), **more)


def faster(name: str, work: str, peer: str, ours: Side, theirs: Side, least: float) -> Row:
    return Row(name, work, peer, "× as fast", lambda b: speed_up(ours(b), theirs(b)), least=least)


def within(name: str, work: str, peer: str, ours: Side, theirs: Side, most: float) -> Row:
    return Row(name, work, peer, "× the time", lambda b: time_share(ours(b), theirs(b)), most=most)


def korf_12(bench: Bench) -> dict[str, Any]:
    return fifteens(bench.data, [12])


def korf_six(bench: Bench) -> dict[str, Any]:
    return fifteens(bench.data, [2, 4, 5, 6, 9, 12], shuffle=90)


def korf_1(bench: Bench) -> dict[str, Any]:
    """One hard board: 276 million nodes for the C program, or 107 million if it is seeded."""
    return fifteens(bench.data, [1 if bench.data else 12], shuffle=90)


def big_maze(bench: Bench) -> dict[str, Any]:
    return {"rows": instances.maze(1001)}


def textbook_median(bench: Bench) -> Outcome:
    gains = {
        name: speed_up(textbook(name, "native")(bench), textbook(name, "python")(bench)).figure
        for name in CASES
    }
    each = ", ".join(f"{name} {gains[name]:.0f}" for name in sorted(gains, key=gains.__getitem__))
    return Outcome(median(gains.values()), note=each)


def textbook(name: str, engine: str) -> Side:
    return side(
        "ours.textbook.large", name=name, engine=engine, runs=1 if engine == "python" else 2
    )


def compile_cost(bench: Bench) -> Outcome:
    if not bench.cold:
        raise Skipped("needs a cold cache")
    native = textbook("fifteen", "native")(bench)
    python = bench.time("ours.textbook.expansions", name="fifteen", nodes=100_000)
    return Outcome(native.first / python.seconds * python.answer, native)


def auto_cold(bench: Bench) -> Outcome:
    if not bench.cold:
        raise Skipped("needs a cold cache")
    outcomes = {}
    for name in CASES if bench.long else _AUTO_CASES:
        cold = partial(bench.time, "ours.textbook.large", 1, name=name, prepared=False)
        engines = cold(engine="native"), textbook(name, "python")(bench)
        outcomes[name] = time_share(cold(engine="auto"), min(engines, key=lambda m: m.seconds))
    each = ", ".join(f"{name} {outcome.figure:.2f}" for name, outcome in outcomes.items())
    return max(outcomes.values(), key=lambda outcome: outcome.figure)._replace(note=each)


def korf_100(bench: Bench) -> Outcome:
    boards = fifteens(bench.data, list(range(1, 101)), shuffle=200)
    ours = bench.time("ours.puzzles.sliding", 1, strategy="idastar", heuristic="patterns", **boards)
    if bench.data:
        agree(ours.answer, instances.korf_lengths(bench.data))
    return Outcome((ours.nodes or 0) / 100, ours, note=f"the lengths sum to {sum(ours.answer):,}")


def moving_ai(bench: Bench) -> Outcome:
    if bench.data is None:
        raise Skipped("needs --data")
    files = sorted(map(str, bench.data.glob("movingai/*.scen")))
    ours = bench.time("ours.mazes.scenarios", 1, files=files, every=1 if bench.long else 50)
    right, tried = ours.answer
    return Outcome(100 * right / tried, ours, note=f"{right:,} of {tried:,}; --long runs them all")


def top_95(bench: Bench) -> Outcome:
    grids = instances.lines(bench.data, "sudoku/top95.txt") if bench.data else None
    ours = bench.time("ours.puzzles.sudokus", grids=grids)
    return Outcome(ours.answer, ours)


def connect_four(name: str, bench: Bench) -> Outcome:
    openings, scores = instances.connect_four(bench.data, name)
    ours = bench.time("ours.games.exact_scores", openings=openings)
    agree(ours.answer, scores or ours.answer)
    return time_share(ours, bench.time("peers.games.bitbully", openings=openings))


def node_rate(bench: Bench) -> Outcome:
    inputs = {"openings": [instances.opening(seed, 12) for seed in range(6)], "depth": 10}
    ours = bench.time("ours.games.fixed_depth", None, **inputs)
    peer = bench.time("peers.games.easyai", None, **inputs)
    return Outcome(speed_up(ours, peer).figure * (ours.nodes or 0) / (peer.nodes or 1), ours, peer)


def filled(bench: Bench, expansions: int) -> Measure:
    ours = bench.time("ours.astar.fill", node_limit=expansions)
    agree(ours.answer, "node_limit")
    return ours


def bytes_a_state(bench: Bench) -> Outcome:
    ours = filled(bench, 10_000_000)
    return Outcome(ours.growth / (ours.nodes or 1), ours)


def capacity(bench: Bench) -> Outcome:
    if not bench.long:
        raise Skipped("needs --long, and 7 GB")
    ours = filled(bench, 60_000_000)
    return Outcome(ours.nodes or 0, ours, note=f"{ours.growth / (ours.nodes or 1):.0f} bytes each")


def growth(of: str, bench: Bench) -> Outcome:
    large, small = filled(bench, 10_000_000), filled(bench, 1_000_000)
    return Outcome(getattr(large, of) / getattr(small, of), large, small)


def memory_limit(bench: Bench) -> Outcome:
    ours = bench.time("ours.astar.fill", 1, memory_limit=200_000_000)
    agree(ours.answer, "memory_limit")
    return Outcome(ours.growth / 200_000_000, ours, note="it stops with a result")


def projection(cores: int, bench: Bench) -> Outcome:
    """Give each unit in turn to the first idle core, in a search scaled up to one core-day."""
    ours = bench.time("ours.puzzles.unit_sizes", 1, n=15, depth=4)
    sizes, ends, sent = ours.answer, [0.0] * cores, 0.0
    for size in sizes:
        sent = max(sent, ends[0]) + _SCHEDULER_SECONDS
        heapq.heapreplace(ends, sent + _DAY * size / (ours.nodes or 1))
    note = f"{len(sizes):,} units of {min(sizes):,} to {max(sizes):,} states"
    return Outcome(_DAY / max(ends), note=note)


queens = partial(side, "ours.puzzles.queens")
astar = partial(side, "ours.puzzles.sliding", strategy="astar")
idastar = partial(side, "ours.puzzles.sliding", strategy="idastar")
maze = side("ours.mazes.corner_to_corner", big_maze)
PYTHON, EIGHT = "python engine", "A*, hardest 8-puzzle"

# fmt: off
ROWS = [
    faster("queens-python", "Count 12 queens", PYTHON,
           queens(n=12), queens(n=12, engine="python"), 50),
    within("queens-12-c", "Count 12 queens", "C", queens(n=12), side("peers.c.queens", n=12), 2),
    within("queens-13-c", "Count 13 queens", "C", queens(n=13), side("peers.c.queens", n=13), 1.5),
    faster("idastar-python", "IDA*, Korf 12", PYTHON,
           idastar(korf_12), idastar(korf_12, engine="python"), 20),
    within("idastar-c", "IDA*, six of Korf's", "C",
           idastar(korf_six), side("peers.c.idastar", korf_six), 2),
    Row("idastar-patterns", "Korf's 100, pattern databases", "", " nodes each", korf_100, most=1e6),
    faster("astar-python", "A*, Korf 12", PYTHON,
           astar(korf_12), astar(korf_12, engine="python"), 10),
    within("astar-heapq", "A*, Korf 12, python engine", "heapq loop",
           astar(korf_12, engine="python"), side("ours.astar.by_hand", korf_12), 1.5),
    faster("astar-simpleai", EIGHT, "simpleai",
           astar(**HARDEST_EIGHT), side("peers.tiles.simpleai", **HARDEST_EIGHT), 500),
    faster("astar-aima3", EIGHT, "aima3",
           astar(**HARDEST_EIGHT), side("peers.tiles.aima3", **HARDEST_EIGHT), 500),
    faster("astar-didppy", "A*, Korf 12", "didppy",
           astar(korf_12), side("peers.tiles.didppy", korf_12), 10),

    Row("textbook-median", "20 textbook puzzles, median", PYTHON, "× as fast",
        textbook_median, least=20),
    faster("textbook-fifteen", "IDA*, textbook 15-puzzle", PYTHON,
           textbook("fifteen", "native"), textbook("fifteen", "python"), 20),
    Row("textbook-compile", "Its first compile", "", " expansions", compile_cost, most=1e6),
    Row("textbook-auto", "Auto from cold, worst case", "better engine", "× the time",
        auto_cold, most=2),

    within("maze-pyastar2d", "1001×1001 maze, with set-up", "pyastar2d",
           maze, side("peers.mazes.pyastar2d", big_maze), 1.5),
    faster("maze-networkx", "1001×1001 maze, with set-up", "networkx",
           maze, side("peers.mazes.networkx", big_maze), 50),
    within("maze-short", "Short queries, 4000×4000 map", "40×40 map",
           side("ours.mazes.short_queries", side=4000),
           side("ours.mazes.short_queries", side=40), 2),
    Row("maze-movingai", "Moving AI scenarios", "", "% right", moving_ai, least=100),
    faster("magic-cpsat", "All magic squares of order 4", "CP-SAT",
           side("ours.puzzles.magic_squares", order=4), side("peers.squares.cp_sat", order=4), 50),
    Row("sudoku-top95", "Sudoku, top95", "", " solved", top_95, least=95),

    *(Row(f"connect4-{name}", f"Connect Four, {name}", "bitbully", "× the time",
          partial(connect_four, name), most=3) for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1")),
    Row("connect4-easyai", "Connect Four, depth 10", "easyAI", "× the nodes/s",
        node_rate, least=20),

    Row("memory-state", "A*, 10 million expansions", "", " bytes a state", bytes_a_state, most=64),
    Row("memory-capacity", "A*, 60 million expansions", "", " states", capacity, least=1e8),
    Row("memory-time", "A*, 10 million expansions", "1 million", "× the time",
        partial(growth, "seconds"), most=15),
    Row("memory-growth", "A*, 10 million expansions", "1 million", "× the memory",
        partial(growth, "growth"), most=12),
    Row("memory-limit", "A*, limited to 200 MB", "", "× the limit", memory_limit, most=1.1),

    faster("workers-queens", "Count 15 queens, 2 workers", "1 worker",
           queens(n=15, workers=2, runs=7), queens(n=15, runs=7), 1.8),
    faster("workers-idastar", "IDA*, Korf 1, 2 workers", "1 worker",
           idastar(korf_1, workers=2, runs=3), idastar(korf_1, runs=3), 1.8),
    within("workers-checkpoint", "Count 15 queens, checkpoint", "no checkpoint",
           queens(n=15, checkpoint=True, runs=7), queens(n=15, runs=7), 1.03),
    *(Row(f"workers-{cores}", f"Projection to {cores:,} cores", "1 worker", "× as fast",
          partial(projection, cores)) for cores in (64, 1024)),
]
# fmt: on
