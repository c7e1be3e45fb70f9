"""A counter that the search never reads, on an object that the problem holds."""

from searchkit import BreadthFirst, Problem


class Rules:
    def __init__(self):
        self.asked = 0

    def after(self, n):
        self.asked += 1
        return [(3 * n + 1) % 400009, (n + 7) % 400009]


class Hops(Problem):
    def __init__(self):
        self.rules = Rules()

    def initial(self):
        return 1

    def actions(self, n):
        return self.rules.after(n)

    def result(self, n, action):
        return action

    def is_goal(self, n):
        return n == 0


def problem():
    return Hops()


def strategy():
    return BreadthFirst()
