"""`python -m searchkit.compiler` prints each stage of one function."""

import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding as llvm

from searchkit.compiler.__main__ import main
from searchkit.engines.native.translate import _runtime

SCRIPT = """\
import functools, random
from fractions import Fraction
from math import comb
from searchkit import Problem

STRIDES = (1, 2)

class Stairs(Problem):
    def __init__(self, top=9):
        self.top, self.marks, self.known = top, [2, 4, 6], {}

    def initial(self):
        return 0, "low"

    def actions(self, state):
        yield from [step for step in STRIDES if 0 <= state[0] + step <= self.top]

    def result(self, state, step):
        return state[0] + step, "high"

    def heuristic(self, state):
        return comb(self.marks[0], state[0])

    def remembered(self, state):
        if state not in self.known:
            self.known[state] = state[0] * 2
        return self.known[state]

    def noisy(self, state):
        return random.random()

    @staticmethod
    def half(n):
        return n / 2

class Tall(Stairs):
    def __init__(self, top):
        super().__init__(top)

def third(n):
    return int(Fraction(n, 3))

def first(rows):
    return rows[0]

def last(items):
    return [*set(items)][-1]

@functools.cache
def doubled(n):
    return 2 * n
"""


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    (tmp_path / "my.py").write_text(SCRIPT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def show(*words):
        main(words)
        return capsys.readouterr().out

    return show


def test_the_command_prints_every_stage_by_default(tmp_path):
    (tmp_path / "my.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "searchkit.compiler", f"{tmp_path / 'my.py'}:Stairs.result"]
    lines = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).splitlines()
    headings = [line for line in lines if line.startswith("==")]
    assert headings == ["== source ==", "== effects ==", "== shapes ==", "== llvm =="]


def test_the_source_is_as_rewritten_and_needs_no_instance(show):
    text = show("my.py:Tall.actions", "--stage", "source")
    assert "in list(lambda'1(STRIDES)):" in text
    assert "def lambda'1('items):\n    for step in 'items:" in text
    assert "yield from" not in text
    assert "Memo(self.known)[state] = " in show("my.py:Tall.remembered", "--stage", "source")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["Stairs.actions"], "reads: STRIDES, top\n"),
        (["Stairs.result"], "reads: only its arguments\n"),
        (["Stairs.heuristic"], "my.py, line 22: comb() has no compiled version"),
        (["Stairs.remembered"], "adds entries to a dict of the user's"),
        (["Stairs.remembered"], "as a call into Python: not allowed"),
        (["third", "7"], "so all of third() runs in Python"),
        (["first", "[[1], [2]]"], "allowed; its result may share parts with an argument"),
        (["first", "[1]"], "may raise"),
    ],
)
def test_effects(words, expected, show):
    assert expected in show(f"my.py:{words[0]}", *words[1:], "--stage", "effects")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["Stairs.result"], "arguments: tuple(int, str), int\nresult: tuple(int, 'high')\n"),
        (["Stairs.result", "(0.5, None)"], "arguments: tuple(float, None), int\n"),
        (["Tall(20).actions"], "result: tuple[int, ...]\ndata STRIDES: (1, 2)\ndata top: int\n"),
        (["Stairs.half", "STRIDES[0]"], "(n: int) -> float\n"),
        (["first", "[1, None]"], "result: int | None\n"),
        (["last", "[3, 1]"], "result: int\n"),  # Only after the lesson that sets have order.
        (["first", "(third, Stairs())"], "arguments: tuple(<third>, <Stairs>)\n"),
        (["doubled", "2.5"], "result: float\n"),
    ],
)
def test_shapes(words, expected, show):
    assert expected in show(f"my.py:{words[0]}", "--stage", "shapes", *words[1:])


@pytest.mark.parametrize("method", ["actions", "heuristic", "remembered"])
def test_llvm_takes_the_text_after_the_runtime(method, show):
    module = llvm.parse_assembly(_runtime(True) + show(f"my.py:Stairs.{method}", "--stage=llvm"))
    module.verify()
    assert not module.get_function("trial").is_declaration


def test_a_module_may_be_named(show):
    text = show("tests.samples.jugs:WaterJugs((3, 5), 4).is_goal", "--stage", "shapes")
    assert "result: bool\n" in text


def test_a_refusal_comes_with_its_line_after_the_source(show, capsys):
    with pytest.raises(SystemExit, match=r"noisy does not compile: .*my.py, line 30: .*random"):
        show("my.py:Stairs.noisy")
    assert "def noisy(self, state):" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["my.py"], "name a function, as in my.py:Class.method"),
        (["absent.py:f"], "loading absent.py failed with FileNotFoundError"),
        (["my.py:Stairs.climb"], "has no attribute 'climb'"),
        (["my.py:Stairs"], "Stairs is not a function"),
        (["my.py:comb"], "comb is not a function that is written in Python"),
        (["my.py:Tall.result"], "give it arguments, as in Tall(...).result"),
        (["my.py:Stairs(0).result"], "taking the first action failed"),
        (["my.py:third"], "'n'; give an example of each argument"),
        (["my.py:third", "1", "2"], "too many positional arguments"),
        (["my.py:third", "1 +"], "the argument 1 + failed with SyntaxError"),
        (["my.py:third", "--stage", "code"], "invalid choice"),
    ],
)
def test_bad_input_is_explained(words, message, show, capsys):
    with pytest.raises(SystemExit) as stop:
        show(*words)
    assert stop.value.code == 2
    assert message in capsys.readouterr().err
