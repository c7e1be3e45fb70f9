"""Compiled code is kept on disk for the next process, and a bad cache does no harm."""

import pytest

from problems.maze import Maze
from searchkit import BreadthFirst, solve
from searchkit.compiler.backend import codegen
from searchkit.engines.native import programs

from .probe import in_python, load, natively

SUBJECT = "class Subject:\n    def values(self):\n        return 1, 2.5\n"


@pytest.fixture
def compiles(monkeypatch):
    texts, original = [], codegen.object_file
    monkeypatch.setattr(codegen, "object_file", lambda *both: texts.append(both) or original(*both))
    return texts


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[::-1]])
def test_a_damaged_file_is_made_again(damage, tmp_path, monkeypatch, compiles):
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path / "cache"))
    subject = load(tmp_path, SUBJECT).Subject()
    expected = natively(subject)
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        monkeypatch.setattr(programs, "_programs", {})
        assert natively(subject) == expected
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
