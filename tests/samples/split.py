"""Small problems for the tests of split searches. Worker processes import them from here."""

import os
import random
import time
from concurrent.futures import Executor, Future
from dataclasses import replace

from searchkit import Problem


class Queens(Problem):
    """Queens by bit masks: (columns, rising, falling)."""

    acyclic = True

    def __init__(self, n):
        self.full = (1 << n) - 1
        self.n = n

    def initial(self):
        return (0, 0, 0)

    def actions(self, state):
        free = self.full & ~(state[0] | state[1] | state[2])
        while free:
            bit = free & -free
            free ^= bit
            yield bit

    def result(self, state, bit):
        return (state[0] | bit, (state[1] | bit) << 1 & self.full, (state[2] | bit) >> 1)

    def is_goal(self, state):
        return state[0] == self.full


class Graph(Problem):
    def __init__(self, seed):
        chance = random.Random(seed)
        size = chance.randint(4, 9)
        self.edges = [
            [(chance.randrange(size), chance.randint(0, 5)) for _ in range(chance.randint(1, 4))]
            for _ in range(size)
        ]
        self.goal = chance.randint(1, size)  # Sometimes no node at all.

    def initial(self):
        return 0

    def actions(self, state):
        return self.edges[state]

    def result(self, state, action):
        return action[0]

    def cost(self, state, action):
        return action[1]

    def is_goal(self, state):
        return state == self.goal


class Room(Problem):
    """An open room, whose goal lies outside it unless it is given."""

    def __init__(self, rows, columns, goal=(-1, -1)):
        self.rows, self.columns, self.goal = rows, columns, goal

    def initial(self):
        return (0, 0)

    def actions(self, state):
        row, column = state
        steps = ((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column))
        return [(r, c) for r, c in steps if 0 <= r < self.rows and 0 <= c < self.columns]

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state == self.goal

    def heuristic(self, state):
        return abs(state[0] - self.goal[0]) + abs(state[1] - self.goal[1])


class Slow(Queens):
    """Takes about the same time on any machine, and leaves a file for each process at work."""

    def __init__(self, n, pause, folder=None):
        super().__init__(n)
        self.pause, self.folder = pause, folder

    def is_goal(self, state):
        if state[0] == self.full:
            time.sleep(self.pause)
            if self.folder:
                (self.folder / str(os.getpid())).touch()
        return state[0] == self.full


class Choppy(Executor):
    """Does each task at once, but only a few nodes of it, so that units are cut everywhere."""

    def __init__(self, seed=0, most=4):
        self.chance, self.most = random.Random(seed), most

    def submit(self, function, name, task, parcel):
        task = replace(task, nodes=min(task.nodes, self.chance.randint(1, self.most)))
        future = Future()
        try:
            future.set_result(function(name, task, parcel))
        except Exception as error:
            future.set_exception(error)
        return future
