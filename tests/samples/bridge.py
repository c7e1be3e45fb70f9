"""Bridge and torch: two may cross at once, with the torch, at the slower one's pace."""

from itertools import combinations

from searchkit import Problem


class BridgeAndTorch(Problem):
    def __init__(self, **minutes):
        self.minutes = minutes
        self.everyone = frozenset(minutes)

    def initial(self):
        return self.everyone, "near"

    def actions(self, state):
        waiting, torch = state
        here = sorted(waiting if torch == "near" else self.everyone - waiting)
        return [*combinations(here, 2), *combinations(here, 1)]

    def result(self, state, party):
        waiting, torch = state
        if torch == "near":
            return waiting.difference(party), "far"
        return waiting.union(party), "near"

    def cost(self, state, party):
        return max(self.minutes[name] for name in party)

    def heuristic(self, state):
        return max((self.minutes[name] for name in state[0]), default=0)

    def is_goal(self, state):
        return not state[0]
