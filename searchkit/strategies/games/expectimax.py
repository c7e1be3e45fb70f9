"""Expectimax: each player takes the move with the best expected score, and chance is averaged."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from searchkit.engines import Groups, Stack
from searchkit.errors import ProblemError, cycle_of, no_moves
from searchkit.families import overrides
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.losses import CLOSED
from searchkit.problem import Problem
from searchkit.run import Run, Verb
from searchkit.signals import tolerating
from searchkit.strategies.games.chance import (
    check_total,
    headcount,
    likelihood,
    mover,
    worths,
)
from searchkit.strategies.games.lookahead import Lookahead, is_limited
from searchkit.strategies.games.solver import Line
from searchkit.strategies.games.values import plain
from searchkit.strategies.paths.memoised import Memoised
from searchkit.support.states import differs

_SLOW_GROWTH = 1.5
"""If two moves more add less work than this, so many states repeat that the end may be in reach."""


@dataclass(frozen=True)
class Expectimax(Lookahead):
    """Pick a move in a `GeneralGame`, where each player makes their own expected score greatest.

    Between equal moves it takes the first. Each position is worked out once for each depth at which
    it is met, and stays in memory. `line` ends where chance is to move.

    The result is `optimal` only if the values are proved. With no depth and no limit, a game that
    can return to a position makes the search raise `ProblemError`.

    Michie, "Game-playing and game-learning automata", 1966; Luckhardt and Irani, "An algorithmic
    solution of n-person games", 1986.

        >>> from problems.twenty48 import Twenty48
        >>> from searchkit import Expectimax, solve
        >>> game = Twenty48.parse("2 4 8 16/. . . ./. . . ./. . . .")
        >>> solve(game, Expectimax(depth=3)).move
        'down'

    Attributes:
        depth: How many moves to look ahead, those of chance included; then `estimates` stand in.
            With None it looks to the end, or under a time or node limit as far as it gets.
    """

    families = (GeneralGame,)

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        if isinstance(problem, Dominance):
            return "knows nothing of dominance"
        return super().objection(problem, verb)

    def _rounds(self, run: Run) -> Iterator[Line]:
        players = headcount(run.unwatched, run.start)
        if not is_limited(run):
            yield _round(run, players, self.depth)
        elif self.depth is None:
            yield from _deepening(run, players)
        else:  # Rounds of twice the depth each leave a move in hand, for little more work.
            for halvings in reversed(range(self.depth.bit_length())):
                yield (line := _round(run, players, self.depth >> halvings))
                if line.proved:
                    return


class _Endless(ProblemError):
    pass


def _round(run: Run, players: int, depth: int | None) -> Line:
    kernel = run.begin(Expectation(run, players, depth))
    if run.advance():
        raise _Endless(
            f"the game can go round for ever, {cycle_of(kernel.loop())}, so it has no end to "
            "search to: give the strategy a depth, or solve() a time_limit"
        )
    values = [plain(kernel.values[player]) for player in range(players)]
    reached = depth if depth and kernel.has_guessed else kernel.deepest
    return Line(run, list(kernel.line(run)), values, reached, not kernel.has_guessed)


def _deepening(run: Run, players: int) -> Iterator[Line]:
    depth, efforts, may_end = 1, [], True
    while True:
        before = run.stats().expanded
        yield (line := _round(run, players, depth))
        if line.proved:
            return
        efforts.append(run.stats().expanded - before)
        if may_end and depth > 8 and efforts[-1] < _SLOW_GROWTH * efforts[-3]:
            try:
                yield _round(run, players, None)
                return
            except _Endless:
                may_end = False
        depth += 1 + depth // 16


class Choice(NamedTuple):
    """A node's best move so far: its place among the actions, and the node that it leads to."""

    place: int
    child: int


class Expectation(Memoised):
    """The value of a node is a score for each player; those of node n begin at `n * players`."""

    is_bounded: Final[bool]
    is_weighted: Final[bool]

    def __init__(self, run: Run, players: int, depth: int | None) -> None:
        super().__init__(run)
        self.is_bounded, self.depth = depth is not None, min(depth or 0, 2**62)
        self.is_weighted = overrides(run.problem, "probability")
        self.players = players
        self.deepest = 0
        self.has_guessed = False
        self.values: Stack[float] = Stack()
        self.choices: Stack[Choice] = Stack()
        self.movers: Stack[int] = Stack()
        """For each frame, whose turn it is."""
        self.tried: Stack[int] = Stack()
        """How many of its moves are worked out."""
        self.weights: Stack[float] = Stack()
        """How likely the step to it was."""
        self.twins: Stack[tuple[int, int]] = Stack()
        """Where the depth matters: for each node its ply, and another node of its state, or -1."""
        if self.is_bounded:
            self.nodes = Groups()

    def number(self, problem: Any, state: Any) -> int:
        node, ply = self.nodes.add(problem, state), len(self.frames)
        if self.is_bounded:
            node = self.twin(node, state, ply)
        if node == len(self.marks):
            is_over = bool(problem.is_over(state))
            is_leaf = is_over or (self.is_bounded and ply == self.depth)
            if is_leaf:
                self.has_guessed |= not is_over
                self.values.extend(worths(problem, state, is_over, self.players))
            else:
                for _ in range(self.players):
                    self.values.append(0.0)
            self.deepest = max(self.deepest, ply)
            self.choices.append(Choice(-1, -1))
            self.mark(is_leaf)
        return node

    def twin(self, first: int, state: Any, ply: int) -> int:
        """The node of `state` at `ply`, given its first node."""
        twins, node = self.twins, first
        if first == len(twins):
            twins.append((ply, -1))
        while twins[node][0] != ply:
            if twins[node][1] < 0:
                twins[node] = twins[node][0], len(twins)
                twins.append((ply, -1))
                self.nodes.states.append(state)
            node = twins[node][1]
        return node

    def open(self, problem: Any, state: Any, first: int) -> None:
        if first == len(self.actions):
            raise no_moves(state)
        self.movers.append(mover(problem, state, self.players))
        self.tried.append(0)
        if self.is_weighted and self.movers[-1] == CHANCE:
            total = 0.0
            for place in range(first, len(self.actions)):
                total += likelihood(problem, state, self.actions[place])
            check_total(state, total)

    def price(self, problem: Any, state: Any, action: Any) -> float:
        """What cannot happen is not searched."""
        if self.is_weighted and self.movers[-1] == CHANCE:
            return likelihood(problem, state, action) or CLOSED
        return 1.0

    def go_down(self, price: float) -> None:
        self.weights.append(price)

    def go_up(self) -> float:
        return self.weights.pop()

    def combine(self, node: int, action: Any, price: float, child: int) -> None:
        values, player = self.values, self.movers[-1]
        ours, theirs = node * self.players, child * self.players
        if player == CHANCE:
            for each in range(self.players):
                values[ours + each] += price * values[theirs + each]
        elif (place := self.tried[-1]) == 0 or values[theirs + player] > values[ours + player]:
            self.choices[node] = Choice(place, child)
            for each in range(self.players):
                values[ours + each] = values[theirs + each]
        self.tried[-1] += 1

    def close(self, node: int, steps: int) -> None:
        self.tried.pop()
        if self.movers.pop() == CHANCE and not self.is_weighted:
            for each in range(self.players):
                self.values[node * self.players + each] /= steps

    # What Python asks between steps

    def line(self, run: Run) -> Iterator[Any]:
        """The best moves, as far as the first state that `key` has merged with another."""
        game, state, (place, child) = run.unwatched, run.start, self.choices[0]
        while place >= 0:
            yield (move := list(game.actions(state))[place])
            state = game.result(state, move)
            if overrides(game, "key") and not _are_equal(state, self.nodes.states[child]):
                return
            place, child = self.choices[child]


def _are_equal(state: Any, other: Any) -> bool:
    with tolerating(ValueError):  # The `==` of arrays gives no yes or no.
        return bool(state == other)
    return not differs(state, other)
