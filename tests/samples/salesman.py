"""Travelling salesman: the shortest round trip from city 0 through all the others."""

import math
import random

from searchkit import Problem


class Salesman(Problem):
    """The state is the current city and the set of cities still to be reached."""

    def __init__(self, points):
        self.n = len(points)
        self.distance = [[round(math.dist(p, q)) for q in points] for p in points]
        self.nearest = [
            min(d for j, d in enumerate(row) if j != i) for i, row in enumerate(self.distance)
        ]

    def initial(self):
        return 0, frozenset(range(self.n))

    def actions(self, state):
        _, remaining = state
        return sorted(remaining - {0}) or [0]  # home comes last

    def result(self, state, city):
        return city, state[1] - {city}

    def is_goal(self, state):
        return len(state[1]) == 0

    def cost(self, state, city):
        return self.distance[state[0]][city]

    def heuristic(self, state):
        # Every remaining city has to be entered by some road.
        return sum(self.nearest[city] for city in state[1])


def random_salesman(n, seed):
    rng = random.Random(seed)
    return Salesman([(rng.randrange(1000), rng.randrange(1000)) for _ in range(n)])
