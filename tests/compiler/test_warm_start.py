"""A second process loads the code without the compiler, unless anything in it has changed."""

import os
import subprocess
import sys

import pytest

SCRIPT = """\
import enum, functools, sys
from dataclasses import dataclass, field
from typing import NamedTuple
from searchkit import Backtracking, Problem, count

TOP, STRIDES, SCALE = 9, {"one": 1, "two": 2}, {0: lambda n: n, 1: lambda n: n + 0}

class Foot(enum.IntEnum):
    LEFT, RIGHT = 0, 1

class Step(NamedTuple):
    name: str
    extra: int = 0

@dataclass(frozen=True)
class Place:
    height: int
    foot: Foot = field(default=Foot.LEFT, compare=True)

    @property
    def room(self):
        return TOP - self.height

def plain(n, by=0):
    return n + by

def other(n):
    return n + 1

@functools.cache
def stride(name):
    return abs(STRIDES[name])

def make(bonus):
    class Stairs(Problem):
        lifted, least = staticmethod(plain), 0

        def initial(self):
            return Place(0)

        def actions(self, place):
            return [Step(name) for name in STRIDES if place.room > self.least]

        def result(self, place, step):
            height = self.lifted(place.height) + stride(step.name) + step.extra + bonus
            return Place(SCALE[height % 2](height), Foot.RIGHT if height % 2 else Foot.LEFT)

        def is_goal(self, place):
            return place == Place(8) and place.foot + 1 == 1

    return Stairs()

stairs = make(0)
print(*(count(stairs, Backtracking(), engine=engine) for engine in ("native", "python")))
print("searchkit.compiler.lower" in sys.modules)
"""
EDITS = [
    ("Place(8)", "Place(7)"),
    ("9, {", "7, {"),
    ('"two": 2', '"two": 3'),
    ("n + 0}", "n + 1}"),
    ("RIGHT = 0, 1", "RIGHT = 1, 0"),
    ("extra: int = 0", "extra: int = 1"),
    ("default=Foot.LEFT", "default=Foot.RIGHT"),
    ("TOP - self", "6 - self"),
    ("by=0", "by=1"),
    ("staticmethod(plain), 0", "staticmethod(other), 0"),
    ("staticmethod(plain), 0", "staticmethod(plain), 2"),
    ("abs(STRIDES[name])", "abs(STRIDES[name] + 1)"),
    ("make(0)", "make(1)"),
    ("make(0)", "make(0); stairs.least = 2"),
    ("make(0)", "make(0); abs = other"),
    ("make(0)", "make(0); Place.room = property(lambda self: 0)"),
]


def run(folder, text, seed="1"):
    """The native count, Python's, and whether the compiler was imported."""
    (folder / "stairs.py").write_text(text)
    settings = os.environ | {"SEARCHKIT_CACHE": str(folder / "cache"), "PYTHONHASHSEED": seed}
    command = [sys.executable, "-W", "error", folder / "stairs.py"]
    return subprocess.check_output(command, env=settings, text=True).split()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("warm")


def test_a_second_process_does_not_import_the_compiler(tmp_path):
    assert run(tmp_path, SCRIPT) == ["34", "34", "True"]
    assert run(tmp_path, SCRIPT, seed="2") == ["34", "34", "False"]


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new"), EDITS)
def test_an_edit_is_seen(old, new, folder):
    assert run(folder, SCRIPT)[0] == "34"
    native, python, _ = run(folder, SCRIPT.replace(old, new))
    assert native == python != "34"


@pytest.mark.slow
def test_other_data_needs_no_compiler(tmp_path):
    run(tmp_path, SCRIPT.replace("make(0)", "make(0); stairs.least = 0"))
    edited = SCRIPT.replace("make(0)", "make(0); stairs.least = 2")
    assert run(tmp_path, edited) == ["13", "13", "False"]
