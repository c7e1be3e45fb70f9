"""Every row of the table: its work, its peer and its target."""

import heapq
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks import instances
from benchmarks.bench import (
    Bench,
    Outcome,
    Row,
    Skipped,
    agree,
    faster,
    in_turns,
    mean,
    speed_up,
    time_share,
    within,
    worst,
)
from benchmarks.families import FAMILIES
from benchmarks.first_runs import FIRST_RUNS
from benchmarks.habits import HABITS
from benchmarks.instances import HARDEST_EIGHT
from benchmarks.ours.textbook import CASES
from benchmarks.questions import QUESTIONS
from benchmarks.release import released
from benchmarks.sides import (
    CONNECT_FOUR,
    NATIVE,
    astar,
    big_maze,
    idastar,
    kernel,
    korf_1,
    korf_12,
    korf_six,
    loop,
    maze,
    openings,
    queens,
    scenarios,
    side,
    six_openings,
    textbook,
)
from benchmarks.stopwatch import Measure
from benchmarks.strategies import STRATEGIES

_DAY = 86_400
_SCHEDULER_SECONDS = 0.005
_AUTO_CASES = ("hanoi", "fifteen", "queens", "nim", "rush_hour", "route_map")
_LOOP_CASES = {
    "astar": "15-puzzle maze lights_out route_map knapsack salesman sokoban",
    "breadth-first": "jugs missionaries hanoi word_ladder rush_hour",
    "backtracking": "bit_queens knights_tour peg_solitaire queens colouring send_more_money",
}


def textbook_median(bench: Bench) -> Outcome:
    gains = {
        name: speed_up(textbook(name, "native")(bench), textbook(name, "python")(bench)).figure
        for name in CASES
    }
    each = ", ".join(f"{name} {gains[name]:.0f}" for name in sorted(gains, key=gains.__getitem__))
    return Outcome(median(gains.values()), note=each)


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
    return worst(outcomes)


def python_by_hand(strategy: str, bench: Bench) -> Outcome:
    outcomes = {}
    for name in _LOOP_CASES[strategy].split():
        ours, theirs = kernel(strategy, name, "python"), loop(strategy, name)
        outcomes[name] = time_share(*in_turns((ours, bench), (theirs, bench)))
    return mean(outcomes)


def native_by_hand(bench: Bench) -> Outcome:
    return mean(
        {
            name: speed_up(kernel(strategy, name, "native")(bench), loop(strategy, name)(bench))
            for strategy, names in _LOOP_CASES.items()
            for name in names.split()
        }
    )


def against_release(bench: Bench) -> Outcome:
    """The release runs its own copy of each workload."""
    with released() as source:
        old = replace(bench, source=source)
        outcomes = {}
        for name, work in NATIVE.items():
            with suppress(Skipped):
                outcomes[name] = time_share(*in_turns((work, bench), (work, old)))
        return worst(outcomes)


def korf_100(bench: Bench) -> Outcome:
    ours = NATIVE["idastar-patterns"](bench)
    if bench.data:
        agree(ours.answer, instances.korf_lengths(bench.data))
    return Outcome((ours.nodes or 0) / 100, ours, note=f"the lengths sum to {sum(ours.answer):,}")


def moving_ai(bench: Bench) -> Outcome:
    ours = side("ours.mazes.scenarios", scenarios, runs=1, every=1 if bench.long else 50)(bench)
    right, tried = ours.answer
    return Outcome(100 * right / tried, ours, note=f"{right:,} of {tried:,}; --long runs them all")


def top_95(bench: Bench) -> Outcome:
    ours = NATIVE["sudoku"](bench)
    return Outcome(ours.answer, ours)


def connect_four(name: str, bench: Bench) -> Outcome:
    ours = NATIVE[f"connect4-{name}"](bench)
    agree(ours.answer, instances.connect_four(bench.data, name)[1] or ours.answer)
    return time_share(ours, bench.time("peers.games.bitbully", **openings(name, bench)))


def node_rate(bench: Bench) -> Outcome:
    ours, peer = NATIVE["connect4-depth"](bench), side("peers.games.easyai", six_openings)(bench)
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
    """Give each unit in turn to the first idle core, in a search scaled up to one core-day.

    This is worked out, and not measured. The units are the subtrees of 15 queens below four rows,
    with their real sizes. The real coordinator also cuts large units, which evens the finish but
    sends more tasks. A network, lost workers and each worker's first compile are left out.
    """
    ours = bench.time("ours.puzzles.unit_sizes", 1, n=15, depth=4)
    sizes, ends, sent = ours.answer, [0.0] * cores, 0.0
    for size in sizes:
        sent = max(sent, ends[0]) + _SCHEDULER_SECONDS
        heapq.heapreplace(ends, sent + _DAY * size / (ours.nodes or 1))
    note = f"{len(sizes):,} units of {min(sizes):,} to {max(sizes):,} states"
    return Outcome(_DAY / max(ends), note=note)


PYTHON, EIGHT = "python engine", "A*, hardest 8-puzzle"


_LINEAR = "mostly measures its frontier, which it scans for each child: see `astar-heapq`"
_BARE = "our plugin has pruning worked out by algebra, and CP-SAT has the bare model"

# fmt: off
ROWS = [
    *FIRST_RUNS,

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
    faster("astar-heapq", "A*, Korf 12", "heapq loop",
           kernel("astar", "15-puzzle", "native"), loop("astar", "15-puzzle"), 10),
    faster("astar-simpleai", EIGHT, "simpleai",
           astar(**HARDEST_EIGHT), side("peers.tiles.simpleai", **HARDEST_EIGHT), 500, _LINEAR),
    faster("astar-aima3", EIGHT, "aima3",
           astar(**HARDEST_EIGHT), side("peers.tiles.aima3", **HARDEST_EIGHT), 500, _LINEAR),
    faster("astar-didppy", "A*, Korf 12", "didppy",
           astar(korf_12), side("peers.tiles.didppy", korf_12), 10),

    Row("loop-native", "18 puzzles, geometric mean", "hand loop", "× as fast",
        native_by_hand, least=10),
    *(Row(f"loop-{strategy}", f"{strategy}, python engine", "hand loop", "× the time",
          partial(python_by_hand, strategy), most=1.3) for strategy in _LOOP_CASES),

    Row("textbook-median", "20 textbook puzzles, median", PYTHON, "× as fast",
        textbook_median, least=20),
    faster("textbook-fifteen", "IDA*, textbook 15-puzzle", PYTHON,
           textbook("fifteen", "native"), textbook("fifteen", "python"), 20),
    Row("textbook-compile", "Its first compile", "", " expansions", compile_cost, most=1e6),
    Row("textbook-auto", "Auto from cold, worst case", "better engine", "× the time",
        auto_cold, most=2),

    within("maze-pyastar2d", "1001×1001 maze, with set-up", "pyastar2d",
           maze, side("peers.mazes.pyastar2d", big_maze), 1),
    faster("maze-networkx", "1001×1001 maze, with set-up", "networkx",
           maze, side("peers.mazes.networkx", big_maze), 50),
    within("maze-short", "Short queries, 4000×4000 map", "40×40 map",
           NATIVE["maze-short"], side("ours.mazes.short_queries", side=40), 2),
    Row("maze-movingai", "Moving AI scenarios", "", "% right", moving_ai, least=100),
    faster("magic-cpsat", "All magic squares of order 4", "CP-SAT",
           NATIVE["magic"], side("peers.squares.cp_sat", order=4), 50, _BARE),
    Row("sudoku-top95", "Sudoku, top95", "", " solved", top_95, least=95),

    *(Row(f"connect4-{name}", f"Connect Four, {name}", "bitbully", "× the time",
          partial(connect_four, name), most=3) for name in CONNECT_FOUR),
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

    *QUESTIONS,
    *FAMILIES,
    *STRATEGIES,
    *HABITS,

    Row("release", "Every native row, worst case", "the release", "× the time",
        against_release, most=1.1),
]
PROJECTIONS = [
    Row(f"projection-{cores}", f"{cores:,} cores", "1 worker", "× as fast",
        partial(projection, cores)) for cores in (64, 1024)
]
# fmt: on

PUBLISHED = """scripts-first scripts-worst scripts-second scripts-longer scripts-pypy
    scripts-longer-pypy run-auto compile-first compile-second compile-chess queens-12-c idastar-c
    idastar-patterns astar-heapq astar-didppy loop-native loop-astar maze-pyastar2d maze-networkx
    connect4-L3_R1 connect4-L2_R1 memory-state workers-queens distances-scipy constraints-queens
    chance-2048 ten-shortest habits-warm habits-auto roads-frozen roads-between roads-plain
    roads-short""".split()  # noqa: SIM905
"""The rows of docs/performance.md. The others guard against a loss of speed."""
