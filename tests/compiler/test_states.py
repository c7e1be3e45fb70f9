"""Compiled code tells states apart exactly when Python does."""

from dataclasses import dataclass, field

import pytest

from searchkit import BreadthFirst, Problem, solve


@dataclass(frozen=True)
class Noted:
    number: int
    note: str = field(compare=False, default="")


class Wander(Problem):
    def __init__(self, start, move):
        self.start, self.move = start, move

    def initial(self):
        return self.start

    def actions(self, state):
        return range(3)

    def result(self, state, action):
        return self.move(state, action)

    def is_goal(self, state):
        return False


SPACES = {
    "1, 1.0 and True": ((0,), lambda s, a: (((s[0] + 1) % 4, float(s[0]), s[0] > 0)[a],)),
    "signed zeros": (0.0, lambda s, a: (-s, (s + 0.5) % 3, int(s))[a]),
    "sets of sets": (frozenset(), lambda s, a: frozenset(x ^ {a} for x in s) | {frozenset([a])}),
    "an ignored field": (Noted(0), lambda s, a: Noted((s.number + len(s.note) + a) % 9, "x" * a)),
    "text beyond ASCII": ("ab", lambda s, a: (s + "cé😀"[a])[-3:] if a else "up"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SPACES)
def test_both_engines_count_the_same_states(name):
    python, native = (
        solve(Wander(*SPACES[name]), BreadthFirst(), engine=engine).stats
        for engine in ("python", "native")
    )
    assert (native.engine, native.expanded) == ("native", python.expanded)
    assert python.expanded > 3
