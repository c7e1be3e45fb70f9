"""Compiled code is kept on disk for the next process, and a bad cache does no harm."""

import os
import subprocess
import sys

import pytest

from problems.maze import Maze
from searchkit import BreadthFirst, solve
from searchkit.compiler import jit
from searchkit.engines.native import programs

from .probe import in_python, load, natively

SCRIPT = """\
from typing import NamedTuple
from searchkit import Backtracking, Problem, count
from searchkit.compiler import jit

class Place(NamedTuple):
    height: int
    last: str

class Stairs(Problem):
    def initial(self):
        return Place(0, "none")

    def actions(self, state):
        return [step for step in ("one", "two") if state.height < 10]

    def result(self, state, step):
        return Place(state.height + {"one": 1, "two": 2}[step], step)

    def is_goal(self, state):
        return state.height == 10

compiles, compile = [], jit._compile
jit._compile = lambda text: compiles.append(text) or compile(text)
print(count(Stairs(), Backtracking(), engine="native"), len(compiles))
"""
SUBJECT = "class Subject:\n    def values(self):\n        return 1, 2.5\n"


@pytest.fixture
def compiles(monkeypatch):
    texts, original = [], jit._compile
    monkeypatch.setattr(jit, "_compile", lambda text: texts.append(text) or original(text))
    return texts


@pytest.mark.slow
def test_a_class_in_main_is_compiled_once_until_it_is_edited(tmp_path):
    def run(text, hash_seed):
        (tmp_path / "stairs.py").write_text(text)
        settings = {"SEARCHKIT_CACHE": str(tmp_path / "cache"), "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, tmp_path / "stairs.py"]
        return subprocess.check_output(command, env=os.environ | settings, text=True).split()

    assert run(SCRIPT, "1") == ["89", "1"]
    assert run(SCRIPT, "2") == ["89", "0"]
    assert run(SCRIPT.replace("== 10", "== 9"), "1") == ["55", "1"]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[::-1]])
def test_a_damaged_file_is_made_again(damage, tmp_path, monkeypatch, compiles):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path / "cache"))
    expected = natively(load(tmp_path, SUBJECT).Subject())
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        assert natively(load(tmp_path, SUBJECT).Subject()) == expected
        assert len(compiles) == 2


@pytest.mark.parametrize("name", ["read-only", "file/cache"])
def test_a_cache_that_cannot_be_written_is_harmless(name, tmp_path, monkeypatch):
    (tmp_path / "read-only").mkdir(mode=0o500)
    (tmp_path / "file").touch()
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path / name))
    subject = load(tmp_path, SUBJECT).Subject()
    assert natively(subject) == in_python(subject)


def test_another_maze_needs_no_new_compile(monkeypatch):
    solve(Maze.random(1, rows=21, columns=21), BreadthFirst(), engine="native")
    monkeypatch.delattr(programs, "write")
    maze = Maze.random(2, rows=31, columns=15)
    result = solve(maze, BreadthFirst(), engine="native")
    assert result.stats.engine == "native"
    assert result.solution.actions == solve(maze, BreadthFirst(), engine="python").solution.actions
