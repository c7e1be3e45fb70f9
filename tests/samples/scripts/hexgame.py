"""Hex 4x4 solved; win test by recursive flood fill."""

import functools
from searchkit import AlphaBeta, Game, solve


class Hex(Game):
    def __init__(self, n=4):
        self.n = n

    def initial(self):
        return "." * self.n**2

    def player(self, b):
        return (len(b) - b.count(".")) % 2

    def actions(self, b):
        mid = (self.n - 1) / 2
        return sorted(
            (i for i, c in enumerate(b) if c == "."),
            key=lambda i: abs(i // self.n - mid) + abs(i % self.n - mid),
        )

    def result(self, b, i):
        return b[:i] + "XO"[self.player(b)] + b[i + 1 :]

    def connected(self, b, who):
        n, seen = self.n, set()

        def flood(r, c):
            if not (0 <= r < n and 0 <= c < n) or (r, c) in seen or b[r * n + c] != who:
                return False
            seen.add((r, c))
            if (r if who == "X" else c) == n - 1:
                return True
            return any(
                flood(r + dr, c + dc)
                for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1))
            )

        return any(flood(0, i) if who == "X" else flood(i, 0) for i in range(n))

    def is_over(self, b):
        return self.connected(b, "X") or self.connected(b, "O")

    def score(self, b):
        return 1 if self.connected(b, "X") else -1


OPENING = "X..............O"


def problem():
    return Hex()


def run(engine):
    return solve(problem(), AlphaBeta(), start=OPENING, engine=engine).value


def hand():
    g = problem()

    @functools.cache
    def wins(b):
        return not g.is_over(b) and any(not wins(g.result(b, m)) for m in g.actions(b))

    return 1 if wins(OPENING) else -1
