"""Small problems, and their answers by brute force.

Their data is in arrays, so that every instance of a class shares one compile.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.problem import Game, PermutationProblem, Problem

_MOST_LINES = 30


class Sample:
    def drawing(self) -> list[str]:
        """The problem for people, a line for each node."""
        return []


class Network(Sample, Problem[int, int]):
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
        return self.heads[self.edge(state, action)]

    def edge(self, state: int, action: int) -> int:
        """`action`, checked, so that a strategy that passes another state does not go unnoticed."""
        if self.tails[action] != state:
            raise ValueError(f"{action} is not among the actions of {state}")
        return action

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

    def drawing(self) -> list[str]:
        nodes = sorted({0, *self.tails, *self.heads, *self.goals})
        return _abridged([f"  {self.place(node)}: {self.ways(node)}" for node in nodes])

    def place(self, node: int) -> str:
        return str(node)

    def ways(self, node: int) -> str:
        steps = [f"to {self.heads[e]} for {self.cost(node, e):.10g}" for e in self.actions(node)]
        return "a goal" if node in self.goals else ", ".join(steps) or "a dead end"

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
        return self.costs[self.edge(state, action)]

    def heuristic(self, state: int) -> float:
        return self.estimates[state]

    def place(self, node: int) -> str:
        return f"{node} (h = {self.estimates[node]:.10g})"

    def __repr__(self) -> str:
        edges = list(zip(self.tails, self.heads, self.costs, strict=True))
        goals, estimates = list(self.goals), list(self.estimates)
        return f"{type(self).__name__}({edges=}, {goals=}, {estimates=})"


class OneWayRoads(Roads):
    """Each edge leads to a higher node."""

    acyclic = True


class Lineup(Sample, PermutationProblem[int]):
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


class _OnGraph(Sample):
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
        self, moves: Sequence[tuple[int, int]], movers: Iterable[int], values: Iterable[float]
    ) -> None:
        self.board = Network(moves, ())
        self.movers = array("q", movers)
        self.values = array("d", values)

    def result(self, state: int, action: int) -> int:
        if action not in self.actions(state):
            raise ValueError(f"{action} is not among the actions of {state}")
        return action

    def player(self, state: int) -> int:
        return self.movers[state]

    def is_over(self, state: int) -> bool:
        return state not in self.board.tails

    def drawing(self) -> list[str]:
        nodes = sorted({0, *self.board.heads})
        return _abridged([f"  {node}: {self.ways(node)}" for node in nodes])

    def ways(self, node: int) -> str:
        if self.is_over(node):
            width = len(self.values) // len(self.movers)
            worths = self.values[node * width : (node + 1) * width]
            return f"the game ends with {', '.join(f'{worth:.10g}' for worth in worths)}"
        who = "chance" if self.movers[node] == CHANCE else f"player {self.movers[node]}"
        return f"{who} moves to {' or '.join(map(str, self.actions(node)))}"

    def __repr__(self) -> str:
        moves, movers, values = self.board.edges(), list(self.movers), list(self.values)
        return f"{type(self).__name__}({moves=}, {movers=}, {values=})"


class Duel(_GameOnGraph, Game[int, int]):
    """A game for two on an acyclic graph, with a value for each position."""

    def score(self, state: int) -> float:
        return self.values[state]


class Gamble(_GameOnGraph, GeneralGame[int, int]):
    """A game with chance. `worths` has each position's scores, or its estimates, end to end."""

    def __init__(
        self, moves: Sequence[tuple[int, int]], movers: Sequence[int], worths: Iterable[float]
    ) -> None:
        super().__init__(moves, movers, worths)
        self.players = len(self.values) // len(movers)

    def scores(self, state: int) -> list[float]:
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


def shown(problem: Sample) -> str:
    """Its `repr`, unless that would fill the screen."""
    return repr(problem) if len(repr(problem)) < 400 else f"{type(problem).__name__}(...)"


def _abridged(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LINES else [*lines[:3], "  …", *lines[-2:]]


class Extent(NamedTuple):
    """Of the paths from node 0 that repeat no node: their number, and the steps of the longest."""

    paths: int
    depth: int


def extent(edges: Sequence[tuple[int, int, float]]) -> Extent:
    heads: dict[int, list[int]] = defaultdict(list)
    for tail, head, _ in edges:
        heads[tail].append(head)
    paths: list[tuple[int, ...]] = [(0,)]
    for path in paths:
        paths += [(*path, head) for head in heads[path[-1]] if head not in path]
    return Extent(len(paths), len(paths[-1]) - 1)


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


def rests_on_a_tie(game: Gamble) -> bool:
    """Whether a player has two best moves that differ for the others, so that no value is right."""
    for node in set(game.board.tails):
        if (player := game.player(node)) != CHANCE:
            after = [expected_scores(game, move) for move in game.actions(node)]
            most = max(scores[player] for scores in after)
            if len({tuple(scores) for scores in after if scores[player] > most - 1e-6}) > 1:
                return True
    return False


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
