"""0/1 knapsack. Packing the most value is the same as leaving the least behind."""

import random
from dataclasses import dataclass

from searchkit import Problem


@dataclass(frozen=True)
class Item:
    weight: int
    value: int


class Knapsack(Problem):
    """The state is the next item to decide on, and the room left."""

    def __init__(self, items, capacity):
        self.items = [Item(weight, value) for weight, value in items]
        self.capacity = capacity

    def initial(self):
        return 0, self.capacity

    def actions(self, state):
        index, room = state
        if self.items[index].weight <= room:
            return ["take", "leave"]
        return ["leave"]

    def result(self, state, action):
        index, room = state
        if action == "take":
            room -= self.items[index].weight
        return index + 1, room

    def is_goal(self, state):
        return state[0] == len(self.items)

    def cost(self, state, action):
        return self.items[state[0]].value if action == "leave" else 0


def random_knapsack(n, seed):
    rng = random.Random(seed)
    items = [(rng.randint(1, 100), rng.randint(1, 100)) for _ in range(n)]
    return Knapsack(items, sum(weight for weight, _ in items) // 2)
