import linecache
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice
from multiprocessing import get_context

import psutil
import pytest

from searchkit import (
    AStar,
    Backtracking,
    BranchAndBound,
    IDAStar,
    InputError,
    IterativeDeepening,
    LimitReached,
    ProblemError,
    Reason,
    SearchError,
    Status,
    StrategyError,
    count,
    solutions,
    solve,
)
from searchkit.parallel.coordinator import BATCH
from tests.samples.split import Choppy, Graph, Queens, Room, Slow

STRATEGIES = [Backtracking(), IDAStar(), IterativeDeepening(3), BranchAndBound()]


def outcome(result):
    return result.status, result.reason, result.solution, result.optimal


def listed(problem, strategy, **options):
    try:
        return list(solutions(problem, strategy, **options))
    except LimitReached as limit:
        return limit.reason, limit.solutions


def counted(problem, strategy, **options):
    reports = []
    try:
        found = count(problem, strategy, progress=reports.append, **options)
    except LimitReached as limit:
        found = limit.reason, limit.count
    return found, reports[-1].expanded, reports[-1].generated


@pytest.mark.parametrize("strategy", STRATEGIES, ids=repr)
def test_cutting_anywhere_changes_nothing(strategy, engine):
    for seed in range(30 if engine == "python" else 12):
        problem = Graph(seed)
        one = {"engine": "python"}
        split = {"engine": engine, "executor": Choppy(seed), "workers": 3}
        assert listed(problem, strategy, **split) == listed(problem, strategy, **one)
        assert counted(problem, strategy, **split) == counted(problem, strategy, **one)
        assert outcome(solve(problem, strategy, **split)) == outcome(
            solve(problem, strategy, **one)
        )


def test_workers_keep_the_order(engine):
    problem = Queens(9)
    assert listed(problem, None, workers=3, engine=engine) == listed(problem, None, engine=engine)


def test_native_threads_count_what_one_does():
    alone = counted(Queens(13), None, engine="native")
    assert counted(Queens(13), None, engine="native", workers=4) == alone
    assert alone[0] == 73_712


@pytest.mark.slow
def test_the_python_engine_gets_processes(tmp_path):
    assert count(Slow(8, 0.02, tmp_path), workers=2, engine="python") == 92
    workers = {int(file.name) for file in tmp_path.iterdir()}
    assert len(workers) == 2 and os.getpid() not in workers


def test_a_small_search_starts_no_process(tmp_path):
    assert count(Slow(5, 0, tmp_path), workers=2) == 10
    assert [file.name for file in tmp_path.iterdir()] == [str(os.getpid())]


def test_a_pool_of_processes_is_left_open():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert [count(Queens(n), executor=pool, engine="python") for n in (8, 9)] == [92, 352]


def test_dead_ends_stay_marked():
    result = solve(Room(60, 60), Backtracking(), executor=Choppy(), workers=2, engine="python")
    assert result.status is Status.NO_SOLUTION
    assert result.closest.states[-1] == (0, 0)


def test_a_deep_path():
    problem = Room(1, 20_000, goal=(0, 19_999))
    with ThreadPoolExecutor(2) as pool:
        assert count(problem, Backtracking(), executor=pool, engine="python") == 1


def test_a_node_limit_is_shared_out():
    options = {"executor": Choppy(most=50), "workers": 4, "engine": "python"}
    needed = counted(Queens(7), None)[1]
    assert count(Queens(7), node_limit=needed, **options) == 40
    for limit in (0, 1, 100, needed - 1):
        with pytest.raises(LimitReached) as stopped:
            count(Queens(7), node_limit=limit, **options)
        assert (stopped.value.reason, stopped.value.stats.expanded) == (Reason.NODE_LIMIT, limit)


def test_time_limit_cancel_and_progress(engine):
    cancel, shares = threading.Event(), []

    def watch(stats):
        shares.append(stats.done or 0)
        if shares[-1] > 0:
            cancel.set()

    threads = set(threading.enumerate())
    with pytest.raises(LimitReached, match="cancelled"):
        count(Queens(18), workers=2, engine=engine, cancel=cancel, progress=watch)
    assert 0 < max(shares) < 1
    with pytest.raises(LimitReached, match="time limit"):
        count(Queens(18), workers=2, engine=engine, time_limit=0.1)
    for thread in set(threading.enumerate()) - threads:
        thread.join(20)
        assert not thread.is_alive()


def test_a_memory_limit_reaches_the_workers():
    problem = Room(1, 50_000, goal=(0, 49_999))
    with ThreadPoolExecutor(1) as pool, pytest.raises(LimitReached, match="memory limit"):
        count(problem, Backtracking(), executor=pool, memory_limit=50_000, engine="python")


def test_branch_and_bound_keeps_its_best_at_a_limit():
    class Blind(Room):
        def heuristic(self, state):
            return 0

    options = {"executor": Choppy(most=40), "workers": 2, "node_limit": 500}
    result = solve(Blind(9, 9, goal=(8, 0)), BranchAndBound(), **options)
    assert result.status is Status.STOPPED
    assert result.solution.states[-1] == (8, 0)


def test_solutions_are_lazy_and_few_wait():
    class Tallied(Choppy):
        found = 0

        def submit(self, *arguments):
            future = super().submit(*arguments)
            self.found += len(future.result().found)
            return future

    class Bits(Queens):
        def actions(self, state):
            return (1, 2)

        def result(self, state, action):
            return (state[0] + 1, action, 0)

    executor = Tallied(most=10_000)
    found = solutions(Bits(5), executor=executor, workers=2, engine="python")
    assert len(list(islice(found, 3000))) == 3000
    assert executor.found <= 3000 + 5 * BATCH


class Fussy(Queens):
    def is_goal(self, state):
        if state == (0b100000, 0, 0b10000):
            raise TypeError("not the last column")
        return state[0] == self.full


def test_an_error_comes_when_one_worker_would_meet_it():
    for most in (3, 10_000):
        options = {"executor": Choppy(most=most), "workers": 50, "engine": "python"}
        assert solve(Fussy(6), Backtracking(), **options).status is Status.SOLVED
        found = solutions(Fussy(6), **options)
        assert len(list(islice(found, 4))) == 4
        with pytest.raises(TypeError, match="not the last column"):
            next(found)


def test_an_error_in_a_process_keeps_its_type_and_traceback():
    with pytest.raises(TypeError, match="not the last column") as caught:
        count(Fussy(6), workers=2, engine="python")
    assert "in is_goal" in str(caught.value.__cause__)


def test_a_worker_that_dies_is_an_error():
    class Fatal(Queens):
        def result(self, state, action):
            os._exit(3)

    with pytest.raises(SearchError, match="worker process died"):
        count(Fatal(6), workers=2, engine="python")


def test_a_problem_that_cannot_be_sent():
    problem = Queens(6)
    problem.lock = threading.Lock()
    with pytest.raises(ProblemError, match="cannot be sent"):
        count(problem, workers=2, engine="python")


def test_an_order_that_differs_between_processes_is_refused():
    class Fickle(Queens):
        home = os.getpid()

        def actions(self, state):
            return sorted(super().actions(state), reverse=os.getpid() != self.home)

    with pytest.raises(ProblemError, match="same order"):
        solve(Fickle(6), Backtracking(), workers=2, engine="python")


SCRIPT = """
import enum
from typing import NamedTuple
from searchkit import Problem

class Step(enum.Enum):
    SHORT = 1
    LONG = 2

class Place(NamedTuple):
    height: int

class Stairs(Problem):
    acyclic = True
    def initial(self): return Place(0)
    def actions(self, state): return [Step.SHORT, Step.LONG] if state.height < 14 else [Step.SHORT]
    def result(self, state, action): return Place(state.height + action.value)
    def is_goal(self, state): return state.height == 15
"""


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "stairs.py"
    script.write_text(
        SCRIPT + "from searchkit import solutions\n"
        "found = list(solutions(Stairs(), workers=2, engine='python'))\n"
        "print(len(found), found[-1].actions[0] is Step.LONG)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("987 True\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["count", "solve"])
def test_workers_are_dismissed_without_pgrep_or_any_other_program(verb):
    call = f"sk.{verb}(Stairs(), sk.Backtracking(), workers=2, engine='python')"
    command = [sys.executable, "-c", f"{SCRIPT}import searchkit as sk\nassert {call}"]
    done = subprocess.run(command, env=os.environ | {"PATH": ""}, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


STUCK = """
import os, time
from searchkit import count

class Stuck(Stairs):
    def result(self, state, action):
        print(os.getpid(), flush=True)
        time.sleep(600)

count(Stuck(), workers=2, engine="python")
"""


@pytest.mark.slow
@pytest.mark.parametrize("is_reaped", [True, False])
def test_workers_end_with_a_killed_parent_that_keeps_its_number(is_reaped, tmp_path):
    """On Windows an orphan gets no new parent."""
    (tmp_path / "sitecustomize.py").write_text("import os; os.getppid = lambda n=os.getppid(): n")
    options = {"stdout": subprocess.PIPE, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    with subprocess.Popen([sys.executable, "-c", SCRIPT + STUCK], **options) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        if is_reaped:
            parent.wait()
        alive = psutil.wait_procs([worker], timeout=30)[1]
        for process in alive:
            process.kill()
    assert alive == []


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
@pytest.mark.parametrize(
    ("plain", "hinted"),
    [
        ("def initial(self)", "def initial(self) -> Absent"),
        ("height: int", "height: Absent"),
        ("class Stairs(Problem):", "@dataclass\nclass Stairs(Problem):\n    rail: Absent = None"),
    ],
)
def test_a_type_for_checkers_only_is_not_sent(plain, hinted):
    script = "from dataclasses import dataclass; from searchkit import count" + SCRIPT
    script = script.replace(plain, hinted) + "print(count(Stairs(), workers=2, engine='python'))"
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"987"


def test_an_executor_that_was_shut_down_is_an_error():
    with ThreadPoolExecutor(1) as executor:
        assert count(Queens(6), executor=executor, engine="python") == 4
    with pytest.raises(SearchError, match="executor was shut down"):
        count(Queens(6), executor=executor, engine="python")


def test_a_class_from_a_file_that_is_on_no_path(tmp_path):
    from searchkit.app.catalog import find_puzzle

    (tmp_path / "stairs.py").write_text(SCRIPT)
    problem = find_puzzle(f"{tmp_path / 'stairs.py'}:Stairs").kind()
    assert count(problem, workers=2, engine="python") == 987


@pytest.mark.slow
def test_a_notebook_class_runs_native_on_a_worker_also_after_an_edit(monkeypatch):
    cell, namespace = "<cell 1>", {"__name__": "__main__"}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for top in (15, 12):
            text = SCRIPT.replace("== 15", f"== {top}")
            monkeypatch.setitem(linecache.cache, cell, (0, None, text.splitlines(True), cell))
            exec(compile(text, cell, "exec"), namespace)
            result = solve(namespace["Stairs"](), Backtracking(), executor=pool, engine="native")
            assert (result.solution.cost, result.stats.engine) == (top, "native")


@pytest.mark.slow
def test_auto_takes_threads_for_native_code_and_processes_for_the_rest(tmp_path):
    reports = []
    assert count(Queens(13), workers=2, progress=reports.append) == 73_712
    assert reports[-1].engine == "native"
    assert count(Slow(8, 0.02, tmp_path), workers=2, progress=reports.append) == 92
    assert reports[-1].engine == "python" and "split.py" in reports[-1].engine_note
    assert len(list(tmp_path.iterdir())) > 1


def test_python_takes_over_when_native_declines_in_one_unit():
    class Doubling(Queens):
        def actions(self, state):
            return (1, 2) if state[0] < 7 else (1,)

        def result(self, state, action):
            return (state[0] + 1, state[1] * action, int(2 ** (126 - state[1]) > 9))

        def is_goal(self, state):
            return state[0] == 8

    reports = []
    options = {"executor": Choppy(most=20), "workers": 2, "progress": reports.append}
    assert count(Doubling(8), start=(0, 1, 0), engine="native", **options) == 128
    assert "Python took over" in reports[-1].engine_note


def test_what_cannot_be_split_says_so():
    with pytest.raises(StrategyError, match=r"AStar cannot be split.*IDAStar"):
        solve(Queens(6), AStar(), workers=2)
    with pytest.raises(StrategyError, match="shortest=True cannot be split"):
        count(Queens(6), shortest=True, workers=2)
    for executor in ("tcp://127.0.0.1:8786", ThreadPoolExecutor):
        with pytest.raises(InputError, match="Dask Client"):
            count(Queens(6), executor=executor)
