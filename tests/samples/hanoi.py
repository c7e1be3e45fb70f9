"""Towers of Hanoi: move the stack to the last peg, never a disc onto a smaller one."""

from itertools import permutations

from searchkit import Problem


class Hanoi(Problem):
    """Each peg is a tuple of disc sizes, bottom first."""

    def __init__(self, discs):
        self.discs = discs

    def initial(self):
        return (tuple(range(self.discs, 0, -1)), (), ())

    def actions(self, state):
        return [
            (source, dest)
            for source, dest in permutations(range(3), 2)
            if state[source] and (not state[dest] or state[source][-1] < state[dest][-1])
        ]

    def result(self, state, action):
        source, dest = action
        pegs = list(state)
        pegs[dest] += (pegs[source][-1],)
        pegs[source] = pegs[source][:-1]
        return tuple(pegs)

    def is_goal(self, state):
        return len(state[2]) == self.discs
