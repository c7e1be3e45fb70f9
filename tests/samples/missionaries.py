"""Missionaries and cannibals: cross the river, never leaving missionaries outnumbered."""

from collections import namedtuple

from searchkit import Problem

# Who is on the starting bank, and whether the boat is there too.
Bank = namedtuple("Bank", "missionaries cannibals boat")


def safe(missionaries, cannibals):
    return missionaries == 0 or missionaries >= cannibals


class Missionaries(Problem):
    def __init__(self, missionaries=3, cannibals=3, seats=2):
        self.missionaries = missionaries
        self.cannibals = cannibals
        self.loads = [
            (m, c)
            for m in range(seats + 1)
            for c in range(seats + 1)
            if 1 <= m + c <= seats and safe(m, c)
        ]

    def initial(self):
        return Bank(self.missionaries, self.cannibals, True)

    def actions(self, state):
        return [load for load in self.loads if self.is_legal(self.result(state, load))]

    def result(self, state, action):
        m, c = action
        sign = -1 if state.boat else 1
        return Bank(state.missionaries + sign * m, state.cannibals + sign * c, not state.boat)

    def is_legal(self, state):
        m, c, _ = state
        if not (0 <= m <= self.missionaries and 0 <= c <= self.cannibals):
            return False
        return safe(m, c) and safe(self.missionaries - m, self.cannibals - c)

    def is_goal(self, state):
        return state.missionaries == 0 and state.cannibals == 0
