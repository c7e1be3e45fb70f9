"""Small random landscapes and games of chance, and their answers by brute force."""

from array import array
from collections.abc import Iterable, Sequence

from hypothesis import strategies as st

from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.testing.samples import Network, networks


class Landscape(LocalProblem[int, int]):
    """A value for each node of a graph. An action is the node to step to; 0 is the start."""

    def __init__(self, network: Network, values: Iterable[float], maximize: bool) -> None:
        self.network = network
        self.values = array("d", values)
        self.maximize = maximize

    def initial(self) -> int:
        return 0

    def actions(self, state: int) -> list[int]:
        return [self.network.heads[edge] for edge in self.network.actions(state)]

    def result(self, state: int, action: int) -> int:
        return action

    def value(self, state: int) -> float:
        return self.values[state]

    def __repr__(self) -> str:
        edges = list(zip(self.network.tails, self.network.heads, strict=True))
        return f"Landscape({edges=}, values={list(self.values)}, maximize={self.maximize})"


class Gamble(GeneralGame[int, int]):
    """A game on a graph. A move is the position that it leads to; 0 is the start."""

    def __init__(
        self, moves: Sequence[tuple[int, int]], movers: Sequence[int], worths: Iterable[int]
    ) -> None:
        self.board = Network(moves, ())
        self.movers = array("q", movers)
        self.worths = array("q", worths)
        """Each position's scores, or its estimates, end to end."""
        self.players = len(self.worths) // len(movers)

    def initial(self) -> int:
        return 0

    def actions(self, state: int) -> list[int]:
        return [self.board.heads[edge] for edge in self.board.actions(state)]

    def result(self, state: int, action: int) -> int:
        return action

    def player(self, state: int) -> int:
        return self.movers[state]

    def is_over(self, state: int) -> bool:
        return state not in self.board.tails

    def scores(self, state: int) -> list[int]:
        return [self.worths[state * self.players + each] for each in range(self.players)]

    def __repr__(self) -> str:
        moves = list(zip(self.board.tails, self.board.heads, strict=True))
        movers, worths = list(self.movers), list(self.worths)
        return f"{type(self).__name__}({moves=}, {movers=}, {worths=})"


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
