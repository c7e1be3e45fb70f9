"""Whole runs of a script: auto translates in a forked copy, and one run learns from another."""

import os
import subprocess
import sys
import textwrap

import psutil
import pytest

from searchkit.compiler.refusal import Place, Refusal
from searchkit.engines import setbacks
from searchkit.engines.setbacks import recall
from tests.compiler.probe import load

needs_forks = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="auto does not fork here"
)

SCRIPT = """
import os, random, sys, threading
from searchkit import Backtracking, LimitReached, Problem, count, solve

class Row(Problem):
    def initial(self):
        return 0
    def actions(self, number):
        return [1, 2] if number < 90 else []
    def result(self, number, step):
        return number + {step}
    def is_goal(self, number):
        return False

def search(until=lambda stats: stats.engine == "native" or stats.engine_note):
    done = threading.Event()
    try:
        count(Row(), Backtracking(), progress=lambda s: until(s) and done.set(), cancel=done)
    except LimitReached as end:
        return end.stats

def has_translated():
    return "searchkit.compiler.lower" in sys.modules
"""
REFUSED = "random.choice([step])"
A_THREAD = "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"


@pytest.fixture
def script(tmp_path):
    """A function that writes a script, and gives one that runs it for its output."""

    def write(main, step="step"):
        path = tmp_path / "script.py"
        path.write_text(SCRIPT.format(step=step) + textwrap.dedent(main), encoding="utf-8")
        return run

    def run():
        settings = os.environ | {"SEARCHKIT_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-W", "error", "script.py"]
        ran = subprocess.run(
            command, cwd=tmp_path, env=settings, capture_output=True, text=True, timeout=120
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout.strip()

    return write


@needs_forks
def test_the_search_itself_translates_nothing(script):
    assert script("print(search().engine, has_translated())")() == "native False"


@needs_forks
def test_a_refusal_comes_back_from_the_copy(script):
    said = script("print(has_translated(), search().engine_note, has_translated())", REFUSED)()
    assert "script.py, line 11: a call to choice() does not compile" in said
    assert said.endswith("False")


@pytest.mark.parametrize(
    "setting",
    [
        A_THREAD,
        "os.environ['SEARCHKIT_CACHE'] = __file__ + '/no folder'\n",
        "def refuse():\n    raise BlockingIOError\nos.fork = refuse\n",
    ],
    ids=["a thread of the user's", "no cache", "no fork"],
)
def test_without_a_copy_the_search_translates_by_turns(setting, script):
    assert script(setting + "print(search().engine, has_translated())")() == "native True"


STUCK = """
import signal, time
from searchkit.engines.forked import Forked

def work():
    open("started", "w").close()
    time.sleep(100)

def stuck():
    copy = Forked(work)
    while not os.path.exists("started"):
        time.sleep(0.01)
    return copy
"""


@needs_forks
def test_the_copy_ends_with_the_process(script):
    assert not psutil.pid_exists(int(script(STUCK + "copy = stuck()\nprint(copy._pid)")()))


@needs_forks
def test_the_copy_holds_no_file_open(script):
    main = "r, w = os.pipe()\ncopy = stuck()\nos.close(w)\nprint(os.read(r, 1), copy.is_over)"
    assert script(STUCK + main)() == "b'' False"


@needs_forks
def test_the_copy_runs_no_handler_and_repeats_no_output(script):
    main = """
        import atexit, signal
        from searchkit.engines.forked import Forked

        signal.signal(signal.SIGTERM, lambda *_: open("handled", "w").close())
        atexit.register(print, "at exit")
        print("buffered")
        copy = Forked(lambda: signal.raise_signal(signal.SIGTERM) or sys.stdout.flush() or 7)
        while not copy.is_over:
            pass
        print(copy.result(), os.path.exists("handled"))
    """
    assert script(main)().splitlines() == ["buffered", "7 False", "at exit"]


def test_a_refusal_puts_off_the_next_run_until_the_file_is_edited(script):
    main = f"""{A_THREAD}
from searchkit.engines import auto, schedule, setbacks
setbacks._WORTH_KEEPING, setbacks._DELAY, auto._WORTH_A_NOTE = 0, 10**6, 0
stats = search(lambda s: s.engine_note or any(one.setback for one in schedule._histories.values()))
print(has_translated(), stats.engine_note)
"""
    run = script(main, REFUSED)
    first, second = run(), run()
    assert first.startswith("True ") and "choice() does not compile" in first
    assert second == first.replace("True ", "False in an earlier run, ")
    assert script(main, REFUSED)().startswith("True")


def test_each_run_halves_a_setback_and_a_program_ends_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path))
    module = load(tmp_path, SCRIPT.format(step="step"))
    problem, kernel = module.Row(), object()
    setbacks.remember(problem, kernel, Refusal("no", place=Place(module.__file__, 3)), 1)
    assert [recall(problem, kernel).delay for _ in range(3)] == [20, 10, 5]
    setbacks.forget(problem, kernel)
    assert recall(problem, kernel) is None


def test_a_script_that_is_run_again_and_again_gets_the_best_code(script):
    run = script("""
        from searchkit.compiler.backend import jit
        from searchkit.engines.native import programs

        jit._WORTH_OPTIMISING = jit._SHARE_LOST = 0
        solve(Row(), Backtracking(), engine="native", node_limit=1)
        ((program,),) = programs._programs.values()
        print(program.tiers.code.tier)
    """)
    assert [run() for _ in range(4)] == ["quick", "quick", "quick", "optimised"]


@needs_forks
def test_a_process_that_the_user_forks_starts_an_llvm_of_its_own(script):
    main = """
        import time
        from searchkit.compiler.backend import jit

        def value_of(number, child):
            body = f"(ptr %work, ptr %given) {{ ret i64 {number} }}\\n"
            tiers = jit.Tiers(f"define i64 @begin{body}define i64 @step{body}")
            tiers.order("quick", child=child)
            while not tiers.has("quick"):
                time.sleep(0.01)
            return tiers.code.step(0, 0)

        child = jit.child_for("quick")
        if not (pid := os.fork()):
            os._exit(value_of(1, child))
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), child._process.poll())
        print(value_of(2, child))
    """
    assert script(main)().split() == ["1", "None", "2"]


@pytest.mark.parametrize("setting", ["", A_THREAD], ids=["alone", "with a thread"])
def test_a_script_that_always_ends_before_its_translation_gets_code_until_it_is_edited(
    setting, script, tmp_path
):
    main = """
        import time
        from searchkit.engines import schedule, unfinished
        from searchkit.engines.background import BackgroundTask
        from searchkit.engines.native.translate import Translator

        def once_waited_for(translator, assumptions, pause, real=Translator.translation):
            while not os.path.exists("waiting"):
                pause(), time.sleep(0.001)
            return real(translator, assumptions, pause)

        def finish(task, seconds, real=BackgroundTask.finish):
            if seconds:
                open("waiting", "w").close()
            real(task, seconds)

        Translator.translation, BackgroundTask.finish = once_waited_for, finish
        unfinished._WORTH_COUNTING, unfinished._SHARE, schedule._ADVANCE = 0, 1000, 0.05
        search(until=lambda stats: stats.seconds > 0.4)
    """

    def has_program_after(run):
        run()
        return any(tmp_path.glob("cache/*.program"))

    run = script(setting + textwrap.dedent(main))
    assert [has_program_after(run) for _ in range(2)] == [False, False]
    run = script(setting + textwrap.dedent(main) + "# An edit.")
    assert [has_program_after(run) for _ in range(3)] == [False, False, True]
