"""Small random problems, and their answers by brute force.

Their data is in arrays, so that every instance of a class shares one compile.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from hypothesis import strategies as st

from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.problem import Game, PermutationProblem, Problem

_COSTS = (1, 2, 3, 0.5, 0)


class Network(Problem[int, int]):
    """A directed graph whose start is node 0. An action is the number of an edge."""

    def __init__(self, edges: Sequence[tuple[int, int]], goals: Iterable[int]) -> None:
        self.tails = array("q", [tail for tail, _ in edges])
        self.heads = array("q", [head for _, head in edges])
        self.goals = array("q", goals)

    def initial(self) -> int:
        return 0

    def actions(self, state: int) -> list[int]:
        return [edge for edge in range(len(self.tails)) if self.tails[edge] == state]

    def result(self, state: int, action: int) -> int:
        return self.heads[action]

    def is_goal(self, state: int) -> bool:
        return state in self.goals

    def goal_states(self) -> Iterable[int]:
        return self.goals

    def predecessors(self, state: int) -> Iterator[tuple[int, int]]:
        for edge in range(len(self.heads)):
            if self.heads[edge] == state:
                yield self.tails[edge], edge

    def edges(self) -> list[tuple[int, int]]:
        return list(zip(self.tails, self.heads, strict=True))

    def __repr__(self) -> str:
        return f"Network(edges={self.edges()}, goals={list(self.goals)})"


class Roads(Network):
    """A network with a cost for each edge and an estimate for each node."""

    def __init__(
        self,
        edges: Sequence[tuple[int, int, float]],
        goals: Iterable[int],
        estimates: Iterable[float],
    ) -> None:
        super().__init__([(tail, head) for tail, head, _ in edges], goals)
        self.costs = array("d", [cost for _, _, cost in edges])
        self.estimates = array("d", estimates)

    def cost(self, state: int, action: int) -> float:
        return self.costs[action]

    def heuristic(self, state: int) -> float:
        return self.estimates[state]

    def __repr__(self) -> str:
        edges = list(zip(self.tails, self.heads, self.costs, strict=True))
        goals, estimates = list(self.goals), list(self.estimates)
        return f"{type(self).__name__}({edges=}, {goals=}, {estimates=})"


class OneWayRoads(Roads):
    """Each edge leads to a higher node."""

    acyclic = True


class Lineup(PermutationProblem[int]):
    """Orderings in which no item is followed by one that is `gap` greater."""

    def __init__(self, things: Iterable[int], gap: int) -> None:
        self.things = array("q", things)
        self.gap = gap

    def items(self) -> Iterable[int]:
        return self.things

    def accepts(self, prefix: Sequence[int]) -> bool:
        return len(prefix) < 2 or prefix[-1] - prefix[-2] != self.gap

    def __repr__(self) -> str:
        return f"Lineup({list(self.things)}, gap={self.gap})"


class _OnGraph:
    """An action is the node that it leads to; 0 is the start."""

    board: Network

    def initial(self) -> int:
        return 0

    def actions(self, state: int) -> list[int]:
        return [self.board.heads[edge] for edge in self.board.actions(state)]

    def result(self, state: int, action: int) -> int:
        return action


class _GameOnGraph(_OnGraph):
    def __init__(
        self, moves: Sequence[tuple[int, int]], movers: Iterable[int], values: Iterable[int]
    ) -> None:
        self.board = Network(moves, ())
        self.movers = array("q", movers)
        self.values = array("q", values)

    def player(self, state: int) -> int:
        return self.movers[state]

    def is_over(self, state: int) -> bool:
        return state not in self.board.tails

    def __repr__(self) -> str:
        moves, movers, values = self.board.edges(), list(self.movers), list(self.values)
        return f"{type(self).__name__}({moves=}, {movers=}, {values=})"


class Duel(_GameOnGraph, Game[int, int]):
    """A game for two on an acyclic graph, with a value for each position."""

    def score(self, state: int) -> int:
        return self.values[state]


class Gamble(_GameOnGraph, GeneralGame[int, int]):
    """A game with chance. `worths` has each position's scores, or its estimates, end to end."""

    def __init__(
        self, moves: Sequence[tuple[int, int]], movers: Sequence[int], worths: Iterable[int]
    ) -> None:
        super().__init__(moves, movers, worths)
        self.players = len(self.values) // len(movers)

    def scores(self, state: int) -> list[int]:
        return [self.values[state * self.players + each] for each in range(self.players)]

    def __repr__(self) -> str:
        return super().__repr__().replace("values=", "worths=")


class Landscape(_OnGraph, LocalProblem[int, int]):
    """A value for each node of a graph."""

    def __init__(self, board: Network, values: Iterable[float], maximize: bool) -> None:
        self.board = board
        self.values = array("d", values)
        self.maximize = maximize

    def value(self, state: int) -> float:
        return self.values[state]

    def __repr__(self) -> str:
        edges = self.board.edges()
        return f"Landscape({edges=}, values={list(self.values)}, maximize={self.maximize})"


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


KINDS: list[tuple[Problem, Callable[[], st.SearchStrategy[Problem]]]] = [
    (Roads([], [], []), roads),
    (Network([], []), networks),
    (OneWayRoads([], [], []), one_way_roads),
    (Lineup([], 0), lineups),
    (Duel([], [], []), duels),
    (Gamble([], [0], [0]), gambles),
    (Landscape(Network([], []), [], True), landscapes),
]
"""An example of each kind of problem, with what draws random ones; the most telling come first."""


def all_solutions(problem: Problem, start: Any) -> dict[tuple[Any, ...], float]:
    """The cost of every solution by its actions, in depth-first order."""

    def walk(states: tuple[Any, ...], actions: tuple[Any, ...], cost: float) -> None:
        if problem.is_goal(state := states[-1]):
            found[actions] = cost
            return
        for action in problem.actions(state):
            if (child := problem.result(state, action)) not in states:
                walk((*states, child), (*actions, action), cost + problem.cost(state, action))

    found: dict[tuple[Any, ...], float] = {}
    walk((start,), (), 0)
    return found


def true_value(game: Game, state: Any) -> float:
    if game.is_over(state):
        return game.score(state)
    best = max if game.player(state) == 0 else min
    return best(true_value(game, game.result(state, move)) for move in game.actions(state))


def expected_scores(game: GeneralGame, state: object, depth: int = -1) -> Sequence[float]:
    """Expectimax with no table. A tie goes to the first move."""
    if game.is_over(state):
        return game.scores(state)
    if depth == 0:
        return game.estimates(state)
    moves = list(game.actions(state))
    after = [expected_scores(game, game.result(state, move), depth - 1) for move in moves]
    if (player := game.player(state)) != CHANCE:
        return max(after, key=lambda scores: scores[player])
    if type(game).probability is GeneralGame.probability:
        return [sum(column) / len(moves) for column in zip(*after, strict=True)]
    weights = [game.probability(state, move) for move in moves]
    return [sum(map(float.__mul__, weights, column)) for column in zip(*after, strict=True)]
