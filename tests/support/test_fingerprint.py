import os
import subprocess
import sys

import pytest

from searchkit import solve, versioned
from searchkit.app.catalog import find_puzzle
from searchkit.registry import fitting, puzzles
from searchkit.support.fingerprint import fingerprint

PUZZLE = """
import enum, functools, math, threading
from dataclasses import dataclass
from math import gcd as mix
from typing import NamedTuple
from searchkit import versioned, Problem

LIMIT = 10

class Way(enum.Enum):
    UP = 1

class Spot(NamedTuple):
    row: int = 0

@dataclass(frozen=True, slots=True)
class Town:
    name: str

class Node:
    def __init__(self, name):
        self.name, self.next = name, self

@functools.cache
def helper(state):
    return math.isqrt(state + mix(LIMIT, 4))

def adder(step):
    return lambda state: state + step

class Walk(Problem):
    stride = 2

    def __init__(self):
        self.names = {"a", "b", "c", "d"}
        self.towns = {Town(name): Node(name) for name in self.names}
        self.add = adder(3)
        self.lock = threading.Lock()

    @functools.cached_property
    def table(self):
        return [4]

    def initial(self):
        return Spot()

    def actions(self, state, spare=5):
        return [Way.UP] if "a" in {"a", "b", "c"} else []

    def result(self, state, action):
        return Spot(helper(self.add(state.row)) + self.stride)

    def is_goal(self, state):
        return state.row == 6
"""


def load(folder, text):
    file = folder / f"walk{len(list(folder.iterdir()))}.py"
    file.write_text(text)
    return find_puzzle(f"{file}:Walk").kind()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 10", "LIMIT = 11"),
        ("UP = 1", "UP = 2"),
        ("int = 0", "int = 1"),
        ("isqrt", "factorial"),
        ("import gcd as", "import lcm as"),
        ("state + step", "state - step"),
        ("adder(3)", "adder(3.0)"),
        ("stride = 2", "stride = 3"),
        ('"d"', '"e"'),
        ("[4]", "[5]"),
        ("spare=5", "spare=6"),
        ("== 6", "== 7"),
    ],
)
def test_any_change_to_code_or_data_shows(tmp_path, old, new):
    changed = load(tmp_path, PUZZLE.replace(old, new))
    assert fingerprint(changed) != fingerprint(load(tmp_path, PUZZLE))


def test_comments_and_caches_do_not(tmp_path):
    used = load(tmp_path, "\n\n" + PUZZLE.replace("== 6", "==   6  # six"))
    used.result(used.initial(), used.table)
    assert fingerprint(used) == fingerprint(load(tmp_path, PUZZLE))


def test_data_that_init_did_not_write_shows(tmp_path):
    problem = load(tmp_path, PUZZLE)
    before = fingerprint(problem)
    next(iter(problem.towns.values())).name = "z"
    assert fingerprint(problem) != before


SHOW = """
from searchkit.support.fingerprint import fingerprint
from searchkit.registry import fitting, puzzles
for problem in [Walk(), *(point.load().example() for point in puzzles().values())]:
    print(fingerprint(problem, problem.initial()))
"""


def test_hash_seeds_do_not_matter(tmp_path):
    script = tmp_path / "walk.py"
    script.write_text(PUZZLE + SHOW)
    prints = {
        subprocess.check_output([sys.executable, script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(prints) == 1


@pytest.mark.parametrize("name", puzzles())
def test_a_search_leaves_a_shipped_puzzle_the_same(name):
    problem = puzzles()[name].load().example()
    before = fingerprint(problem)
    solve(problem, fitting(problem).get("backtracking"), node_limit=20, engine="python")
    assert fingerprint(problem) == before


def test_a_versioned_class_counts_by_its_version_and_data_but_not_its_code():
    def digest(version=1, size=3, note="", step=1):
        @versioned("mine", version, derived=["note"])
        class Mine:
            def result(self, state):
                return state + step

        vars(problem := Mine()).update(size=size, note=note)
        return fingerprint(problem).digest

    assert digest() == digest(step=2) == digest(note="other")
    assert len({digest(), digest(version=2), digest(size=4)}) == 3


STORED = {
    "connect-four": "8646b379ea13",
    "gomoku": "97131f16770b",
    "graph": "e9a9f6ac6c32",
    "magic-square": "896811226a94",
    "maze": "232b29719e05",
    "queens": "2d46b5e6a532",
    "sliding-puzzle": "c9f224778d2e",
    "sudoku": "f6eaa45dc19e",
    "tic-tac-toe": "07d23a35f8c6",
}


@pytest.mark.parametrize("name", STORED)
def test_a_shipped_puzzle_keeps_the_identity_that_checkpoints_hold(name):
    """If this fails, users' files no longer resume. A new attribute may belong in `derived`."""
    problem = puzzles()[name].load().example()
    assert fingerprint(problem, problem.initial()).digest.startswith(STORED[name])
