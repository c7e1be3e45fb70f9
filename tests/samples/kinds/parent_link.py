"""A state that links to its parent and holds a frozenset: compiling does not end."""

from searchkit import BreadthFirst, Problem


class Spot:
    def __init__(self, at, lit, before=None):
        self.at, self.lit, self.before = at, frozenset(lit), before


class Lamps(Problem):
    def initial(self):
        return Spot(0, {0})

    def actions(self, spot):
        return [Spot(at, spot.lit ^ {at}, spot) for at in ((spot.at + 1) % 13, (spot.at + 5) % 13)]

    def result(self, spot, action):
        return action

    def is_goal(self, spot):
        return len(spot.lit) == 13

    def key(self, spot):
        return spot.at, spot.lit


def problem():
    return Lamps()


def strategy():
    return BreadthFirst()
