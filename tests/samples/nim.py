"""Nim: take any number of stones from one heap. Whoever takes the last stone wins."""

from searchkit import Game


class Nim(Game):
    def __init__(self, *heaps):
        self.heaps = heaps

    def initial(self):
        return self.heaps, 0

    def player(self, state):
        return state[1]

    def actions(self, state):
        heaps, _ = state
        return [(i, take) for i, heap in enumerate(heaps) for take in range(1, heap + 1)]

    def result(self, state, action):
        heaps, turn = state
        i, take = action
        return heaps[:i] + (heaps[i] - take,) + heaps[i + 1 :], 1 - turn

    def is_over(self, state):
        return sum(state[0]) == 0

    def score(self, state):
        # The player left with nothing to take has lost.
        return -1 if self.player(state) == 0 else 1
