"""A state that works out its hash once and keeps it."""

from searchkit import BreadthFirst, Problem


class Stack:
    def __init__(self, cakes):
        self.cakes, self.code = cakes, None

    def __eq__(self, other):
        return self.cakes == other.cakes

    def __hash__(self):
        if self.code is None:
            self.code = hash(self.cakes)
        return self.code


class Pancakes(Problem):
    def initial(self):
        return Stack((3, 7, 1, 5, 0, 4, 6, 2))

    def actions(self, stack):
        return range(2, 9)

    def result(self, stack, n):
        return Stack(stack.cakes[:n][::-1] + stack.cakes[n:])

    def is_goal(self, stack):
        return stack.cakes == tuple(range(8))


def problem():
    return Pancakes()


def strategy():
    return BreadthFirst()
