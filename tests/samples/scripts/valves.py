"""Open valves to release the most pressure. Wants rewards; this counts the pressure lost instead."""

import functools
import random
import string
import networkx as nx
from typing import NamedTuple
from searchkit import Problem, solve


class S(NamedTuple):
    at: str
    left: int
    shut: frozenset


class Valves(Problem):
    def __init__(self, flow, tunnels, minutes=30):
        self.flow = {v: f for v, f in flow.items() if f}
        self.dist = dict(nx.all_pairs_shortest_path_length(nx.Graph(tunnels)))
        self.minutes = minutes

    def initial(self):
        return S("AA", self.minutes, frozenset(self.flow))

    def actions(self, s):
        return [v for v in sorted(s.shut) if self.dist[s.at][v] + 1 < s.left] + [None]

    def result(self, s, v):
        if v is None:
            return s._replace(left=0)
        return S(v, s.left - self.dist[s.at][v] - 1, s.shut - {v})

    def cost(self, s, v):
        t = s.left if v is None else self.dist[s.at][v] + 1
        return t * sum(self.flow[u] for u in s.shut)

    def is_goal(self, s):
        return s.left == 0


def problem():
    r = random.Random(5)
    names = [a + b for a in "ABC" for b in string.ascii_uppercase][:58]
    t = [(names[i], names[r.randrange(max(0, i - 8), i)]) for i in range(1, 58)] + [
        tuple(r.sample(names, 2)) for _ in range(14)
    ]
    return Valves({v: r.randint(3, 25) for v in r.sample(names[1:], 15)}, t)


def run(engine):
    p = problem()
    return sum(p.flow.values()) * p.minutes - solve(p, engine=engine).solution.cost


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
