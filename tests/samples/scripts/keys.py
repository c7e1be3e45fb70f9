"""Keys and doors, frozenset of letters."""

import random
from collections import deque
from searchkit import BreadthFirst, Problem, solve


def make(n=61, k=13, seed=3):
    r = random.Random(seed)
    g = [["#"] * n for _ in range(n)]
    st = [(1, 1)]
    g[1][1] = "."
    order = []
    while st:
        y, x = st[-1]
        o = [
            (y + a, x + b)
            for a, b in ((0, 2), (2, 0), (0, -2), (-2, 0))
            if 0 < y + a < n and 0 < x + b < n and g[y + a][x + b] == "#"
        ]
        if not o:
            st.pop()
            continue
        v, u = r.choice(o)
        g[v][u] = g[(y + v) // 2][(x + u) // 2] = "."
        st.append((v, u))
        order.append((v, u))
    for _ in range(n * 3):
        g[r.randrange(1, n - 1)][r.randrange(1, n - 1)] = "."
    spots = r.sample(order, k + 5)
    for (y, x), c in zip(spots, "abcdefghijklmnop"[:k] + "ABCD@"):
        g[y][x] = c
    return "\n".join(map("".join, g))


class Vault(Problem):
    def __init__(self, text):
        self.rows = text.splitlines()
        self.all_keys = frozenset(c for c in text if c.islower())

    def initial(self):
        for y, row in enumerate(self.rows):
            if "@" in row:
                return (row.index("@"), y), frozenset()

    def actions(self, state):
        (x, y), keys = state
        for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            c = self.rows[ny][nx]
            if c == "#" or (c.isupper() and c.lower() not in keys):
                continue
            yield nx, ny

    def result(self, state, pos):
        c = self.rows[pos[1]][pos[0]]
        return pos, state[1] | {c} if c.islower() else state[1]

    def is_goal(self, state):
        return state[1] == self.all_keys


def problem():
    return Vault(make(k=8))


def run(engine):
    return solve(problem(), BreadthFirst(), engine=engine).solution.cost


def hand():
    p = problem()
    (x, y), k = p.initial()
    q = deque([(x, y, k, 0)])
    seen = {(x, y, k)}
    while q:
        x, y, k, d = q.popleft()
        if k == p.all_keys:
            return d
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            c = p.rows[b][a]
            if c == "#" or c.isupper() and c.lower() not in k:
                continue
            n = k | {c} if c.islower() else k
            if (a, b, n) not in seen:
                seen.add((a, b, n))
                q.append((a, b, n, d + 1))
