"""The longest simple path in a graph."""

import random
from collections import defaultdict
from searchkit import RewardProblem, solve


class Hike(RewardProblem):
    def __init__(self, edges, start, end):
        self.graph = defaultdict(dict)
        for a, b, w in edges:
            self.graph[a][b] = self.graph[b][a] = w
        self.start, self.end = start, end

    def initial(self):
        return self.start

    def actions(self, at):
        return self.graph[at].keys()

    def result(self, at, to):
        return to

    def reward(self, at, to):
        return self.graph[at][to]

    def is_goal(self, at):
        return at == self.end


def problem():
    r = random.Random(8)
    h, w = 5, 6
    e = [
        ((y, x), (y + a, x + b), r.randint(40, 500))
        for y in range(h)
        for x in range(w)
        for a, b in ((0, 1), (1, 0))
        if y + a < h and x + b < w
    ]
    return Hike(e, (0, 0), (h - 1, w - 1))


def run(engine):
    return solve(problem(), engine=engine).solution.reward


def hand():
    p = problem()
    seen = set()

    def go(at):
        if at == p.end:
            return 0
        seen.add(at)
        best = -(10**9)
        for to, w in p.graph[at].items():
            if to not in seen:
                best = max(best, w + go(to))
        seen.remove(at)
        return best

    return go(p.start)
