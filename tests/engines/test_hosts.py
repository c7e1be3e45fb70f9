"""Signals reach the caller, and a host that cannot compile gets its answer from Python."""

import os
import signal
import subprocess
import sys
import time
from fractions import Fraction
from threading import Event

import pytest

from problems.queens import Queens
from searchkit import Backtracking, ConstraintProblem, count, distances, prepare, solutions
from searchkit.run.execution import OnBehalfOf
from searchkit.signals import Rescuing

needs_alarms = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there are no alarms")


@pytest.fixture
def alarm():
    """A function that sets an alarm, which raises an error of the given kind."""
    before = signal.getsignal(signal.SIGALRM)

    def ring_after(seconds, kind):
        def ring(number, frame):
            raise kind("time is up")

        signal.signal(signal.SIGALRM, ring)
        signal.setitimer(signal.ITIMER_REAL, seconds)

    yield ring_after
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


class Calling(Queens):
    def is_goal(self, state):
        return sum(Fraction(1, n) for n in range(1, 9)).numerator < 0


@needs_alarms
@pytest.mark.parametrize("kind", [TimeoutError, ValueError])
@pytest.mark.parametrize("problem", [Queens(17), Calling(17)], ids=["compiled", "calling"])
@pytest.mark.parametrize("engine", ["python", "native"])
def test_an_alarm_reaches_the_caller(engine, problem, kind, alarm):
    prepare(problem, Backtracking())
    alarm(0.1, kind)
    with pytest.raises(kind, match="time is up"):
        count(problem, Backtracking(), engine=engine, time_limit=20)


@needs_alarms
@pytest.mark.parametrize("seconds", [0.02, 0.1, 0.3])
@pytest.mark.parametrize("engine", ["auto", "native"])
def test_an_alarm_during_a_compile_reaches_the_caller(engine, seconds, alarm, monkeypatch):
    class New(Queens):
        pass

    monkeypatch.setenv("SEARCHKIT_CACHE", "")
    alarm(seconds, TimeoutError)
    with pytest.raises(TimeoutError, match="time is up"):
        count(New(17), Backtracking(), engine=engine, time_limit=20)


class Signalling:
    def __init__(self, number):
        self.number = number

    def __del__(self):
        signal.raise_signal(self.number)


@needs_alarms
@pytest.mark.parametrize("size", [4, 17], ids=["short", "long"])
@pytest.mark.parametrize("search", [count, lambda *a, **k: list(solutions(*a, **k))])
@pytest.mark.parametrize("name, kind", [("SIGALRM", TimeoutError), ("SIGINT", KeyboardInterrupt)])
def test_a_signal_in_a_finaliser_reaches_the_caller(name, kind, search, size, alarm, request):
    """LLVM's objects have finalisers that take milliseconds."""
    doomed, hook = [Signalling(getattr(signal, name))], sys.unraisablehook

    class Freeing(Queens):
        def result(self, state, action):
            doomed.clear()
            return super().result(state, action)

    alarm(60, kind)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with pytest.raises(kind):
        search(Freeing(size), Backtracking(), engine="python", time_limit=20)
    assert sys.unraisablehook is hook


def test_another_error_in_a_finaliser_is_reported_as_python_would(monkeypatch):
    class Broken:
        def __del__(self):
            raise ValueError("broken")

    doomed, reported = [Broken()], []
    monkeypatch.setattr(sys, "unraisablehook", lambda one: reported.append(one.exc_type))

    class Freeing(Queens):
        def result(self, state, action):
            doomed.clear()
            return super().result(state, action)

    assert (count(Freeing(4), engine="python"), reported) == (2, [ValueError])


class Slow(ConstraintProblem):
    def domains(self):
        return {name: range(300) for name in "abc"}

    def constraints(self):
        yield ("a", "b"), lambda a, b: time.sleep(0.01) or a < b


@needs_alarms
def test_an_alarm_in_a_predicate_reaches_the_caller(alarm):
    alarm(0.1, TimeoutError)
    with pytest.raises(TimeoutError, match="time is up"):
        count(Slow(), time_limit=20)


SEARCH = """
from threading import Event
from problems.queens import Queens
from searchkit import Backtracking, LimitReached, count
noted = Event()
try:
    count(Queens(17), cancel=noted, progress=lambda stats: stats.engine_note and noted.set())
except LimitReached as end:
    print(count(Queens(8), memory_limit=2**28), end.stats.engine, end.stats.engine_note)
"""
NO_THREADS = """
import threading
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
"""
NO_EXECUTABLE_MEMORY = """
import ctypes
if ctypes.CDLL(None).prctl(65, *map(ctypes.c_ulong, (1, 0, 0, 0))):  # PR_SET_MDWE
    sys.exit(77)
"""
HOSTS = {
    "no threads": (NO_THREADS, "thread"),
    "no libraries": ("sys.modules['psutil'] = sys.modules['llvmlite'] = None", "llvmlite"),
    "no executable": ("sys.executable = None", "sys.executable"),
    "another program": ("sys.executable = '/usr/bin/qgis'", "sys.executable"),
    "a frozen program": ("sys.frozen = True", "sys.executable"),
    "no executable memory": (NO_EXECUTABLE_MEMORY, "executable"),
}


@pytest.mark.parametrize("host", HOSTS)
def test_a_default_search_runs_in_python_and_says_why(host, tmp_path):
    setting, why = HOSTS[host]
    if setting is NO_EXECUTABLE_MEMORY and sys.platform != "linux":
        pytest.skip("this is a setting of Linux")
    ran = subprocess.run(
        [sys.executable, "-c", "\n".join(["import sys", setting, SEARCH])],
        env=os.environ | {"SEARCHKIT_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    if ran.returncode == 77:
        pytest.skip("this kernel cannot forbid executable memory")
    assert (ran.returncode, ran.stderr) == (0, "")
    number, engine, note = ran.stdout.split(maxsplit=2)
    assert (number, engine) == ("92", "python")
    assert why in note
    assert "bug" not in note


@pytest.mark.parametrize("verb", [count, lambda *given, **limit: next(solutions(*given, **limit))])
def test_a_signal_as_a_search_ends_leaves_no_limit_on_later_ones(verb, monkeypatch):
    leave = OnBehalfOf.__exit__

    def interrupted(block, *error):
        if block._run:
            Rescuing.__exit__(block, *error)
            raise TimeoutError
        leave(block, *error)

    cancel = Event()
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        patch.setattr(OnBehalfOf, "__exit__", interrupted)
        verb(Queens(4), engine="python", cancel=cancel)
    cancel.set()
    assert len(distances(Queens(4), engine="python")) == 17
