"""The small problems and the lists of strategies that these tests share."""

from collections import defaultdict

import pytest

from searchkit import PermutationProblem, Problem, registry
from searchkit.testing.samples import Roads


def roads(text, **estimates):
    """`SA1 AG2` as a problem: S is the start, G the goal, and each number a cost."""
    numbers = defaultdict(lambda: len(numbers), S=0, G=1)
    edges = [(numbers[word[0]], numbers[word[1]], float(word[2:])) for word in text.split()]
    return Roads(edges, [1], [estimates.get(name, 0) for name in numbers])


def each_strategy(verb="solve", *, but=()):
    """Run a test with every registered strategy that can do `verb` on a graph."""
    fitting = registry.fitting(roads("SG1"), verb)
    cases = [pytest.param(one, id=name) for name, one in fitting.items() if name not in but]
    return pytest.mark.parametrize("strategy", cases)


class Line(Problem):
    """From 0 to `goal` in strides of 2, either way. An odd goal makes the search endless."""

    def __init__(self, goal=1):
        self.goal = goal

    def initial(self):
        return 0

    def actions(self, state):
        return (2, -2)

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return state == self.goal

    def goal_states(self):
        return (self.goal,)

    def predecessors(self, state):
        return ((state - 2, 2), (state + 2, -2))


class Room(Problem):
    """An open rectangle, from the top left corner to `goal`, which may lie outside it."""

    def __init__(self, rows, columns, goal=None):
        self.rows, self.columns = rows, columns
        self.goal = goal or (rows - 1, columns - 1)

    def initial(self):
        return (0, 0)

    def actions(self, state):
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if 0 <= state[0] + down < self.rows and 0 <= state[1] + right < self.columns:
                yield down, right

    def result(self, state, action):
        return state[0] + action[0], state[1] + action[1]

    def is_goal(self, state):
        return state == self.goal

    def heuristic(self, state):
        return abs(state[0] - self.goal[0]) + abs(state[1] - self.goal[1])


class Orderings(PermutationProblem):
    """Every ordering of `things` of up to `most` items."""

    def __init__(self, things, most=None):
        self.things = tuple(things)
        self.most = len(self.things) if most is None else most

    def items(self):
        return self.things

    def accepts(self, prefix):
        return len(prefix) <= self.most
