import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from fractions import Fraction

import pytest

from problems.graph import Graph as Roads
from problems.magic_square import MagicSquare
from problems.maze import Maze
from problems.queens import Queens as ShippedQueens
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from searchkit import (
    Backtracking,
    BranchAndBound,
    IDAStar,
    InputError,
    LimitReached,
    Reason,
    count,
    solutions,
    solve,
)
from tests.conftest import ROOT
from tests.samples.split import Choppy, Graph, Queens


@pytest.fixture
def file(tmp_path):
    return tmp_path / "search.db"


@pytest.fixture
def begun(file):
    with pytest.raises(LimitReached):
        count(Queens(8), checkpoint=file, node_limit=1000)
    return file


def test_a_count_goes_on_with_any_number_of_workers(file, engine):
    counts = []
    for seed in range(100):
        options = {"executor": Choppy(seed, most=60), "workers": 1 + seed % 5, "engine": engine}
        try:
            counts.append(count(Queens(8), checkpoint=file, node_limit=200, **options))
            break
        except LimitReached as limit:
            counts.append(limit.count)
    assert counts == sorted(counts) and counts[-1] == 92
    assert len(counts) == 10  # There are 1,965 nodes, and none is done twice.
    assert count(Queens(8), checkpoint=file, node_limit=0) == 92


class Thirds(Graph):
    def cost(self, state, action):
        return Fraction(action[1], 3)


@pytest.mark.parametrize("strategy", [Backtracking(), IDAStar(), BranchAndBound()], ids=repr)
@pytest.mark.parametrize("kind", [Graph, Thirds])
def test_a_solve_goes_on(tmp_path, strategy, kind):
    for seed in range(6):
        options = {"checkpoint": tmp_path / f"{seed}.db", "executor": Choppy(seed), "workers": 2}
        expected = solve(kind(seed), strategy)
        result = solve(kind(seed), strategy, node_limit=7, **options)
        while result.reason is Reason.NODE_LIMIT:
            result = solve(kind(seed), strategy, node_limit=7, **options)
        again = solve(kind(seed), strategy, node_limit=0, **options)
        assert (result.status, result.solution) == (expected.status, expected.solution)
        assert (again.status, again.solution) == (expected.status, expected.solution)


def refused(file, why, call=lambda file: count(Queens(8), checkpoint=file)):
    before = file.read_bytes()
    with pytest.raises(InputError, match=why):
        call(file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "call",
    [
        lambda file: count(Queens(9), checkpoint=file),
        lambda file: count(Graph(8), checkpoint=file),
        lambda file: count(Queens(8), checkpoint=file, start=(1, 2, 0)),
        lambda file: count(Queens(8), IDAStar(), checkpoint=file),
        lambda file: solve(Queens(8), Backtracking(), checkpoint=file),
    ],
    ids=["data", "class", "start", "strategy", "verb"],
)
def test_another_search_is_refused(begun, call):
    refused(begun, "another search", call)


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:1],
        lambda data: data.replace(b'"goals": ', b'"goals":1'),
        lambda data: data.replace(b'"goals"', b'"go\xffls"'),
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: b"my notes\n" * 100,
    ],
)
def test_a_damaged_file_is_refused(begun, harm):
    begun.write_bytes(harm(begun.read_bytes()))
    refused(begun, "damaged")


def test_another_database_is_refused(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE recipes (name)")
    refused(file, "no checkpoint")


def test_a_later_format_is_refused(begun):
    with closing(sqlite3.connect(begun)) as database:
        database.execute("PRAGMA user_version = 3")
    refused(begun, "format 3")


def test_a_file_in_use_is_refused(begun):
    refusals = []

    def intrude(stats):
        if not refusals:
            with pytest.raises(InputError, match="in use") as caught:
                count(Queens(8), checkpoint=begun)
            refusals.append(caught)

    class Late(Choppy):
        def submit(self, *arguments):
            intrude(None)
            return super().submit(*arguments)

    assert count(Queens(8), checkpoint=begun, executor=Late(most=500)) == 92
    assert refusals


def test_bad_arguments(tmp_path):
    for path, why in [(tmp_path / "no" / "x", "opened"), (tmp_path, "opened"), (True, "path")]:
        with pytest.raises(InputError, match=why):
            count(Queens(5), checkpoint=path)
    with pytest.raises(InputError, match="count and solve"):
        solutions(Queens(5), checkpoint=tmp_path / "x")


def test_format_1_is_still_read(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript((ROOT / "tests/release/format_1.sql").read_text())
    assert count(Queens(8), checkpoint=file, node_limit=1965 - 1000) == 92


COUNTER = """
import sys
from searchkit import count
from tests.samples.split import Slow
told = []
def tell(stats):
    if stats.expanded and not told:
        told.append(print(stats.done, flush=True))
options = {"checkpoint": sys.argv[1], "workers": int(sys.argv[2]), "engine": "python"}
print(count(Slow(10, 0.04), progress=tell, **options))
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_twenty_kills_lose_nothing_and_count_nothing_twice(file):
    chance, shares = random.Random(7), []

    def begin(workers):
        command = [sys.executable, "-c", COUNTER, file, str(workers)]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        return subprocess.Popen(command, cwd=ROOT, **quiet)

    for _ in range(20):
        with begin(chance.randint(1, 2)) as process:
            shares.append(float(process.stdout.readline()))
            time.sleep(chance.uniform(0, 0.7))
            process.kill()
        assert process.returncode == -signal.SIGKILL
    assert len(set(shares)) > 10 and max(shares) < 1
    with begin(4) as process:
        assert process.stdout.read().split()[-1] == "724"


class Tolled(Maze):
    def __init__(self, toll):
        super().__init__("S../..G")
        self.toll = toll


@pytest.mark.parametrize("limit", [2, None], ids=["begun", "finished"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda: ShippedQueens(6), lambda: ShippedQueens(7)),
        (lambda: MagicSquare(3), lambda: MagicSquare(2)),
        (lambda: Maze("S.../..../...G"), lambda: Maze("S.../..../.#.G")),
        (lambda: Maze("S../.../..G"), lambda: Maze("S../.../..G").between((0, 0), (2, 1))),
        (lambda: Maze("S.r/..G", terrain="r=2"), lambda: Maze("S.r/..G", terrain="r=3")),
        (lambda: SlidingPuzzle("12/03"), lambda: SlidingPuzzle("12/03", "02/13")),
        (lambda: Sudoku("1" + "." * 15), lambda: Sudoku("." * 15 + "1")),
        (lambda: Roads.parse("S A 1/A B 1/B G 1"), lambda: Roads.parse("S A 1/A B 1/B G 2")),
        (lambda: Tolled(1), lambda: Tolled(2)),
    ],
)
def test_another_instance_of_a_shipped_puzzle_is_refused(file, one, other, limit):
    options = {"engine": "python", "checkpoint": file}
    with suppress(LimitReached):
        count(one(), node_limit=limit, **options)
    before = file.read_bytes()
    with pytest.raises(InputError, match="another search"):
        count(other(), **options)
    assert file.read_bytes() == before
    assert count(one(), **options) == count(one(), engine="python")
