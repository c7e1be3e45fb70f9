"""A maze where turning costs 1000: the grid is a dict of complex numbers."""

import heapq
import itertools
import random
from searchkit import Problem, solve


def make(n=451, seed=1):
    r = random.Random(seed)
    rows = [["#" if r.random() < 0.25 else "." for _ in range(n)] for _ in range(n)]
    for i in range(4):
        for j in range(4):
            rows[i][j] = rows[-1 - i][-1 - j] = "."
    rows[-1][0:3] = "..."
    rows[0][0], rows[-1][-1] = "S", "E"
    return "\n".join(map("".join, rows))


class Reindeer(Problem):
    def __init__(self, text):
        self.grid = {
            x + y * 1j: c
            for y, row in enumerate(text.splitlines())
            for x, c in enumerate(row)
            if c != "#"
        }
        self.start = next(p for p, c in self.grid.items() if c == "S")

    def initial(self):
        return self.start, 1

    def actions(self, state):
        pos, d = state
        if pos + d in self.grid:
            yield "forward"
        yield "left"
        yield "right"

    def result(self, state, action):
        pos, d = state
        match action:
            case "forward":
                return pos + d, d
            case "left":
                return pos, d * -1j
            case "right":
                return pos, d * 1j

    def cost(self, state, action):
        return 1 if action == "forward" else 1000

    def is_goal(self, state):
        return self.grid[state[0]] == "E"


def problem():
    return Reindeer(make())


def run(engine):
    return solve(problem(), engine=engine).solution.cost


def hand():
    p = problem()
    c = itertools.count()
    q = [(0, 0, p.start, 1)]
    seen = set()
    while q:
        g, _, pos, d = heapq.heappop(q)
        if (pos, d) in seen:
            continue
        seen.add((pos, d))
        if p.grid[pos] == "E":
            return g
        for w, np_, nd in (1, pos + d, d), (1000, pos, d * 1j), (1000, pos, d * -1j):
            if np_ in p.grid and (np_, nd) not in seen:
                heapq.heappush(q, (g + w, next(c), np_, nd))
