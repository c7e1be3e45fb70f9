"""The neighbour is drawn with the random module, as annealers of one's own do."""

import random

from searchkit import Annealing, LocalProblem


class Shuffle(LocalProblem):
    maximize = False

    def initial(self):
        return tuple(range(40, 0, -1))

    def actions(self, order):
        return [(random.randrange(40), random.randrange(40))]

    def result(self, order, pair):
        items = list(order)
        items[pair[0]], items[pair[1]] = items[pair[1]], items[pair[0]]
        return tuple(items)

    def value(self, order):
        return sum(abs(item - i) for i, item in enumerate(order))


def problem():
    return Shuffle()


def strategy():
    return Annealing(steps=100_000)
