"""Distances from a start to every plot of a garden."""

import random
from collections import deque
from searchkit import Problem, distances


class Garden(Problem):
    def __init__(self, plots, start):
        self.plots, self.start = plots, start

    def initial(self):
        return self.start

    def actions(self, p):
        x, y = p
        return [q for q in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if q in self.plots]

    def result(self, p, q):
        return q


def problem():
    r = random.Random(9)
    n = 701
    return Garden(
        {(x, y) for x in range(n) for y in range(n) if r.random() > 0.15} | {(350, 350)}, (350, 350)
    )


def run(engine):
    return len(distances(problem(), engine=engine))


def hand():
    p = problem()
    dist = {p.start: 0}
    q = deque([p.start])
    while q:
        x, y = at = q.popleft()
        for n in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if n in p.plots and n not in dist:
                dist[n] = dist[at] + 1
                q.append(n)
    return len(dist)
