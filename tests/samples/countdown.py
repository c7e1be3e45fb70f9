"""Countdown numbers: reach the target by arithmetic, keeping to positive whole numbers."""

import operator
from itertools import combinations

from searchkit import Problem

OPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


class Countdown(Problem):
    acyclic = True  # every step leaves one number fewer

    def __init__(self, target, *numbers):
        self.target, self.numbers = target, numbers

    def initial(self):
        return tuple(sorted(self.numbers))

    def actions(self, numbers):
        steps = []
        for low, high in sorted(set(combinations(numbers, 2))):
            steps += [(high, "+", low), (high, "*", low)]
            if high > low:
                steps.append((high, "-", low))
            if high % low == 0:
                steps.append((high, "/", low))
        return steps

    def result(self, numbers, step):
        a, symbol, b = step
        rest = list(numbers)
        rest.remove(a)
        rest.remove(b)
        return tuple(sorted([*rest, OPS[symbol](a, b)]))

    def is_goal(self, numbers):
        return self.target in numbers

    def label(self, step):
        return " ".join(map(str, step))
