import io
import json
import sys
from typing import NamedTuple

import pytest

from searchkit.cli import main

JUGS = '''
from searchkit import Problem

class Jugs(Problem):
    """Measure out some water."""

    def __init__(self, target: int = 4, leaky: bool = False):
        self.target, self.leaky = target, leaky

    def initial(self):
        return (0, 0)

    def actions(self, state):
        return ["fill", "pour"] if self.leaky else ["fill", "pour", "empty"]

    def result(self, state, action):
        big, small = state
        if action == "pour":
            return (big - min(big, 3 - small), min(3, big + small))
        return (5, small) if action == "fill" else (big, 0)

    def is_goal(self, state):
        return state[0] == self.target
'''


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def searchkit(capsys, monkeypatch, tmp_path):
    """Runs a command line in a folder that holds jugs.py."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("COLUMNS", "80")
    (tmp_path / "jugs.py").write_text(JUGS)

    def run(line, *words, stdin=b""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        return Outcome(main([*line.split(), *words]), *capsys.readouterr())

    return run
