"""A race with a choice of dice: the first player's chance to win."""

import functools
import sys
from searchkit import CHANCE, GeneralGame, solve

DICE = {"safe": (2, 3, 3), "risky": (1, 1, 1, 2, 5, 6)}
GOAL = 300


class Race(GeneralGame):
    def initial(self):
        return (0, 0), 0, None

    def player(self, s):
        return s[1] if s[2] is None else CHANCE

    def actions(self, s):
        return list(DICE) if s[2] is None else DICE[s[2]]

    def result(self, s, a):
        (x, y), turn, die = s
        if die is None:
            return (x, y), turn, a
        return ((x + a, y) if turn == 0 else (x, y + a)), 1 - turn, None

    def is_over(self, s):
        return max(s[0]) >= GOAL

    def scores(self, s):
        return (1, -1) if s[0][0] >= GOAL else (-1, 1)


def problem():
    return Race()


def run(engine):
    return round(solve(problem(), engine=engine).value, 12)


def hand():
    sys.setrecursionlimit(10000)

    @functools.cache
    def p(me, you):
        if you >= GOAL:
            return 0.0
        return max(sum(1 - p(you, me + f) for f in d) / len(d) for d in DICE.values())

    return round(2 * p(0, 0) - 1, 12)
