"""Minimax: every move of every position, and so the reference for the cleverer searches."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from searchkit.engines import FOUND, PAUSED, Stack
from searchkit.problem import Game
from searchkit.run import Run
from searchkit.strategies.games.game_tree import ENDLESS, GameTree
from searchkit.strategies.games.lookahead import Lookahead, is_limited, line_of, search_round
from searchkit.strategies.games.solver import Line
from searchkit.strategies.games.values import (
    GUESSED,
    LOWEST,
    NARROWED,
    Value,
    guess,
    outcome,
    side_of,
    signed,
)


@dataclass(frozen=True)
class Minimax(Lookahead):
    """Pick a move by looking at every line of play. `AlphaBeta` gives the same answer sooner.

    Between equal scores it takes the quickest win and the slowest loss, then the first move. It
    needs the memory of one path.

    It needs a `Game`. Where it stops short of the end, it takes the game's `evaluate` for the
    score. The result is `optimal` only if the value is proved.

    Shannon, "Programming a computer for playing chess", 1950.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import Minimax, solve
        >>> solve(TicTacToe.parse("XO./.X./..."), Minimax()).move
        (2, 2)

    Attributes:
        depth: How many moves to look ahead. With None it looks to the end of the game, or under a
            time or node limit as far as it gets.
    """

    def _rounds(self, run: Run) -> Iterator[Line]:
        kernel = run.begin(EveryMove(run))
        if cast(Game, run.problem).is_over(run.start):
            yield self.first_glance(run)
        elif self.depth is None and is_limited(run):
            yield from self._deepen(run, kernel)
        else:
            search_round(run, kernel, self.depth or ENDLESS)
            yield line_of(run, kernel, self.depth or kernel.deepest)


class Node(NamedTuple):
    """A state on the path, and what its moves have come to, from its mover's side."""

    side: int
    first: int
    """Where its moves begin."""
    cursor: int
    best: Value
    line: int
    """Where its best line begins."""
    length: int


class EveryMove(GameTree):
    """The minimax recursion, on a stack of its own so that it can pause."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.nodes: Stack[Node] = Stack()

    def step(self, problem: Game) -> int:
        while True:
            ply = len(self.states)
            if len(self.nodes) < ply:
                if self.expanded >= self.limit:
                    return PAUSED
                self.expand(problem)
            node = self.nodes[-1]
            if node.cursor < len(self.moves):
                child = self.play(problem, self.moves[node.cursor])
                if problem.is_over(child):
                    value = outcome(problem, child, ply, not self.bounded)
                elif ply >= self.depth:
                    value = guess(problem, child)
                    self.doubt |= GUESSED
                else:
                    self.states.append(child)
                    continue
            else:
                value = signed(self.nodes.pop().best, node.side)
                del self.moves[node.first :]
                if not self.nodes:
                    self.score, self.length = value[0], node.length
                    self.follow_line(problem)
                    return FOUND
                self.states.pop()
            self.absorb(value)

    def expand(self, game: Game) -> None:
        if not self.nodes:
            self.doubt = 0
            self.lines.clear()
        self.expanded += 1
        state, first = self.states[-1], len(self.moves)
        self.list_moves(game, state)
        if not self.doubt and self.left_out(game, state, first):
            self.doubt = NARROWED
        self.nodes.append(Node(side_of(game, state), first, first, LOWEST, len(self.lines), 0))

    def absorb(self, value: Value) -> None:
        """Take note of what the move at the cursor is worth to player 0."""
        side, first, cursor, best, line, length = self.nodes[-1]
        if signed(value, side) > best:
            best, length = signed(value, side), self.adopt_line(line, length, self.moves[cursor])
        else:
            del self.lines[line + length :]
        self.nodes[-1] = Node(side, first, cursor + 1, best, line, length)
