"""Graph colouring: give every vertex a colour that none of its neighbours has."""

import random
from collections import defaultdict
from itertools import combinations

from searchkit import Problem

AUSTRALIA = ["WA", "NT", "SA", "QLD", "NSW", "VIC", "TAS"]
BORDERS = [
    ("WA", "NT"),
    ("WA", "SA"),
    ("NT", "SA"),
    ("NT", "QLD"),
    ("SA", "QLD"),
    ("SA", "NSW"),
    ("SA", "VIC"),
    ("QLD", "NSW"),
    ("NSW", "VIC"),
]


class Colouring(Problem):
    """The state holds the colours of the first few vertices."""

    def __init__(self, vertices, edges, colours=("red", "green", "blue")):
        self.vertices = list(vertices)
        self.colours = colours
        self.neighbours = defaultdict(list)
        for a, b in edges:
            self.neighbours[a].append(b)
            self.neighbours[b].append(a)

    def initial(self):
        return ()

    def actions(self, state):
        assigned = dict(zip(self.vertices, state))
        vertex = self.vertices[len(state)]
        taken = {assigned[other] for other in self.neighbours[vertex] if other in assigned}
        return [colour for colour in self.colours if colour not in taken]

    def result(self, state, colour):
        return (*state, colour)

    def is_goal(self, state):
        return len(state) == len(self.vertices)


def random_colouring(n, edges, seed):
    chosen = random.Random(seed).sample(list(combinations(range(n), 2)), edges)
    return Colouring(range(n), chosen, ("red", "green", "blue", "yellow"))
