"""The travelling salesman with time windows, as one would write it from the manual."""

from searchkit import Dominance, Problem


class TimeWindows(Dominance, Problem):
    """A state is the stops left, the place and the time. Stop 0 is the depot, and comes last."""

    def __init__(self, travel, opens, closes):
        self.travel, self.opens, self.closes = travel, opens, closes
        stops = range(len(travel))
        self.entry = [min(travel[a][b] for a in stops if a != b) for b in stops]
        self.quickest = [row[:] for row in travel]
        for via in stops:
            for row in self.quickest:
                row[:] = map(min, row, [row[via] + leg for leg in self.quickest[via]])

    def initial(self):
        return frozenset(range(len(self.travel))), 0, 0

    def actions(self, state):
        left, at, time = state
        stops = [0] if len(left) == 1 else sorted(left - {0})
        return [to for to in stops if self.is_in_time(left, to, time + self.travel[at][to])]

    def is_in_time(self, left, to, arrival):
        time = max(arrival, self.opens[to])
        return all(time + self.quickest[to][stop] <= self.closes[stop] for stop in left)

    def result(self, state, to):
        left, at, time = state
        return left - {to}, to, max(time + self.travel[at][to], self.opens[to])

    def is_goal(self, state):
        return not state[0]

    def cost(self, state, to):
        return self.travel[state[1]][to]

    def heuristic(self, state):
        return sum(self.entry[stop] for stop in state[0])

    def group(self, state):
        return state[:2]

    def dominates(self, a, b):
        return a[2] <= b[2]


def read(path):
    """The travel times, and when each stop opens and closes."""
    size, *numbers = map(int, path.read_text().split())
    travel = [numbers[row * size : (row + 1) * size] for row in range(size)]
    return travel, numbers[size * size :: 2], numbers[size * size + 1 :: 2]
