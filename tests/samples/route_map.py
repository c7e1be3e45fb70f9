"""Route finding: the shortest drive between two cities, guided by straight-line distance."""

import math
import random

from searchkit import Problem

# Rough kilometres east and north of London.
CITIES = {
    "London": (0, 0),
    "Oxford": (-78, 27),
    "Cambridge": (17, 77),
    "Bristol": (-170, -6),
    "Birmingham": (-121, 108),
    "Leicester": (-69, 125),
    "Nottingham": (-70, 161),
    "Sheffield": (-91, 208),
    "Manchester": (-143, 219),
    "Leeds": (-96, 255),
    "York": (-64, 272),
}

ROADS = [
    ("London", "Oxford", 90),
    ("London", "Cambridge", 98),
    ("London", "Bristol", 190),
    ("Oxford", "Bristol", 118),
    ("Oxford", "Birmingham", 125),
    ("Oxford", "Leicester", 120),
    ("Bristol", "Birmingham", 142),
    ("Cambridge", "Leicester", 116),
    ("Cambridge", "York", 252),
    ("Birmingham", "Leicester", 69),
    ("Birmingham", "Manchester", 139),
    ("Leicester", "Nottingham", 45),
    ("Nottingham", "Sheffield", 71),
    ("Sheffield", "Manchester", 62),
    ("Sheffield", "Leeds", 57),
    ("Manchester", "Leeds", 71),
    ("Leeds", "York", 40),
]


class RouteMap(Problem):
    def __init__(self, origin, destination, cities=CITIES, roads=ROADS):
        self.origin = origin
        self.destination = destination
        self.cities = cities
        self.roads = {city: {} for city in cities}
        for a, b, distance in roads:
            self.roads[a][b] = self.roads[b][a] = distance

    def initial(self):
        return self.origin

    def actions(self, city):
        return self.roads[city].keys()

    def result(self, city, neighbour):
        return neighbour

    def is_goal(self, city):
        return city == self.destination

    def cost(self, city, neighbour):
        return self.roads[city][neighbour]

    def heuristic(self, city):
        return math.dist(self.cities[city], self.cities[self.destination])


def cross_country(side, seed):
    """Corner to corner of a grid of towns, 10 km apart and joined by winding roads."""
    rng = random.Random(seed)
    cities, roads = {}, []
    for x in range(side):
        for y in range(side):
            name = f"Town {x}-{y}"
            cities[name] = (10 * x, 10 * y)
            if x > 0:
                roads.append((name, f"Town {x - 1}-{y}", rng.randint(10, 20)))
            if y > 0:
                roads.append((name, f"Town {x}-{y - 1}", rng.randint(10, 20)))
    return RouteMap("Town 0-0", f"Town {side - 1}-{side - 1}", cities, roads)
