"""2x2 cube; stickers in a NumPy array, moves as index permutations; bytes as the hashable state."""

import itertools
import numpy as np
from searchkit import BreadthFirst, Problem, solve
import common


def perms():
    st = [
        (np.array(c), ax)
        for ax in range(3)
        for c in sorted(itertools.product((-1, 1), repeat=3), key=lambda c: c[ax])
    ]
    idx = {(tuple(c), ax): i for i, (c, ax) in enumerate(st)}
    out = {}
    for name, ax in zip("RUF", range(3)):
        a, b = (ax + 1) % 3, (ax + 2) % 3
        p = np.arange(24)
        for i, (c, f) in enumerate(st):
            if c[ax] == 1:
                d = c.copy()
                d[a], d[b] = c[b], -c[a]
                p[idx[tuple(d), {a: b, b: a, ax: ax}[f]]] = i
        out[name], out[name + "2"], out[name + "'"] = p, p[p], p[p][p]
    return out


MOVES = perms()
SOLVED = np.repeat(np.arange(6, dtype=np.uint8), 4)


class Cube(Problem):
    def __init__(self, scramble):
        cube = SOLVED
        for m in scramble:
            cube = cube[MOVES[m]]
        self.start = cube.tobytes()

    def initial(self):
        return self.start

    def actions(self, state):
        return MOVES.keys()

    def result(self, state, move):
        return np.frombuffer(state, np.uint8)[MOVES[move]].tobytes()

    def is_goal(self, state):
        return state == SOLVED.tobytes()


def problem():
    return Cube("R U2 F' R U F R'".split())


def run(engine):
    return solve(problem(), BreadthFirst(), engine=engine).solution.cost


def hand():
    return common.bfs(problem())
