"""Open valves to release the most pressure."""

import functools
import random
import string
import networkx as nx
from typing import NamedTuple
from searchkit import RewardProblem, solve


class S(NamedTuple):
    at: str
    left: int
    shut: frozenset


class Valves(RewardProblem):
    acyclic = True

    def __init__(self, flow, tunnels, minutes=30):
        self.flow = {v: f for v, f in flow.items() if f}
        self.dist = dict(nx.all_pairs_shortest_path_length(nx.Graph(tunnels)))
        self.minutes = minutes

    def initial(self):
        return S("AA", self.minutes, frozenset(self.flow))

    def actions(self, s):
        return [v for v in sorted(s.shut) if self.dist[s.at][v] + 1 < s.left]

    def result(self, s, v):
        return S(v, s.left - self.dist[s.at][v] - 1, s.shut - {v})

    def reward(self, s, v):
        return self.flow[v] * (s.left - self.dist[s.at][v] - 1)


def problem():
    r = random.Random(5)
    names = [a + b for a in "ABC" for b in string.ascii_uppercase][:58]
    t = [(names[i], names[r.randrange(max(0, i - 8), i)]) for i in range(1, 58)] + [
        tuple(r.sample(names, 2)) for _ in range(14)
    ]
    return Valves({v: r.randint(3, 25) for v in r.sample(names[1:], 15)}, t)


def run(engine):
    return solve(problem(), engine=engine).solution.reward


def hand():
    p = problem()

    @functools.cache
    def best(at, left, shut):
        return max(
            (
                p.flow[v] * t + best(v, t, shut - {v})
                for v in shut
                if (t := left - p.dist[at][v] - 1) > 0
            ),
            default=0,
        )

    return best("AA", 30, frozenset(p.flow))
