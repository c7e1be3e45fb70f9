"""The bench itself: it compares answers, judges targets and writes its page. Nothing is timed."""

import shutil
from xml.etree import ElementTree

import pytest

from benchmarks import report
from benchmarks.__main__ import attempt
from benchmarks.bench import ROOT, Bench, Failed, faster, in_turns, within
from benchmarks.ours import by_hand
from benchmarks.rows import PUBLISHED, ROWS
from benchmarks.sides import queens, side
from benchmarks.stopwatch import Measure
from problems.maze import Maze
from problems.queens import Queens
from problems.sliding_puzzle import SlidingPuzzle


def taking(seconds, answer=1):
    return lambda bench: Measure(answer, 10, seconds, 0, 10**6, 0)


def test_a_workload_runs_in_a_process_of_its_own():
    measured = queens(n=6, engine="python", runs=2)(Bench())
    assert (measured.answer, measured.nodes) == (4, 152)


def test_a_wrong_answer_gives_no_figure(capsys):
    line = attempt(faster("row", "Work", "C", taking(1), taking(9, answer=2), 2), Bench())
    assert (line.result, line.met) == ("FAILED", None)
    assert "answers differ" in capsys.readouterr().err


def test_missing_peers_are_skipped(tmp_path):
    row = faster("row", "Work", "C", taking(1), side("peers.c.queens", n=4), 2)
    assert "make bench" in attempt(row, Bench(peers=tmp_path)).result


@pytest.mark.parametrize(
    ("kind", "ours", "result", "met"),
    [
        (faster, 1, "4× as fast", True),
        (faster, 3, "1.33× as fast", False),
        (within, 6, "1.5× the time", True),
        (within, 12, "3× the time", False),
    ],
)
def test_targets(kind, ours, result, met):
    line = attempt(kind("row", "Work", "C", taking(ours), taking(4), 2), Bench())
    assert (line.result, line.met) == (result, met)


def test_the_page_gets_wins_and_losses_once(tmp_path):
    rows = [
        faster("win", "Wins", "simpleai", taking(1), taking(700), 500),
        within("loss", "Loses", "C", taking(4), taking(1), 2),
    ]
    shutil.copy(ROOT / "docs/performance.md", tmp_path)
    for _ in range(2):
        report.write([attempt(row, Bench()) for row in rows], tmp_path, "made-up times")
    page = (tmp_path / "performance.md").read_text("utf-8")
    assert page.count("| loss ") == 1 and "## Method" in page
    texts = set(ElementTree.parse(tmp_path / "images/benchmarks.svg").getroot().itertext())
    assert {"700×", "0.25×"} <= texts


def test_the_page_has_the_published_rows():
    page = (ROOT / "docs/performance.md").read_text("utf-8")
    assert [row.name for row in ROWS if f"| {row.name} " in page] == PUBLISHED


def test_row_names_are_unique():
    assert len({row.name for row in ROWS}) == len(ROWS)


def test_sides_take_turns_and_the_median_pair_counts(monkeypatch):
    monkeypatch.setattr("benchmarks.bench._SECONDS", 0)
    seconds = iter([9, 1, 1, 9, 3, 2, 4, 2, 1, 1])

    def timed(bench):
        return taking(next(seconds))(bench)

    assert [each.seconds for each in in_turns((timed, Bench()), (timed, Bench()))] == [3, 2]


def test_a_workload_that_crashes_says_why():
    with pytest.raises(Failed, match="from 1 to 60"):
        queens(n=0)(Bench())


@pytest.mark.parametrize(
    ("strategy", "problem", "answer"),
    [
        ("astar", Maze.example(), 20),
        ("breadth-first", SlidingPuzzle("413/726/580"), 8),
        ("backtracking", Queens(6), 4),
    ],
)
def test_a_hand_loop_does_the_kernels_work(monkeypatch, strategy, problem, answer):
    monkeypatch.setitem(by_hand.PROBLEMS, "small", lambda: problem)
    done = by_hand.loop(strategy, "small")()
    assert done == by_hand.kernel(strategy, "small", "python")() and done[0] == answer
