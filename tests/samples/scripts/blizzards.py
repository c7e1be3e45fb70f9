"""Cross a valley of moving winds: time in the state, and a cached set for each minute."""

import math
import random
from functools import lru_cache
from searchkit import AStar, Problem, solve

DIRS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}


class Valley(Problem):
    def __init__(self, rows):
        self.w, self.h = len(rows[0]), len(rows)
        self.winds = [
            (x, y, *DIRS[c]) for y, row in enumerate(rows) for x, c in enumerate(row) if c in DIRS
        ]
        self.period = math.lcm(self.w, self.h)
        self.ends = (0, -1), (self.w - 1, self.h)

    @lru_cache(maxsize=None)
    def blocked(self, t):
        return {((x + dx * t) % self.w, (y + dy * t) % self.h) for x, y, dx, dy in self.winds}

    def initial(self):
        return self.ends[0], 0, 0

    def actions(self, state):
        (x, y), t, leg = state
        bad = self.blocked((t + 1) % self.period)
        for dx, dy in [*DIRS.values(), (0, 0)]:
            p = x + dx, y + dy
            if p in self.ends or (0 <= p[0] < self.w and 0 <= p[1] < self.h and p not in bad):
                yield p

    def result(self, state, p):
        _, t, leg = state
        return p, (t + 1) % self.period, leg + (p == self.ends[1 - leg % 2])

    def heuristic(self, state):
        (x, y), _, leg = state
        if leg == 3:
            return 0
        gx, gy = self.ends[1 - leg % 2]
        return abs(gx - x) + abs(gy - y) + (2 - leg) * (self.w + self.h)

    def is_goal(self, state):
        return state[2] == 3


def problem():
    r = random.Random(7)
    w, h = 120, 25
    return Valley(
        [
            "".join(r.choice("<>." if x in (0, w - 1) else "<><>^v^v.") for x in range(w))
            for _ in range(h)
        ]
    )


def run(engine):
    return solve(problem(), AStar(), engine=engine).solution.cost


def hand():
    p = problem()
    t = 0
    for a, b in p.ends, p.ends[::-1], p.ends:
        front = {a}
        while b not in front:
            t += 1
            front = {
                (x + dx, y + dy) for x, y in front for dx, dy in [*DIRS.values(), (0, 0)]
            } - p.blocked(t % p.period)
            front = {(x, y) for x, y in front if 0 <= x < p.w and 0 <= y < p.h or (x, y) in p.ends}
    return t
