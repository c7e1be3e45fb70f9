"""A cart that must go straight for a while: a frozen dataclass state and Enum directions."""

import heapq
import random
from dataclasses import dataclass
from enum import Enum
from searchkit import AStar, Problem, solve


class Dir(Enum):
    N = (-1, 0)
    E = (0, 1)
    S = (1, 0)
    W = (0, -1)

    @property
    def opposite(self):
        dr, dc = self.value
        return Dir((-dr, -dc))


@dataclass(frozen=True)
class Cart:
    row: int
    col: int
    heading: Dir | None = None
    run: int = 0


class Crucible(Problem[Cart, Dir]):
    def __init__(self, text, lo=4, hi=10):
        self.grid = [[int(c) for c in line] for line in text.split()]
        self.h, self.w, self.lo, self.hi = len(self.grid), len(self.grid[0]), lo, hi

    def initial(self):
        return Cart(0, 0)

    def actions(self, s):
        for d in Dir:
            if s.heading is not None:
                if d is s.heading.opposite:
                    continue
                if d is s.heading and s.run >= self.hi:
                    continue
                if d is not s.heading and s.run < self.lo:
                    continue
            dr, dc = d.value
            if 0 <= s.row + dr < self.h and 0 <= s.col + dc < self.w:
                yield d

    def result(self, s, d):
        dr, dc = d.value
        return Cart(s.row + dr, s.col + dc, d, s.run + 1 if d is s.heading else 1)

    def cost(self, s, d):
        return self.grid[s.row + d.value[0]][s.col + d.value[1]]

    def heuristic(self, s):
        return self.h - 1 - s.row + self.w - 1 - s.col

    def is_goal(self, s):
        return (s.row, s.col) == (self.h - 1, self.w - 1) and s.run >= self.lo


def problem():
    r = random.Random(2)
    n = 60
    return Crucible("\n".join("".join(r.choice("123456789") for _ in range(n)) for _ in range(n)))


def run(engine):
    return solve(problem(), AStar(), engine=engine).solution.cost


def hand():
    p = problem()
    q = [(0, 0, 0, 0, 1, 0), (0, 0, 0, 1, 0, 0)]
    seen = set()
    while q:
        g, r, c, dr, dc, n = heapq.heappop(q)
        if (r, c) == (p.h - 1, p.w - 1) and n >= 4:
            return g
        if (r, c, dr, dc, n) in seen:
            continue
        seen.add((r, c, dr, dc, n))
        opts = [(dr, dc, n + 1)] if n < 10 else []
        if n >= 4:
            opts += [(dc, dr, 1), (-dc, -dr, 1)]
        for a, b, m in opts:
            if 0 <= r + a < p.h and 0 <= c + b < p.w:
                heapq.heappush(q, (g + p.grid[r + a][c + b], r + a, c + b, a, b, m))
