"""The rows for local search, constraints and games of chance."""

from functools import partial
from statistics import fmean
from typing import Any

from benchmarks import instances
from benchmarks.bench import Bench, Outcome, Row, Skipped, agree, faster, mean, speed_up, worst
from benchmarks.first_runs import against_hand
from benchmarks.questions import first_run
from benchmarks.sides import side
from benchmarks.stopwatch import Measure
from problems.colouring import Colouring
from problems.salesman import Salesman

_OPTIMA = {"burma14": 3323, "gr17": 2085, "att48": 10628, "berlin52": 7542, "eil101": 629}
_OPTIMA |= {"kroA100": 21282, "ch150": 6528, "kroA200": 29368, "pr1002": 259045}
_SMALL = [name for name in _OPTIMA if name != "pr1002"]
_COLOURS = {"myciel4": 5, "myciel5": 6, "queen6_6": 7, "queen7_7": 7, "queen8_8": 9}
_COLOURS |= {"jean": 10, "anna": 11, "games120": 9, "miles250": 8}
_GAMES, _DEPTH = 100, 5


def _path(bench: Bench, name: str) -> str:
    if bench.data is None:
        raise Skipped("needs --data")
    return str(bench.data / name)


def _annealed(name: str, bench: Bench) -> Measure:
    path, steps = _path(bench, f"tsplib/{name}.tsp"), 20_000_000 * (1 if name in _SMALL else 10)
    return bench.time("ours.families.anneal", 1, path=path, steps=steps, seeds=3)


def excess(names: list[str], bench: Bench) -> Outcome:
    each = {
        name: Outcome(100 * (_annealed(name, bench).answer / _OPTIMA[name] - 1)) for name in names
    }
    if len(names) == 1:
        return each[names[0]]._replace(ours=_annealed(names[0], bench))
    return Outcome(fmean(one.figure for one in each.values()), note=worst(each).note)


def step_rate(bench: Bench) -> Outcome:
    def against_peer(name: str) -> Outcome:
        ours, salesman = _annealed(name, bench), Salesman.load(_path(bench, f"tsplib/{name}.tsp"))
        cities = salesman.initial()
        table = [[salesman.distance(city, other) for other in cities] for city in cities]
        peer = bench.time("peers.annealing.simanneal", 1, distances=table, steps=500_000)
        return Outcome((ours.nodes or 0) / ours.seconds * peer.seconds / (peer.nodes or 1))

    return mean({name: against_peer(name) for name in _OPTIMA})


def top_95(bench: Bench) -> dict[str, Any]:
    return {"grids": instances.lines(bench.data, "sudoku/top95.txt")}


def _coloured(name: str, colours: int, bench: Bench) -> Measure:
    path = _path(bench, f"colouring/{name}.col")
    return bench.time("ours.families.colouring", path=path, colours=colours)


def listed_colours(bench: Bench) -> Outcome:
    return Outcome(
        sum(_coloured(name, colours, bench).answer for name, colours in _COLOURS.items())
    )


def against_cp_sat(fewer: int, bench: Bench) -> Outcome:
    """CP-SAT gets the plugin's own model: its cliques, and its domains that break symmetry."""
    outcomes = {}
    for name, listed in _COLOURS.items():
        path, colours = _path(bench, f"colouring/{name}.col"), listed - fewer
        graph = Colouring.load(path, colours=colours, break_symmetry=True)
        sizes = list(map(len, graph.domains().values()))
        cliques = [list(map(graph.nodes.index, one.variables)) for one in graph.constraints()]
        peer = bench.time("peers.constraints.cp_sat", sizes=sizes, cliques=cliques)
        agree(peer.answer, not fewer)
        outcomes[name] = speed_up(_coloured(name, colours, bench), peer)
    return mean(outcomes)


def reaches_2048(bench: Bench) -> Outcome:
    if not bench.long:
        raise Skipped("needs --long")
    ours = bench.time("ours.families.twenty48", 1, games=_GAMES, depth=_DEPTH)
    wins, moves = ours.answer
    effort = (
        f"{(ours.nodes or 0) / moves:,.0f} states and {1000 * ours.seconds / moves:.2g} ms a move"
    )
    return Outcome(wins, ours, note=effort)


# fmt: off
FAMILIES = [
    Row("anneal-small", "8 tours, 20 million steps", "the optimum", "% longer",
        partial(excess, _SMALL), most=2),
    Row("anneal-pr1002", "pr1002, 200 million steps", "the optimum", "% longer",
        partial(excess, ["pr1002"]), most=6),
    Row("anneal-simanneal", "Those 9 tours, mean", "simanneal", "× the steps/s",
        step_rate, least=30),
    faster("constraints-queens", "Count 11 queens, as constraints", "python-constraint2",
           side("ours.families.queens", n=11), side("peers.constraints.queens", n=11), 20),
    faster("constraints-sudoku", "top95, as constraints", "python-constraint2",
           side("ours.families.sudokus", top_95), side("peers.constraints.sudokus", top_95), 20),
    Row("colouring-listed", "9 graphs, fewest colours", "", " coloured", listed_colours, least=9),
    Row("colouring-found", "The same, mean", "CP-SAT", "× as fast", partial(against_cp_sat, 0)),
    Row("colouring-refuted", "One colour fewer, mean", "CP-SAT", "× as fast",
        partial(against_cp_sat, 1)),
    Row("chance-dirac", "`dirac`, first run", "own loop", "× as fast",
        partial(first_run, "dirac"), least=1),
    Row("chance-second", "`dirac`, second run", "own loop", "× as fast",
        lambda bench: speed_up(*against_hand(bench, "dirac", is_second=True))),
    Row("chance-2048", f"{_GAMES} games of 2048, depth {_DEPTH}", "", " reach 2048", reaches_2048),
]
# fmt: on
