"""A class compiles wherever people define one."""

import subprocess
import sys

import pytest

from searchkit import BreadthFirst, Problem, solve


class Counting(Problem):
    def initial(self):
        return 0

    def actions(self, number):
        assert number >= 0, "pytest rewrites this line"
        return (1, 2)

    def result(self, number, step):
        return number + step

    def is_goal(self, number):
        return number == 9


def test_in_a_file_of_pytests():
    assert solve(Counting(), BreadthFirst(), engine="native").stats.engine == "native"


CELL = """
class Counting(Problem):
    def initial(self): return 0
    def actions(self, number): return (1, 2)
    def is_goal(self, number): return number == 9
    def result(self, number, step):
        def add(more: int) -> int: return number + more
        return add(step)
"""
NOTEBOOK = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in {cells!r}:
    shell.run_cell(cell).raise_error()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells", [["from __future__ import annotations", CELL], ["%%time" + CELL], ["%%time\n" + CELL]]
)
def test_in_a_notebook(cells, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    last = "print(solve(Counting(), BreadthFirst(), engine='native').stats.engine)"
    script = NOTEBOOK.format(cells=["from searchkit import *", *cells, last])
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("native\n"), done.stdout + done.stderr
