"""Auto compiles beside the search, and changes over only to code that does as Python does."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from problems.tic_tac_toe import TicTacToe
from searchkit import (
    AlphaBeta,
    AStar,
    Backtracking,
    BreadthFirst,
    LimitReached,
    MonteCarlo,
    Problem,
    Reason,
    count,
    prepare,
    solutions,
    solve,
)
from searchkit.compiler.backend import jit
from searchkit.compiler.backend.codegen import OPTIMISED, TIERS
from searchkit.compiler.lower.syntax import statements
from searchkit.compiler.refusal import FaultWarning
from searchkit.engines import auto, schedule
from searchkit.engines.background import BackgroundTask
from searchkit.engines.native import programs
from searchkit.engines.native.machine import NativeMachine
from searchkit.parallel import tasks
from searchkit.run import rehearsal
from tests.engines.forcing import schedule_for
from tests.samples.layered import Dearer
from tests.samples.textbook import CASES


@pytest.fixture(autouse=True)
def afresh(monkeypatch, tmp_path):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(programs, "_programs", {})
    monkeypatch.setattr(schedule, "_histories", {})


@pytest.fixture
def eager(monkeypatch):
    """Auto changes over at the first pause, whatever the clock says."""
    monkeypatch.setattr(schedule, "_FIRST_LOOK", 0)
    monkeypatch.setattr(schedule, "_PATIENCE", 0)
    monkeypatch.setattr(schedule, "_ADVANCE", 60)
    monkeypatch.setattr(jit, "child_for", lambda *tiers: None)
    monkeypatch.setattr(rehearsal, "_LEAST_TRIAL", 60)


class Row(Problem):
    def __init__(self, length):
        self.length = length

    def initial(self):
        return 0

    def actions(self, number):
        return [1, 2] if number < self.length else []

    def result(self, number, step):
        return number + step

    def is_goal(self, number):
        return number == self.length


def after(monkeypatch, expansions):
    """Keep auto in Python for so many expansions."""
    paused = rehearsal.Run.paused

    def later(run, is_on_budget):
        paused(run, is_on_budget and run.stats().expanded >= expansions)

    monkeypatch.setattr(rehearsal.Run, "paused", later)


def miscompile(monkeypatch, old, new):
    install = jit.Tiers.__init__

    def wrong(tiers, text):
        assert old in text
        install(tiers, text.replace(old, new))

    monkeypatch.setattr(jit.Tiers, "__init__", wrong)


def test_a_short_search_stays_in_python():
    assert solve(Row(20), BreadthFirst()).stats.engine == "python"


def test_a_long_search_goes_native_by_itself_and_gets_optimised_code(monkeypatch):
    tiers, done, install = [], threading.Event(), jit.Tiers._install

    def noting(self, tier, binary, is_new):
        tiers.append(tier)
        install(self, tier, binary, is_new)

    def watch(stats):
        if stats.engine == "native" and OPTIMISED in tiers:
            done.set()

    monkeypatch.setattr(jit.Tiers, "_install", noting)
    with pytest.raises(LimitReached, match="cancel"):
        count(Row(90), Backtracking(), progress=watch, cancel=done, time_limit=120)
    assert tiers == [*TIERS]


def test_a_change_of_tier_in_mid_search_changes_nothing():
    found = solutions(Row(14), Backtracking(), engine="native")
    paths = [next(found) for _ in range(100)]
    ((program,),) = programs._programs.values()
    program.tiers.make(OPTIMISED)
    assert paths + list(found) == list(solutions(Row(14), Backtracking(), engine="python"))


def test_many_short_searches_are_compiled_too(monkeypatch):
    monkeypatch.setattr(schedule, "_FIRST_LOOK", 60)
    monkeypatch.setattr(schedule, "_PATIENCE", 0.2)
    end = time.monotonic() + 120
    while (result := solve(Row(900), BreadthFirst())).stats.engine == "python":
        assert time.monotonic() < end
    assert result.solution.cost == 450


def test_it_changes_over_in_mid_search_and_skips_what_it_has_given(eager, monkeypatch):
    after(monkeypatch, 100)
    reports = []
    found = list(solutions(Row(16), Backtracking(), progress=reports.append))
    assert found == list(solutions(Row(16), Backtracking(), engine="python"))
    assert reports[-1].engine == "native"


@pytest.mark.parametrize(
    ("strategy", "machines"), [(BreadthFirst(), 1), (Backtracking(), 1), (AlphaBeta(), 2)]
)
def test_it_goes_on_from_the_rehearsal_unless_the_solver_steers_the_kernel(
    strategy, machines, eager, monkeypatch
):
    problem = TicTacToe() if machines == 2 else Row(500)
    begun, begin = [], NativeMachine.begin
    monkeypatch.setattr(NativeMachine, "begin", lambda machine: begun.append(begin(machine)))
    after(monkeypatch, 20)
    auto, python = (solve(problem, strategy, engine=engine) for engine in ("auto", "python"))
    assert (auto.stats.engine, len(begun)) == ("native", machines)
    assert (auto.solution, auto.stats.generated) == (python.solution, python.stats.generated)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_textbook_puzzle_passes_its_rehearsal(case, eager, monkeypatch):
    after(monkeypatch, 300)
    result = solve(case.large(), case.strategy, node_limit=10**6)
    assert result.stats.engine == "native" or result.stats.expanded < 1500


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [AlphaBeta(), MonteCarlo(playouts=900)])
def test_a_game_passes_its_rehearsal(strategy, eager, monkeypatch):
    after(monkeypatch, 300)
    (case,) = (case for case in CASES if case.name == "nim")
    both = [solve(case.large(), strategy, engine=engine) for engine in ("auto", "python")]
    assert both[0].stats.engine == "native"
    assert (both[0].line, both[0].stats.expanded) == (both[1].line, both[1].stats.expanded)


class Marked(Row):
    def result(self, number, step):
        return number + step * (number + 1234 > 1240)

    def actions(self, number):
        return [2, 7] if number != 8765 else [2]

    def initial(self):
        return 7


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [(", 1240\n", ", 1242\n", "expansions|states|length"), (", 8765\n", ", 1\n", "solution")],
)
def test_code_that_differs_is_reported_and_evicted(old, new, difference, eager, monkeypatch):
    after(monkeypatch, 50)
    monkeypatch.setattr(rehearsal, "_LEAST_REPLAYING", 60)
    miscompile(monkeypatch, old, new)
    problem = Marked(8772)
    with pytest.warns(FaultWarning, match=f"differed from Python in .*({difference})"):
        result = solve(problem, AStar())
    assert result.solution == solve(problem, AStar(), engine="python").solution
    assert "bug in searchkit" in result.stats.engine_note
    assert not programs._programs


class Tolled(Row):
    def cost(self, number, step):
        return 1 + (number + 1234 > 1240)

    def actions(self, number):
        return [1] if number < self.length else []


def test_code_that_differs_only_in_a_cost_is_reported(eager, monkeypatch):
    after(monkeypatch, 50)
    miscompile(monkeypatch, ", 1240\n", ", 1242\n")
    with pytest.warns(FaultWarning, match="differed from Python"):
        assert solve(Tolled(3000), AStar()).cost == 2 * 3000 - 7


def test_code_that_differs_is_caught_with_a_checkpoint_too(eager, monkeypatch, tmp_path):
    monkeypatch.setattr(tasks, "_ENOUGH_TO_CHECK", 0)
    after(monkeypatch, 50)
    miscompile(monkeypatch, ", 4321\n", ", 4320\n")

    class Odd(Row):
        def is_goal(self, number):
            return number + 4300 == 4321

    with pytest.warns(FaultWarning, match="differed from Python"):
        assert count(Odd(21), Backtracking(), checkpoint=tmp_path / "run.db") == 17711


@pytest.mark.slow
def test_code_that_is_slower_is_left_unused():
    class Tolls(Row):
        def result(self, number, step):
            return number + step * sorted(range(1500 + step, 0, -1))[0]  # Ours is insertion sort.

    def watch(stats):
        if stats.engine_note:
            done.set()

    done = threading.Event()
    result = solve(Tolls(10**8), BreadthFirst(), progress=watch, cancel=done, time_limit=120)
    assert "slower than Python" in result.stats.engine_note


def test_that_compiling_took_too_long_is_said_only_at_the_end(monkeypatch):
    monkeypatch.setattr(schedule, "_ADVANCE", -60)
    monkeypatch.setattr(auto, "_WORTH_A_NOTE", 0)
    reports, done = [], threading.Event()

    def watch(stats):
        reports.append(stats)
        if stats.expanded > 1000:
            done.set()

    result = solve(Row(10**9), BreadthFirst(), progress=watch, cancel=done)
    assert {stats.engine_note for stats in reports[:-1]} == {""}
    assert "took longer than the search" in result.stats.engine_note


def test_a_search_can_be_cancelled_while_it_is_translated(eager, monkeypatch):
    cancel, seen, original = threading.Event(), threading.Event(), statements._statement

    def stuck(*arguments):
        cancel.set()
        assert seen.wait(60)
        original(*arguments)

    monkeypatch.setattr(statements, "_statement", stuck)
    assert solve(Row(50), BreadthFirst(), cancel=cancel).reason is Reason.CANCELLED
    seen.set()
    assert solve(Row(5000), BreadthFirst()).stats.engine == "native"


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_step_is_cut_short_when_nodes_grow_dear(engine):
    """Its budget is for thousands of cheap nodes, of which it must not do all."""
    problem, cancel = Dearer(cheap=2**20 if engine == "native" else 2**14), threading.Event()
    prepare(problem, Backtracking())

    def watch(stats):
        if stats.expanded > problem.cheap:
            cancel.set()

    stats = solve(problem, Backtracking(), engine=engine, progress=watch, cancel=cancel).stats
    assert stats.expanded - problem.cheap < (20_000 if engine == "native" else 1000)


def _count_natively():
    sys.exit(count(Row(8), Backtracking(), engine="native"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_in_the_middle_of_compiling_can_compile():
    cancel = threading.Event()

    def watch(stats):
        if any(thread.name == "searchkit-compile" for thread in threading.enumerate()):
            cancel.set()

    with pytest.raises(LimitReached):
        count(Row(90), Backtracking(), cancel=cancel, progress=watch, time_limit=5)
    child = multiprocessing.get_context("fork").Process(target=_count_natively)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 34


def test_a_process_that_ends_takes_its_compile_with_it():
    script = (
        "from searchkit.compiler.backend import jit\n"
        "child = jit.child_for('optimised')\n"
        "print(child._process.pid)"
    )
    pid = subprocess.check_output([sys.executable, "-c", script], timeout=60)
    assert not psutil.pid_exists(int(pid))


def test_where_no_process_can_be_started_llvm_runs_in_this_one(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    reports = []
    assert count(Row(35), Backtracking(), progress=reports.append) == 14_930_352
    assert reports[-1].engine == "native"


def test_a_dear_program_waits_for_a_long_search():
    usual, dear = schedule._History(), schedule._History(is_dear=True)
    assert dear.allowance(0.4) <= 0.3 + 0.4 / 4 < usual.allowance(0.4)
    assert dear.allowance(10) > 2


def test_the_order_of_a_set_makes_a_program_dear(eager, monkeypatch):
    class Picky(Row):
        def actions(self, number):
            return list({number % 3 + 1, 2}) if number < self.length else []

    monkeypatch.setattr(schedule, "_SMALL_ADVANCE", -60)
    monkeypatch.setattr(schedule, "_SLICE", 1e-4)
    assert solve(Picky(50), BreadthFirst()).stats.engine == "python"
    monkeypatch.setattr(schedule, "_SMALL_ADVANCE", 60)
    assert solve(Picky(5000), BreadthFirst()).stats.engine == "native"


def test_searches_that_each_need_a_program_of_their_own_stop_asking_for_one(monkeypatch):
    monkeypatch.setattr(schedule, "_histories", {})
    monkeypatch.setattr(BackgroundTask, "waited", 1)

    def asks(searched):
        plan = schedule_for("a program", is_loaded=False)
        plan.take_turn(searched, 60, lambda: None)
        plan.close(searched)
        return plan.program is not None

    assert [asks(0.1) for _ in range(6)] == [True, True, False, False, False, False]
    assert asks(1.5)
    assert [asks(0.5) for _ in range(8)].count(True) == 1
