"""Pancake sorting: flip the top of the stack until the sizes run 1, 2, 3... from the top."""

from searchkit import Problem


class Pancakes(Problem):
    def __init__(self, stack):
        self.stack = tuple(stack)

    def initial(self):
        return self.stack

    def actions(self, stack):
        return range(2, len(stack) + 1)

    def result(self, stack, k):
        return stack[:k][::-1] + stack[k:]

    def is_goal(self, stack):
        return list(stack) == sorted(stack)

    def heuristic(self, stack):
        # A flip closes at most one gap between neighbours. The plate counts as the largest.
        below = stack[1:] + (len(stack) + 1,)
        return sum(1 for a, b in zip(stack, below) if abs(a - b) > 1)
