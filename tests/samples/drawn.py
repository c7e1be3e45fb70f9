"""Hypothesis strategies for the small problems of `searchkit.testing.samples`."""

from hypothesis import strategies as st

from searchkit import CHANCE
from searchkit.testing.samples import (
    Duel,
    Gamble,
    Landscape,
    Lineup,
    Network,
    OneWayRoads,
    Roads,
    all_solutions,
)

_COSTS = (1, 2, 3, 0.5, 0)


@st.composite
def networks(draw: st.DrawFn) -> Network:
    """Graphs with loops, parallel edges, several goals or none in reach."""
    size = draw(st.integers(3, 7))
    nodes = st.integers(0, size - 1)
    edges = [
        (tail, (tail + 1 + stride) % size)
        for tail in range(size)
        for stride in draw(st.lists(nodes, min_size=tail == 0, max_size=4))
    ]
    return Network(edges, sorted({size - 1, size - 1 - draw(st.sampled_from((0, 0, 1, 2)))}))


@st.composite
def roads(draw: st.DrawFn, kind: type[Roads] = Roads) -> Roads:
    """Networks with costs, some of them 0, and a heuristic that is admissible but erratic."""
    network = draw(networks())
    ends = network.edges()
    if kind.acyclic:
        ends = [(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]]
    edges = [(tail, head, draw(st.sampled_from(_COSTS))) for tail, head in ends]
    nodes = range(max(network.goals) + 1)
    blind = Roads(edges, network.goals, [0 for _ in nodes])
    truths = [min(all_solutions(blind, node).values(), default=9) for node in nodes]
    estimates = [truth * draw(st.sampled_from((0, 0.5, 1))) for truth in truths]
    return kind(edges, network.goals, estimates)


def one_way_roads() -> st.SearchStrategy[Roads]:
    return roads(OneWayRoads)


def lineups() -> st.SearchStrategy[Lineup]:
    return st.builds(Lineup, st.lists(st.integers(0, 3), min_size=1, max_size=5), st.integers(0, 2))


@st.composite
def duels(draw: st.DrawFn) -> Duel:
    """Games in which lines meet again, and a player may move twice."""
    size = draw(st.integers(2, 9))
    moves = [
        (tail, head)
        for tail in range(size - 1)
        for head in draw(st.lists(st.integers(tail + 1, size - 1), max_size=3, unique=True))
    ]
    movers = [draw(st.integers(0, 1)) for _ in range(size)]
    return Duel(moves, movers, [draw(st.integers(-3, 3)) for _ in range(size)])


@st.composite
def landscapes(draw: st.DrawFn, kind: type[Landscape] = Landscape) -> Landscape:
    """With plateaus, dead ends and steps that cannot be taken back."""
    network = draw(networks())
    values = [draw(st.integers(-4, 4)) / 2 for _ in range(max(network.goals) + 1)]
    return kind(network, values, draw(st.booleans()))


@st.composite
def gambles(draw: st.DrawFn, kind: type[Gamble] = Gamble, may_return: bool = False) -> Gamble:
    """Games for one to three, in which lines meet again and a move may be listed twice."""
    size, players = draw(st.integers(2, 8)), draw(st.integers(1, 3))
    moves = [
        (tail, head)
        for tail in range(size - 1)
        for head in draw(st.lists(st.integers(0 if may_return else tail + 1, size - 1), max_size=4))
    ]
    movers = [draw(st.sampled_from([CHANCE, *range(players)])) for _ in range(size)]
    return kind(moves, movers, [draw(st.integers(-3, 3)) for _ in range(size * players)])
