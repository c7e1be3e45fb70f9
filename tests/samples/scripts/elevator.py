"""Move pairs of items up a building: floors as frozensets, and symmetry through key()."""

from collections import defaultdict
from itertools import chain, combinations
from searchkit import BreadthFirst, Problem, solve
import common


def safe(floor):
    gens = {e for e, kind in floor if kind == "G"}
    return not gens or all(e in gens for e, kind in floor if kind == "M")


class Facility(Problem):
    def __init__(self, floors):
        self.floors = tuple(map(frozenset, floors))

    def initial(self):
        return 0, self.floors

    def actions(self, state):
        at, floors = state
        here = sorted(floors[at])
        for load in chain(combinations(here, 2), combinations(here, 1)):
            for to in (at + 1, at - 1):
                if (
                    0 <= to < 4
                    and safe(floors[at].difference(load))
                    and safe(floors[to].union(load))
                ):
                    yield to, load

    def result(self, state, action):
        (at, floors), (to, load) = state, action
        floors = list(floors)
        floors[at] -= set(load)
        floors[to] |= set(load)
        return to, tuple(floors)

    def key(self, state):
        where = defaultdict(dict)
        for n, floor in enumerate(state[1]):
            for e, kind in floor:
                where[e][kind] = n
        return state[0], tuple(sorted((w["G"], w["M"]) for w in where.values()))

    def is_goal(self, state):
        return not any(state[1][:3])


def problem():
    both = lambda *es: [(e, k) for e in es for k in "GM"]
    return Facility(
        [both("Sr", "Pu", "El", "Di"), both("Ru", "Cm") + [("Tm", "G")], [("Tm", "M")], []]
    )


def run(engine):
    return solve(problem(), BreadthFirst(), engine=engine).solution.cost


def hand():
    p = problem()
    return common.bfs(p, p.key)
