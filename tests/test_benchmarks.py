"""The bench itself: it compares answers, judges targets and writes its page. Nothing is timed."""

import shutil
from xml.etree import ElementTree

import pytest

from benchmarks import report
from benchmarks.__main__ import attempt
from benchmarks.bench import ROOT, Bench
from benchmarks.rows import ROWS, faster, queens, side, within
from benchmarks.stopwatch import Measure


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


def test_row_names_are_unique():
    assert len({row.name for row in ROWS}) == len(ROWS)
