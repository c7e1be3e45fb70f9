"""Blocks world as STRIPS planning: a state is the set of facts that hold."""

from collections import namedtuple
from itertools import pairwise, permutations

from searchkit import Problem

Operator = namedtuple("Operator", "name needs adds deletes")
TABLE = "table"


def describe(towers):
    """The facts true of some towers, each given from the bottom up."""
    facts = set()
    for tower in towers:
        for below, above in pairwise([TABLE, *tower]):
            facts.add(("on", above, below))
        facts.add(("clear", tower[-1]))
    return frozenset(facts)


def move(block, source, target):
    deletes = {("on", block, source)}
    adds = {("on", block, target)}
    if target != TABLE:
        deletes.add(("clear", target))
    if source != TABLE:
        adds.add(("clear", source))
    needs = deletes | {("clear", block)}
    name = f"move {block} from {source} to {target}"
    return Operator(name, frozenset(needs), frozenset(adds), frozenset(deletes))


class BlocksWorld(Problem):
    def __init__(self, start, goal):
        self.start = describe(start)
        self.goal = frozenset(fact for fact in describe(goal) if fact[0] == "on")
        places = [*sorted("".join(start)), TABLE]
        self.operators = [move(*args) for args in permutations(places, 3) if args[0] != TABLE]

    def initial(self):
        return self.start

    def actions(self, facts):
        return [op for op in self.operators if op.needs <= facts]

    def result(self, facts, op):
        return (facts - op.deletes) | op.adds

    def is_goal(self, facts):
        return self.goal <= facts

    def heuristic(self, facts):
        return len(self.goal - facts)

    def label(self, op):
        return op.name
