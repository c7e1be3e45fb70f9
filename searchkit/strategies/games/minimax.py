"""Minimax: every move of every position, and so the reference for the cleverer searches."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from searchkit.engines.containers import Stack
from searchkit.engines.kernel import FOUND, PAUSED
from searchkit.problem import Game
from searchkit.run.driver import Run
from searchkit.strategies.games.game_tree import ENDLESS, GameTree
from searchkit.strategies.games.lookahead import Line, Lookahead, is_limited, line_of, search_round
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

    Between equal scores it takes the quickest win and the slowest loss, then the first move.
    It needs the memory of one path.

    Shannon, "Programming a computer for playing chess", 1950.

    Attributes:
        depth: How many moves to look ahead. With None it looks to the end of the game, or under
            a time or node limit as far as it gets.

    Example:
        >>> from problems.tic_tac_toe import TicTacToe
        >>> solve(TicTacToe.parse("XO./.X./..."), Minimax()).move
        (2, 2)
    """

    def _kernel(self, run: Run) -> AbstractContextManager[GameTree]:
        return nullcontext(EveryMove(run))

    def _lines(self, run: Run, kernel: GameTree) -> Iterator[Line]:
        if self.depth is None and is_limited(run):
            yield from self._deepen(run, kernel)
        else:
            search_round(run, kernel, self.depth or ENDLESS)
            yield line_of(run, kernel, self.depth or kernel.deepest)


class Node(NamedTuple):
    """A state on the path: whose turn it is, and where its moves and its line begin."""

    side: int
    first: int
    line: int


class EveryMove(GameTree):
    """The minimax loop. Each of `bests` is from the side of its node's mover."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.nodes: Stack[Node] = Stack()
        self.cursors: Stack[int] = Stack()
        self.bests: Stack[Value] = Stack()
        self.lengths: Stack[int] = Stack()

    def step(self, problem: Game[Any, Any], limit: int) -> int:
        while True:
            ply = len(self.states)
            if len(self.nodes) < ply:
                if self.expanded >= limit:
                    return PAUSED
                self.open(problem)
            if self.cursors[-1] < len(self.moves):
                child = self.play(problem, self.moves[self.cursors[-1]])
                if problem.is_over(child):
                    self.absorb(outcome(problem, child, ply, not self.bounded))
                elif ply >= self.depth:
                    self.doubt |= GUESSED
                    self.absorb(guess(problem, child))
                else:
                    self.states.append(child)
            elif ply > 1:
                value = self.close()
                self.states.pop()
                self.absorb(value)
            else:
                self.length = self.lengths[-1]
                self.score = self.close()[0]
                self.report(0, (self.score, 0), False)
                return FOUND

    def open(self, game: Game[Any, Any]) -> None:
        if not self.nodes:
            self.doubt = 0
            self.lines.clear()
        self.expanded += 1
        state, first = self.states[-1], len(self.moves)
        self.list_moves(game, state)
        if not self.doubt and self.left_out(game, state, len(self.moves) - first):
            self.doubt = NARROWED
        self.nodes.append(Node(side_of(game, state), first, len(self.lines)))
        self.cursors.append(first)
        self.bests.append(LOWEST)
        self.lengths.append(0)

    def absorb(self, value: Value) -> None:
        """Take note of what the move at the cursor is worth to player 0."""
        self.report(len(self.states), value, False)
        node, cursor = self.nodes[-1], self.cursors[-1]
        if signed(value, node.side) > self.bests[-1]:
            self.bests[-1] = signed(value, node.side)
            self.lengths[-1] = self.adopt_line(node.line, self.lengths[-1], self.moves[cursor])
        else:
            del self.lines[node.line + self.lengths[-1] :]
        self.cursors[-1] = cursor + 1

    def close(self) -> Value:
        node = self.nodes.pop()
        del self.moves[node.first :]
        self.cursors.pop()
        self.lengths.pop()
        return signed(self.bests.pop(), node.side)
