"""The rows for users' strategies, problems from functions, paths in order of cost, and matches."""

from functools import partial
from random import Random
from typing import Any

from benchmarks.bench import Bench, Outcome, Row, Side, in_turns, speed_up, time_share, worst
from benchmarks.sides import korf_12, side

_TEXTBOOK = "BreadthFirst", "UniformCost", "AStar", "IDAStar", "Minimax", "AlphaBeta"


def _by_turns(one: Side, other: Side, bench: Bench) -> Outcome:
    return time_share(*in_turns((one, bench), (other, bench)))


def wrapped(name: str, inputs: Any, bench: Bench) -> Outcome:
    sides = (side(f"ours.strategies.{name}", inputs, is_wrapped=each) for each in (True, False))
    return _by_turns(next(sides), next(sides), bench)


def from_functions(engine: str, bench: Bench) -> Outcome:
    work = partial(side, "ours.strategies.eight_puzzle", engine=engine)
    return _by_turns(work(as_class=False), work(as_class=True), bench)


def ten_shortest(bench: Bench) -> Outcome:
    """One run each, so that any compiling counts."""
    dice, size = Random(0), 30
    pairs = [(cell, cell + size) for cell in range(size * (size - 1))]
    pairs += [(cell, cell + 1) for cell in range(size * size) if (cell + 1) % size]
    edges = [(*pair, dice.randint(1, 9)) for pair in pairs]
    ours = bench.time("ours.strategies.ten_shortest", 1, edges=edges)
    return speed_up(ours, bench.time("peers.mazes.ten_shortest", 1, edges=edges))


def match_on_two(bench: Bench) -> Outcome:
    return speed_up(*(bench.time("ours.strategies.match", 2, workers=n) for n in (2, 1)))


def grading(bench: Bench) -> Outcome:
    measures = {name: bench.time("ours.strategies.grading", 1, name=name) for name in _TEXTBOOK}
    return worst({name: Outcome(each.seconds, each) for name, each in measures.items()})


# fmt: off
STRATEGIES = [
    Row("own-check", "`check_strategy`, the slowest of six", "", " s", grading, most=5),
    Row("own-astar", "A*, Korf 12, in a user's wrapper", "`solve`", "× the time",
        partial(wrapped, "astar", korf_12), most=1.2),
    Row("own-alpha-beta", "Connect Four, depth 12, in a wrapper", "`solve`", "× the time",
        partial(wrapped, "alpha_beta", lambda bench: {}), most=1.2),
    *(Row(f"successors-{engine}", f"8-puzzle from functions, {engine} engine", "as a class",
          "× the time", partial(from_functions, engine), most=1.2)
      for engine in ("python", "native")),
    Row("ten-shortest", "Ten paths on a 30×30 grid, with set-up", "networkx", "× as fast",
        ten_shortest, least=1),
    Row("workers-match", "100 games of Connect Four, 2 workers", "1 worker", "× as fast",
        match_on_two, least=1.7),
]
# fmt: on
