"""Berkeley-style food search; MST heuristic over maze distances, both memoised."""

import random
from collections import deque
from functools import cache
from searchkit import AStar, Problem, solve
import common
import keys

MOVES = {"North": (0, -1), "South": (0, 1), "East": (1, 0), "West": (-1, 0)}


class FoodSearch(Problem):
    def __init__(self, layout, start, food):
        self.walls = {(x, y) for y, row in enumerate(layout) for x, c in enumerate(row) if c == "#"}
        self.start, self.food = start, frozenset(food)
        self.heuristicInfo = {}

    def initial(self):
        return self.start, self.food

    def actions(self, state):
        x, y = state[0]
        return [name for name, (dx, dy) in MOVES.items() if (x + dx, y + dy) not in self.walls]

    def result(self, state, action):
        (x, y), food = state
        dx, dy = MOVES[action]
        return (x + dx, y + dy), food - {(x + dx, y + dy)}

    def is_goal(self, state):
        return len(state[1]) == 0

    def distances(self, src):
        if src not in self.heuristicInfo:
            dist, q = {src: 0}, deque([src])
            while q:
                x, y = p = q.popleft()
                for dx, dy in MOVES.values():
                    n = x + dx, y + dy
                    if n not in self.walls and n not in dist:
                        dist[n] = dist[p] + 1
                        q.append(n)
            self.heuristicInfo[src] = dist
        return self.heuristicInfo[src]

    @cache
    def mst(self, food):
        first, *rest = food
        best = {f: self.distances(first)[f] for f in rest}
        total = 0
        while best:
            f = min(best, key=best.get)
            total += best.pop(f)
            for g in best:
                best[g] = min(best[g], self.distances(f)[g])
        return total

    def heuristic(self, state):
        pos, food = state
        return min(self.distances(f)[pos] for f in food) + self.mst(food) if food else 0


def problem():
    layout = keys.make(31, 1, 4).splitlines()
    r = random.Random(11)
    cells = r.sample([(x, y) for x in range(1, 31, 2) for y in range(1, 31, 2)], 25)
    return FoodSearch(layout, cells[0], cells[1:])


def run(engine):
    return solve(problem(), AStar(), engine=engine).solution.cost


def hand():
    return common.astar(problem())
