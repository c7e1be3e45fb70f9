"""One van, time windows, NumPy travel-time matrix, float costs, dataclass stops."""

import math
import random
from dataclasses import dataclass, field, replace
import numpy as np
from searchkit import AStar, Problem, solve
import common


@dataclass
class Stop:
    name: str
    x: float
    y: float
    opens: float = 0.0
    closes: float = math.inf
    service: float = 5.0


@dataclass(frozen=True, slots=True)
class Van:
    at: int
    clock: float
    todo: frozenset[int] = field(default_factory=frozenset)


class Round(Problem[Van, int]):
    def __init__(self, stops):
        self.stops = stops
        xy = np.array([(s.x, s.y) for s in stops])
        self.travel = np.linalg.norm(xy[:, None] - xy[None], axis=-1)
        self.cheapest_in = (self.travel + np.diag(np.full(len(stops), np.inf))).min(axis=0)

    def initial(self):
        return Van(0, 0.0, frozenset(range(1, len(self.stops))))

    def actions(self, v):
        if any(v.clock + self.travel[v.at, j] > self.stops[j].closes for j in v.todo):
            return []
        return sorted(v.todo) or [0]

    def result(self, v, j):
        stop = self.stops[j]
        return replace(
            v,
            at=j,
            clock=max(v.clock + self.travel[v.at, j], stop.opens) + stop.service,
            todo=v.todo - {j},
        )

    def cost(self, v, j):
        return self.travel[v.at, j]

    def heuristic(self, v):
        return self.cheapest_in[sorted(v.todo)].sum()

    def is_goal(self, v):
        return not v.todo and v.at == 0


def problem():
    r = random.Random(12)
    stops = [Stop("depot", 25, 25)]
    for i in range(12):
        o = r.uniform(0, 300)
        stops.append(Stop(f"c{i}", r.uniform(0, 50), r.uniform(0, 50), o, o + 200))
    return Round(stops)


def run(engine):
    return round(float(solve(problem(), AStar(), engine=engine).solution.cost), 6)


def hand():
    return round(float(common.astar(problem())), 6)
