"""Limits, cancelling, Ctrl-C and progress. Each search here is endless unless it is stopped."""

import io
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

import searchkit as sk
from searchkit import LimitReached, Reason, Status, count, solutions, solve
from searchkit.run.progress import Bar
from searchkit.support.memory import resident
from tests.conftest import ROOT
from tests.samples.small import Line, Orderings, Room, each_strategy, roads

MIB = 2**20
linux = pytest.mark.skipif(not resident(), reason="the system does not tell what a process holds")


def warm(problem, strategy, engine):
    solve(problem, strategy, engine=engine, node_limit=1)


@each_strategy()
def test_the_time_limit(strategy, engine):
    warm(Line(), strategy, engine)
    result = solve(Line(), strategy, time_limit=0.02, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.TIME_LIMIT)
    assert result.stats.seconds >= 0.02


def test_the_time_limit_holds_when_no_ordering_is_accepted(engine):
    result = solve(Orderings(range(20), most=19), sk.Permutations(), time_limit=0.1, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.TIME_LIMIT)


@each_strategy(but=["idastar", "iterative-deepening"])
def test_the_memory_limit(strategy, engine):
    result = solve(Line(), strategy, memory_limit=MIB // 2, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.MEMORY_LIMIT)
    assert 500 < result.stats.expanded < MIB // 2


@pytest.mark.parametrize("strategy", [sk.AStar(), sk.Backtracking()], ids=repr)
def test_cancel_from_another_thread(strategy, engine):
    warm(Line(), strategy, engine)
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    result = solve(Line(), strategy, cancel=cancel, engine=engine)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.CANCELLED)


def test_a_search_that_is_already_cancelled_does_no_work(engine):
    cancel = threading.Event()
    cancel.set()
    result = solve(Line(), sk.AStar(), cancel=cancel, engine=engine)
    assert (result.reason, result.stats.expanded) == (Reason.CANCELLED, 0)


def test_a_limit_that_just_suffices_does_not_stop(engine):
    assert solve(Room(30, 30), sk.AStar(), node_limit=58, engine=engine).status is Status.SOLVED
    stopped = solve(Room(30, 30), sk.AStar(), node_limit=57, engine=engine)
    assert (stopped.status, len(stopped.closest.actions)) == (Status.STOPPED, 57)


def test_branch_and_bound_keeps_its_best_at_a_limit(engine):
    result = solve(roads("SG9 SA1 AB1 BG1"), sk.BranchAndBound(), node_limit=2, engine=engine)
    assert (result.status, result.solution.cost, result.optimal) == (Status.STOPPED, 9, False)


def test_a_cut_off_list_never_passes_for_a_whole_one(engine):
    seen = []
    with pytest.raises(LimitReached, match=r"node limit.*there may be more") as listing:
        seen.extend(solutions(Room(5, 5), sk.Backtracking(), node_limit=500, engine=engine))
    with pytest.raises(LimitReached) as counting:
        count(Room(5, 5), sk.Backtracking(), node_limit=500, engine=engine)
    assert listing.value.solutions == tuple(seen)
    assert listing.value.count == counting.value.count == len(seen) > 0
    assert (counting.value.reason, counting.value.stats.expanded) == (Reason.NODE_LIMIT, 500)


def test_the_callers_own_time_is_not_counted():
    found = solutions(Room(2, 2), time_limit=0.3)
    next(found)
    time.sleep(0.35)
    assert len(list(found)) == 1


def test_progress_is_given_the_stats_so_far(engine):
    reports, cancel = [], threading.Event()

    def report(stats):
        reports.append(stats)
        if len({each.expanded for each in reports}) == 3:
            cancel.set()

    with pytest.raises(LimitReached) as stop:
        count(Room(9, 9), progress=report, cancel=cancel, engine=engine)
    expanded = [stats.expanded for stats in reports]
    assert expanded == sorted(expanded)
    assert (reports[-1].expanded, reports[-1].engine) == (stop.value.stats.expanded, engine)


@pytest.mark.parametrize("terminal", [True, False])
def test_the_bar_shows_on_a_terminal_only_and_clears_itself(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(os, "environ", {"TERM": "xterm"})
    solve(Line(), sk.IDAStar(), time_limit=0.15, progress=True, engine="python")
    shown = stream.getvalue()
    assert ("expanded" in shown and shown.endswith("\x1b[2K")) if terminal else shown == ""


def test_the_bar_tells_the_time_left_from_its_own_first_report(monkeypatch):
    """A search that is resumed does not begin at nothing."""
    stream, now = io.StringIO(), [0.0]
    stream.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(os, "environ", {"TERM": "xterm", "COLUMNS": "100"})
    monkeypatch.setattr("rich.console.monotonic", lambda: now[0])
    with closing(Bar()) as bar:
        for now[0], done in [(1, 0.5), (2, 0.5 + 1 / 64), (3, 0.5 + 2 / 64)]:
            bar(sk.Stats(seconds=now[0], done=done))
    assert "53.1%, 30 s left" in stream.getvalue()


def run(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_interrupts_a_search_and_the_next_one_works(engine):
    script = """if True:
        import signal, sys
        from searchkit import count
        from tests.samples.small import Room
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def report(stats):
            if stats.expanded:
                print("searching", flush=True)
        try:
            count(Room(9, 9), engine=sys.argv[1], progress=report, time_limit=60)
        except KeyboardInterrupt:
            print(count(Room(3, 3), engine=sys.argv[1]))
    """
    with run(script, engine) as process:
        assert process.stdout.readline() == "searching\n"
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().split()[-1] == "12"


@linux
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["memory", "nodes", "time", "cancel", "interrupt"])
def test_a_native_search_frees_its_memory_however_it_ends(ending):
    script = """if True:
        import sys, threading
        from searchkit import AStar, solve
        from searchkit.support.memory import resident
        from tests.samples.small import Line
        solve(Line(), AStar(), engine="native", node_limit=10_000)
        before, cancel, ending, sizes = resident(), threading.Event(), sys.argv[1], []
        def report(stats):
            sizes.append(resident())
            if sizes[-1] > before + 100 * 2**20 and not cancel.is_set():
                cancel.set()
                if ending == "interrupt":
                    raise KeyboardInterrupt
        options = {
            "memory": {"memory_limit": 200 * 2**20},
            "nodes": {"node_limit": 8_000_000},
            "time": {"time_limit": 2},
        }.get(ending, {"cancel": cancel})
        try:
            kept = solve(Line(), AStar(), engine="native", progress=report, **options)
        except KeyboardInterrupt as error:
            kept = error
        print(max(sizes) - before, resident() - before)
    """
    with run(script, ending) as process:
        peak, left = map(int, process.stdout.read().split())
    assert left < peak / 4
    assert ending != "memory" or peak < 220 * MIB
