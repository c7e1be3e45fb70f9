"""Check that reading is linear: ten times the input should take about ten times as long.

python -m benchmarks.reading

The times are the process's own CPU time. The exit status is 1 if a ratio is above the target.
"""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

from problems.colouring.formats import read_neighbours
from problems.graph.formats import read_graph
from problems.maze import Maze
from problems.salesman.formats import read_cities
from problems.sudoku import Sudoku

TARGET = 15
USUAL_LINES = 4_000


def edges(count: int) -> Iterator[tuple[int, int, int]]:
    """A path with a chord at each node. No pair comes twice."""
    dice = Random(0)
    for node in range(count // 2):
        yield node + 1, node + 2, dice.randint(1, 99)
        yield node + 1, node + dice.randint(3, 9), dice.randint(1, 99)


def listed(line: str, head: str = "") -> Callable[[int], str]:
    return lambda count: head + "\n".join(line.format(*edge) for edge in edges(count))


def dimacs(count: int) -> str:
    return listed("e {} {}", f"p edge {count} {count}\n")(count)


def dictionary(count: int) -> str:
    return json.dumps({f"n{a}.{b}": {f"n{b}": cost} for a, b, cost in edges(count)})


def graphml(count: int) -> str:
    head = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph>'
    return listed('<edge source="{}" target="{}"/>', head)(count) + "</graph></graphml>"


def neighbours(count: int) -> str:
    return "\n".join(f"Old Town {n}: Old Town {n + 1}, Old Town {n + 2}" for n in range(count))


def matrix(count: int) -> str:
    side = range(round((10 * count) ** 0.5))
    return "\n".join(",".join(str((a * b % 97 + 1) * (a != b)) for b in side) for a in side)


def maze(count: int) -> str:
    return "S" + "." * 998 + "G\n" + ("#." * 500 + "\n") * count


def sudokus(count: int) -> str:
    puzzle = "".join(map(str, Sudoku.example().givens))
    return "id,puzzle\n" + "".join(f"{number},{puzzle}\n" for number in range(count))


def graph(text: str) -> object:
    return read_graph(text, False, None, None)


CASES: dict[str, tuple[Callable[[int], str], Callable[[str], object]]] = {
    "edges": (listed("{} {} {}"), graph),
    "names with spaces": (listed("Old n{}town Old n{}town {}"), graph),
    "dashes": (listed("n{}-n{} {}"), graph),
    "table with headings": (listed("{},{},{},x", "from,to,cost,note\n"), graph),
    "neighbours": (neighbours, graph),
    "matrix": (matrix, graph),
    "dictionary": (dictionary, graph),
    "edges with attributes": (listed("{} {} {{'weight': {}}}"), graph),
    "GraphML": (graphml, graph),
    "DIMACS": (dimacs, lambda text: read_neighbours(text, None)),
    "table of distances": (matrix, lambda text: read_cities(text, None)),
    "maze": (maze, Maze.parse),
    "sudokus": (sudokus, Sudoku.parse),
}


def seconds(read: Callable[[str], object], text: str) -> float:
    """Without the garbage collector, whose passes fall at sizes of its own choosing."""
    gc.collect()
    gc.disable()
    began = time.process_time()
    read(text)
    spent = time.process_time() - began
    gc.enable()
    return spent


def main() -> int:
    worst = 0.0
    for name, (write, read) in CASES.items():
        small, large = write(USUAL_LINES), write(10 * USUAL_LINES)
        usual, tenfold = median(seconds(read, small) for _ in range(3)), seconds(read, large)
        worst = max(worst, tenfold / usual)
        print(f"{name:24}{usual:7.3f} s{tenfold:8.3f} s{tenfold / usual:6.1f}×", flush=True)
    print(f"The highest ratio is {worst:.1f}; the target is at most {TARGET}.")
    return worst > TARGET


if __name__ == "__main__":
    sys.exit(main())
