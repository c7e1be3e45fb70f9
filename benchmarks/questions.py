"""The rows for distances, rewards, counts and dominance."""

from functools import partial
from importlib import import_module
from typing import Any

from benchmarks import instances
from benchmarks.bench import Bench, Outcome, Row, agree, faster, in_turns, speed_up, time_share
from benchmarks.first_runs import against_hand
from benchmarks.sides import big_maze, queens, side

_SCRIPTS = {
    "flood": "flood_distances",
    "valves": "valves_reward",
    "longest": "longest_reward",
    "towels": "towels",
}


def first_run(script: str, bench: Bench) -> Outcome:
    return speed_up(*against_hand(bench, script, is_second=False))


def time_windows(strategy: str, solver: str, bench: Bench) -> Outcome:
    optima = dict(line.split() for line in instances.lines(bench.data, "tsptw/optima.tsv")[1:])
    read: Any = import_module("tests.samples.time_windows").read
    tours = [read(bench.data and bench.data / f"tsptw/{name}.txt") for name in optima]
    ours = bench.time("ours.questions.time_windows", 1, tours=tours, strategy=strategy)
    agree(ours.answer, list(map(int, optima.values())))
    return speed_up(ours, bench.time("peers.routing.didppy", 1, tours=tours, solver=solver))


def bytes_a_state(bench: Bench) -> Outcome:
    ours = bench.time("ours.questions.eight_puzzle", 1)
    agree(ours.answer, 181_440)
    return Outcome(ours.growth / ours.answer, ours)


def count_unnamed(bench: Bench) -> Outcome:
    return time_share(
        *in_turns((side("ours.questions.queens", n=13), bench), (queens(n=13), bench))
    )


# fmt: off
QUESTIONS = [
    *(Row(f"question-{name}", f"`{script}`, first run", "own loop", "× as fast",
          partial(first_run, script), least=1) for name, script in _SCRIPTS.items()),
    Row("tsptw-astar", "A*, 27 tours with time windows", "didppy CAASDy", "× as fast",
        partial(time_windows, "AStar", "CAASDy"), least=3),
    Row("tsptw-beam", "AnytimeBeam, the same", "didppy CABS", "× as fast",
        partial(time_windows, "AnytimeBeam", "CABS"), least=3),
    faster("distances-scipy", "1001×1001 maze, with set-up", "SciPy",
           side("ours.questions.maze_distances", big_maze), side("peers.mazes.scipy", big_maze), 1),
    Row("distances-memory", "All of the 8-puzzle", "", " bytes a state", bytes_a_state, most=64),
    Row("count-unnamed", "Count 13 queens, no strategy", "Backtracking", "× the time",
        count_unnamed, most=1.05),
]
# fmt: on
