"""Hold each native kernel to the python engine on this system, and try where Windows differs."""

import ctypes
import math
import platform
import subprocess
import sys
from itertools import count as forever

import psutil

import searchkit as sk
from problems.colouring import Colouring
from problems.maze import Maze
from problems.queens import Queens
from problems.salesman import Salesman
from problems.tic_tac_toe import TicTacToe
from problems.twenty48 import Twenty48
from searchkit.compiler.backend import jit

PATIENCE_SECONDS = 120
MAZE = Maze.random(1, rows=15, columns=15)
ORPHANS = """
import os, time
from problems.queens import Queens
from searchkit import count

class Stuck(Queens):
    def result(self, state, action):
        print(os.getpid(), flush=True)
        time.sleep(600)

count(Stuck(8), workers=2, engine="python")
"""


class Hills(Maze):
    """Its costs come from the C library, which must be the one that Python uses."""

    def cost(self, state, action):
        return 2 + math.sin(state[0]) * math.exp(-state[1]) + round(state[0] ** 0.7 % 1.5)


SEARCHES = {
    "depth-first": (Queens(8), sk.Backtracking()),
    "IDA*": (MAZE, sk.IDAStar()),
    "branch and bound": (MAZE, sk.BranchAndBound()),
    "best-first": (Hills.random(1, rows=101, columns=101), sk.AStar()),
    "breadth-first": (MAZE, sk.BreadthFirst()),
    "beam": (MAZE, sk.Beam(20)),
    "anytime beam": (MAZE, sk.AnytimeBeam()),
    "dynamic programming": (Queens(6), sk.DynamicProgramming()),
    "bidirectional": (MAZE, sk.Bidirectional()),
    "minimax": (TicTacToe(), sk.Minimax(depth=4)),
    "alpha-beta": (TicTacToe(), sk.AlphaBeta()),
    "selective": (TicTacToe(), sk.AlphaBeta(depth=6, selective=True)),
    "Monte Carlo": (TicTacToe(), sk.MonteCarlo(playouts=300, seed=1)),
    "constraints": (Colouring.example(), sk.Backtracking()),
    "expectimax": (Twenty48.example(), sk.Expectimax(depth=3)),
    "annealing": (Salesman.example(), sk.Annealing(steps=5000)),
    "hill climbing": (Salesman.example(), sk.HillClimbing(steps=5000)),
}


def solved(problem, strategy):
    def search(**options):
        result = sk.solve(problem, strategy, **options)
        if isinstance(result, sk.LocalResult):
            return result.state, result.stats.generated
        return result.solution.actions, result.solution.cost, getattr(result, "value", None)

    return search


def shortest(**options):
    return sk.count(Maze.parse("S.../..../...G"), shortest=True, **options)


def distances(**options):
    return list(sk.distances(MAZE, **options).items())


def pattern_database(**options):
    database = sk.PatternDatabase(MAZE, **options)
    return [database.distance((row, column)) for row in range(15) for column in range(15)]


def compare(name, search):
    outcomes = []
    for engine in ("python", "native"):
        reports = []
        answer, stats = search(engine=engine, progress=reports.append), reports[-1]
        assert stats.engine == engine, f"{name}: {stats.engine_note}"
        outcomes.append((answer, stats.expanded, stats.generated))
    assert outcomes[0] == outcomes[1], f"{name}: {outcomes}"
    print(f"{name}: native and python agree, {stats.expanded:,} expanded", flush=True)


def auto_changes_over():
    reports = []
    assert sk.count(Queens(13), sk.Backtracking(), progress=reports.append) == 73_712
    assert reports[-1].engine == "native", reports[-1].engine_note
    print("auto changes over", flush=True)


def optimised_code_agrees():
    for name, case in SEARCHES.items():
        sk.prepare(*case)
        compare(f"{name}, optimised", solved(*case))


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *arguments], **pipes)


def compiled_code_shares_the_c_library():
    for name in ("malloc", "realloc", "calloc", "free", "pow", "sin"):
        tiers = jit.Tiers(
            f"declare void @{name}()\ndefine ptr @begin() {{ ret ptr @{name} }}\n"
            "define i64 @step() { ret i64 0 }"
        )
        tiers.make("quick")
        address = ctypes.cast(ctypes.cdll.ucrtbase[name], ctypes.c_void_p).value
        assert tiers.code.begin(0, 0) == address


def a_closed_pipe_ends_it_quietly():
    with start("-m", "searchkit", "solve", "queens", "12", "--all", "--engine", "python") as child:
        child.stdout.readline()
        child.stdout.close()
        ending = child.stderr.read(), child.wait()
    assert ending == (b"", 141), ending


def workers_end_with_a_killed_parent():
    with start("-c", ORPHANS) as child:
        worker = psutil.Process(int(child.stdout.readline()))
        child.kill()
        worker.wait(PATIENCE_SECONDS)


def a_strategy_of_ones_own_has_a_memory_limit():
    class Hoarder(sk.Strategy):
        def search(self, problem, start):
            yield [(problem.actions(start), b"x" * 1000) for _ in forever()]

    result = sk.solve(MAZE, Hoarder(), memory_limit=2**24, node_limit=10**6)
    assert result.reason is sk.Reason.MEMORY_LIMIT, result.reason


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {sys.platform}, {platform.machine()}")
    for name, case in SEARCHES.items():
        compare(name, solved(*case))
    compare("shortest", shortest)
    compare("distances", distances)
    compare("pattern database", pattern_database)
    auto_changes_over()
    optimised_code_agrees()
    if sys.platform == "win32":
        for check in (
            compiled_code_shares_the_c_library,
            a_closed_pipe_ends_it_quietly,
            workers_end_with_a_killed_parent,
            a_strategy_of_ones_own_has_a_memory_limit,
        ):
            check()
            print(check.__name__.replace("_", " "), flush=True)
