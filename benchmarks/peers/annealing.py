"""The salesman in simanneal: a list that is changed in place, and copied by slicing."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

import random

from simanneal import Annealer

from benchmarks.stopwatch import Work


class Tour(Annealer):
    copy_strategy = "slice"
    updates = 0

    def __init__(self, distances: list[list[float]], steps: int) -> None:
        super().__init__(list(range(len(distances))))
        self.distances, self.steps = distances, steps
        self.Tmax = self.energy() / len(distances)
        self.Tmin = self.Tmax / 300

    def energy(self) -> float:
        tour = self.state
        return sum(self.distances[tour[place - 1]][tour[place]] for place in range(len(tour)))

    def move(self) -> float:
        tour, between, size = self.state, self.distances, len(self.state)
        one, other = random.randrange(1, size), random.randrange(1, size - 1)
        first, last = (one, other + 1) if other >= one else (other, one)
        before, head, tail, after = (
            tour[first - 1],
            tour[first],
            tour[last],
            tour[(last + 1) % size],
        )
        tour[first : last + 1] = tour[last : first - 1 : -1]
        added = between[before][tail] + between[head][after]
        return added - between[before][head] - between[tail][after]  # type: ignore[no-any-return]


def simanneal(distances: list[list[float]], steps: int) -> Work:
    random.seed(0)
    tour = Tour(distances, steps)
    return lambda: (tour.anneal()[1], steps)
