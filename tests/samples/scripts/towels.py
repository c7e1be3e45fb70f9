"""Count the ways to make each of 400 designs (paths through a DAG)."""

import functools
import random
from searchkit import Problem, count


class Design(Problem[str, str]):
    acyclic = True

    def __init__(self, towels):
        self.towels = towels

    def actions(self, rest):
        return [t for t in self.towels if rest.startswith(t)]

    def result(self, rest, towel):
        return rest.removeprefix(towel)

    def is_goal(self, rest):
        return not rest


def data():
    r = random.Random(10)
    towels = sorted(
        {
            "".join(r.choices("wubrg", k=r.choice([1, 2, 2, 3, 3, 3, 4, 5, 6, 7, 8])))
            for _ in range(700)
        }
        - {"w"}
    )
    return towels, ["".join(r.choices("wubrg", k=r.randint(40, 60))) for _ in range(400)]


def run(engine):
    towels, designs = data()
    return count(Design(towels), starts=designs, engine=engine)


def hand():
    towels, designs = data()

    @functools.cache
    def ways(rest):
        return sum(ways(rest[len(t) :]) for t in towels if rest.startswith(t)) if rest else 1

    return sum(map(ways, designs))
