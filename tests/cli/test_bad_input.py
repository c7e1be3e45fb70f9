"""Bad input gets one line and status 2, and users' text stays text."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import JUGS

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "No such command"),
        ("solve", "PUZZLE"),
        ("solve mase", "did you mean maze?"),
        ("solve zzz", "connect-four, gomoku"),
        ("solve --rows 3 maze", "name the puzzle first"),
        ("solve maze missing.txt", "there is no file missing.txt"),
        ("solve sliding-puzzle missing.csv", "there is no file missing.csv"),
        ("solve maze ..", "is a folder"),
        ("solve maze -", "empty"),
        ("solve sliding-puzzle 1 2 3 0", "put INPUT in quotes"),
        ("solve sliding-puzzle 113/456/780", "line 1"),
        ("solve maze --start", "--start needs a value"),
        ("solve maze --start 3", "two whole numbers"),
        ("solve maze --neighbours 5", "one of 4, 8"),
        ("solve maze --rows 5", "only with --seed"),
        ("solve maze --colour red", "no option --colour here; maze takes --start"),
        ("solve maze S.G --seed 1", "INPUT or --seed"),
        ("solve jugs.py --seed 1", "takes no --seed"),
        ("solve jugs.py text", "takes no input"),
        ("solve maze --strategy astra", "did you mean astar?"),
        ("solve maze --strategy alphabeta", "needs a Game; these fit: anytime-beam, astar"),
        ("solve gomoku --strategy minimax --count", "cannot do count"),
        ("solve maze --strategy beam --width 0", "width must be"),
        ("solve maze --strategy beam,girth=3", "no option 'girth'; it takes width"),
        ("solve maze --weight nan", "weight must be a number"),
        ("solve maze --all --count", "not both"),
        ("solve maze --engine warp", "--engine"),
        ("solve maze --time-limit soon", "--time-limit"),
        ("solve maze --time-limit -1", "time_limit must be"),
        ("solve maze --memory-limit lots", "such as 500M"),
        ("solve maze --workers 0", "workers must be"),
        ("solve maze --svg nowhere/m.svg", "cannot write"),
        ("solve maze --html .", "cannot write"),
        ("solve absent.py:Jugs", "there is no file absent.py"),
        ("solve jugs.py:Mugs", "no Problem subclass Mugs; it defines Jugs"),
        ("compare maze --weight 2", "no option --weight"),
        ("check maze --weight 2", "no option --weight"),
        ("list mase", "did you mean maze?"),
        ("play maze", "is no game"),
        ("play gomoku --level godlike", "one of beginner"),
        ("play gomoku --side green", "one of Black, White"),
        ("play gomoku --time-limit -1", "time_limit must be"),
        ("play gomoku -", "standard input"),
        ("serve --port 70000", "--port"),
    ],
)
def test_one_line_names_the_cause(searchkit, line, cause):
    status, out, err = searchkit(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("searchkit: ") and cause in err


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "line 1"),
        (JUGS + "class Mugs(Jugs): ...", "needs :Class after it; it defines Jugs, Mugs"),
        (JUGS.replace("is_goal", "isgoal"), "rename isgoal to is_goal"),
        (JUGS.replace("target: int = 4", "target: int"), "needs the option target"),
        (JUGS.replace("target: int = 4", "target"), "give it an example() method"),
    ],
    ids=range(5),
)
def test_a_faulty_file(searchkit, source, cause):
    Path("faulty.py").write_text(source)
    status, _, err = searchkit("solve faulty.py")
    assert (status, err.count("\n")) == (2, 1) and cause in err


def test_the_users_own_exception_keeps_its_traceback_and_is_not_no_solution(searchkit):
    Path("faulty.py").write_text(JUGS.replace("== self.target", "/ 0"))
    status, _, err = searchkit("solve faulty.py")
    assert status == 2 and "in is_goal" in err and "ZeroDivisionError" in err


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize(
    "line", ["solve X", "solve X --all", "solve X --steps", "solve X --json", "list X", "compare X"]
)
def test_users_text_stays_text(searchkit, line, terminal, monkeypatch):
    loud = """
class Loud(Jugs):
    "[bold]:smile:\\x1b[2J"
    def render(self, state): return self.__doc__
    def label(self, action): return self.__doc__
    def describe(self): return self.__doc__
"""
    Path("loud.py").write_text(JUGS + loud)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    out = searchkit(line.replace("X", "loud.py:Loud")).out
    assert "[bold]:smile:\\" in out and "\x1b[2J" not in out


def test_an_error_shows_no_escape_either(searchkit):
    assert "\x1b" not in searchkit("solve maze", "\x1b[2J.txt").err


def start(*words, **options):
    command = [sys.executable, "-m", "searchkit", *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


@posix
def test_a_closed_pipe_ends_it_quietly():
    with start("solve", "queens", "12", "--all", "--engine", "python") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_ctrl_c_ends_it_without_a_traceback(engine):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("solve", "queens", "14", "--all", "--engine", engine, preexec_fn=listen) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].strip() == b"Interrupted."
        # CPython ends by the signal if it came within `eval`, as in an import. A shell shows 130.
        assert process.wait() in (130, -signal.SIGINT)


def test_a_terminal_without_box_characters_still_gets_the_answer(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with start("solve", "maze") as process:
        assert b"Solved: 20 moves" in process.communicate()[0]
