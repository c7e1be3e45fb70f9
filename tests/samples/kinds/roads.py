"""Many queries on one map of 122,500 junctions, kept in dicts. `hand` is the loop to beat."""

import heapq
import math
import random

from searchkit import Problem

SIDE = 350


def road_map():
    dice = random.Random(0)
    places = {
        n: (n // SIDE + 0.6 * dice.random(), n % SIDE + 0.6 * dice.random())
        for n in range(SIDE * SIDE)
    }
    roads = {n: {} for n in places}
    for a in places:
        for b in [a + 1] * (a % SIDE < SIDE - 1) + [a + SIDE] * (a + SIDE in places):
            roads[a][b] = roads[b][a] = math.dist(places[a], places[b]) * (1 + 0.3 * dice.random())
    return roads, places


def queries(how_many, span=SIDE):
    """Pairs of junctions less than `span` blocks apart: 15 for short trips."""
    dice = random.Random(1)
    for _ in range(how_many):
        corner = dice.randint(0, SIDE - span) * SIDE + dice.randint(0, SIDE - span)
        yield [corner + dice.randrange(span) * SIDE + dice.randrange(span) for _ in range(2)]


class Route(Problem):
    def __init__(self, roads, places, start, goal):
        self.roads, self.places, self.start, self.goal = roads, places, start, goal

    def initial(self):
        return self.start

    def actions(self, at):
        return self.roads[at]

    def result(self, at, to):
        return to

    def cost(self, at, to):
        return self.roads[at][to]

    def is_goal(self, at):
        return at == self.goal

    def heuristic(self, at):
        return math.dist(self.places[at], self.places[self.goal])


def hand(roads, places, start, goal):
    heap, best, end = [(0, 0, start)], {start: 0}, places[goal]
    while heap:
        _, spent, at = heapq.heappop(heap)
        if at == goal:
            return spent
        if spent <= best[at]:
            for to, length in roads[at].items():
                if (total := spent + length) < best.get(to, math.inf):
                    best[to] = total
                    heapq.heappush(heap, (total + math.dist(places[to], end), total, to))
