"""Two memo dicts filled together, each entry from the one before."""

from searchkit import BreadthFirst, Problem


class Tides(Problem):
    def __init__(self):
        self.waves, self.wet = {0: (3, 40, 77)}, {0: frozenset()}

    def wet_at(self, time):
        if time not in self.waves:
            self.waves[time] = tuple((7 * w + 1) % 601 for w in self.waves[time - 1])
            self.wet[time] = frozenset(self.waves[time])
        return self.wet[time]

    def initial(self):
        return 0, 0

    def actions(self, state):
        at, time = state
        return [to for to in (at - 1, at, at + 1) if to >= 0 and to not in self.wet_at(time + 1)]

    def result(self, state, to):
        return to, state[1] + 1

    def is_goal(self, state):
        return state[0] == 600


def problem():
    return Tides()


def strategy():
    return BreadthFirst()
