"""Random graphs with rewards, time windows and several starts, and their answers by brute force."""

import math
from array import array

from hypothesis import strategies as st

from searchkit import Dominance, Problem, RewardProblem
from searchkit.testing.samples import Network, Roads
from tests.samples import drawn

REWARDS = (0, 1, 2, 5, 0.5, -0.25, -1, -3, -math.inf)


class Orchard(RewardProblem):
    """A reward on each edge, and no goal: a path may end anywhere."""

    def __init__(self, edges, goals, bounds, acyclic):
        self.graph = Network([edge[:2] for edge in edges], goals)
        self.rewards = array("d", [edge[2] for edge in edges])
        self.bounds = array("d", bounds)
        self.acyclic = acyclic

    def initial(self):
        return 0

    def actions(self, state):
        return self.graph.actions(state)

    def result(self, state, action):
        return self.graph.heads[action]

    def reward(self, state, action):
        return self.rewards[action]

    def bound(self, state):
        return self.bounds[state]

    def __repr__(self):
        return f"{type(self).__name__}({vars(self)})"


class Ramble(Orchard):
    """The same, to a goal."""

    def is_goal(self, state):
        return self.graph.is_goal(state)


def all_paths(problem, start):
    """The reward of every solution by its actions, in depth-first order."""
    found = {}

    def walk(states, actions, total):
        if type(problem) is Orchard or problem.is_goal(states[-1]):
            found[actions] = total
        for action in () if problem.is_goal(states[-1]) else problem.actions(states[-1]):
            child, reward = problem.result(states[-1], action), problem.reward(states[-1], action)
            if child not in states and reward > -math.inf:
                walk((*states, child), (*actions, action), total + reward)

    walk((start,), (), 0)
    return found


@st.composite
def orchards(draw, acyclic=None):
    """With a bound that is absent, slack or exact, state by state."""
    network, kind = draw(drawn.networks()), draw(st.sampled_from([Orchard, Ramble]))
    acyclic = draw(st.booleans()) if acyclic is None else acyclic
    ends = zip(network.tails, network.heads, strict=True)
    ends = [sorted(pair) for pair in ends if pair[0] != pair[1]] if acyclic else ends
    edges = [(*pair, draw(st.sampled_from(REWARDS))) for pair in ends]
    blind = kind(edges, network.goals, [], acyclic)
    truths = [max(all_paths(blind, node).values(), default=-9) for node in nodes(network)]
    bounds = [truth + draw(st.sampled_from([0, 1.5, math.inf])) for truth in truths]
    return kind(edges, network.goals, bounds, acyclic)


def nodes(network):
    return range(max(network.goals) + 1)


def some_starts(network):
    return st.lists(st.sampled_from(nodes(network)), min_size=1, max_size=3)


def least_costs(roads: Roads, starts):
    """Bellman and Ford's way."""
    least = dict.fromkeys(starts, 0)
    for _ in nodes(roads):
        for tail, head, cost in zip(roads.tails, roads.heads, roads.costs, strict=True):
            if least.get(tail, math.inf) + cost < least.get(head, math.inf):
                least[head] = least[tail] + cost
    return least


class Timetable(Problem):
    """Roads that also take time, to be left by a deadline. A state is a node and a time."""

    def __init__(self, roads, hours, deadline):
        self.roads, self.hours, self.deadline = roads, array("q", hours), deadline

    def initial(self):
        return 0, 0

    def actions(self, state):
        at, time = state
        return [way for way in self.roads.actions(at) if time + self.hours[way] <= self.deadline]

    def result(self, state, way):
        return self.roads.heads[way], state[1] + self.hours[way]

    def cost(self, state, way):
        return self.roads.costs[way]

    def heuristic(self, state):
        return self.roads.estimates[state[0]]

    def is_goal(self, state):
        return self.roads.is_goal(state[0])

    def __repr__(self):
        return f"{type(self).__name__}({vars(self)})"


class Early(Dominance, Timetable):
    def group(self, state):
        return state[0]

    def dominates(self, a, b):
        return a[1] <= b[1]


class StrictlyEarly(Early):
    def dominates(self, a, b):
        return a[1] < b[1]


@st.composite
def timetables(draw):
    roads = draw(drawn.roads())
    hours = [draw(st.integers(0, 3)) for _ in roads.tails]
    return draw(st.sampled_from([Early, StrictlyEarly]))(roads, hours, draw(st.integers(2, 6)))


class Packing(Dominance, RewardProblem):
    """A knapsack whose items may also be a burden. A state is the next item and the room left."""

    acyclic = True

    def __init__(self, items, room):
        self.weights = array("q", [weight for weight, _ in items])
        self.values = array("d", [value for _, value in items])
        self.room = room

    def initial(self):
        return 0, self.room

    def actions(self, state):
        item, room = state
        return range(0 if item == len(self.weights) else 1 + (self.weights[item] <= room))

    def result(self, state, taken):
        return state[0] + 1, state[1] - taken * self.weights[state[0]]

    def reward(self, state, taken):
        return taken * self.values[state[0]]

    def group(self, state):
        return state[0]

    def dominates(self, a, b):
        return a[1] >= b[1]


def item_lists():
    return st.lists(st.tuples(st.integers(0, 5), st.sampled_from(REWARDS[:-1])), max_size=7)
