"""The alpha-beta loop: fail-soft principal-variation search over a transposition table."""

import math
from typing import Any, Final, NamedTuple

from searchkit.engines.containers import Cache, Stack
from searchkit.engines.kernel import FOUND, PAUSED
from searchkit.problem import Game
from searchkit.run.driver import Run
from searchkit.strategies.games.game_tree import ENDLESS
from searchkit.strategies.games.move_order import OrderedTree
from searchkit.strategies.games.selective import (
    MOST_PLIES,
    PLY,
    allowance,
    patience,
    price,
    reduction,
)
from searchkit.strategies.games.transpositions import AT_LEAST, AT_MOST, MISSING, Entry
from searchkit.strategies.games.values import (
    GUESSED,
    HIGHEST,
    LOWEST,
    NARROWED,
    Value,
    above,
    below,
    guess,
    outcome,
    side_of,
    signed,
    sooner,
)

# How closely a move is looked at. One that beats the best so far goes on to the next stage.
_NEW: Final = 0
_REDUCED: Final = 1
_SCOUTED: Final = 2
"""With a null window, which only tells whether it is better."""
_FULL: Final = 3


class Node(NamedTuple):
    """A state on the path. Its values, here and in its `Tally`, are from its mover's side."""

    side: int
    depth: int
    alpha: Value
    beta: Value
    first: int
    """Where its moves begin."""
    threatened: bool
    """If so a move costs next to no depth. If not, past the depth `evaluate` may stand for it."""


class Tally(NamedTuple):
    """What the moves of a node have come to so far."""

    best: Value
    choice: int
    """The position of the best move; until there is one, that of an earlier search."""
    length: int
    """The length of the best line."""


class Negamax(OrderedTree):
    """One round searches the root between `low` and `high`, which are from its mover's side."""

    selective: Final[bool]

    def __init__(self, run: Run, table: Cache[Entry], *, selective: bool, fixed: bool) -> None:
        super().__init__(run)
        self.selective = selective
        self.fixed = fixed
        """Whether to use nothing that `Minimax` would not see at the same depth."""
        self.first_of_equals = 0 if selective else 1 if self.bounded and not fixed else ENDLESS
        """For how many plies the first of equal moves is sought, wherever it is in the order."""
        self.low, self.low_tie = LOWEST
        self.high, self.high_tie = HIGHEST
        self.table = table
        self.nodes: Stack[Node] = Stack()
        self.tallies: Stack[Tally] = Stack()
        self.doubts: Stack[int] = Stack()
        self.cursors: Stack[int] = Stack()
        self.stages: Stack[int] = Stack()
        self.kept = 0
        """How much of `lines` belongs to the nodes on the path."""
        self.curfew = 0
        """The count of expansions at which the forcing moves in hand are given up."""

    def step(self, problem: Game[Any, Any], limit: int) -> int:
        if not self.nodes:
            self.enter_root(problem)
        while True:
            if len(self.cursors) < len(self.nodes):
                if self.expanded >= limit:
                    return PAUSED
                self.open(problem)
            if self.goes_on():
                known, value, doubt = self.try_move(problem)
                if not known:
                    continue
            else:
                value, doubt = self.close(problem)
                if not self.nodes:
                    self.score, self.doubt = value[0], doubt
                    return FOUND
                self.states.pop()
            self.absorb(signed(value, self.nodes[-1].side), doubt)

    def enter_root(self, game: Game[Any, Any]) -> None:
        state = self.states[0]
        depth = self.depth * PLY if self.selective else self.depth
        alpha, beta = (self.low, self.low_tie), (self.high, self.high_tie)
        self.lines.clear()
        self.kept = 0
        self.nodes.append(Node(side_of(game, state), depth, alpha, beta, 0, False))
        self.tallies.append(Tally(LOWEST, self.table.get(game.key(state), MISSING).choice, 0))

    def open(self, game: Game[Any, Any]) -> None:
        self.expanded += 1
        node = self.nodes[-1]
        optional = self.selective and node.depth == 0 and not node.threatened
        if optional:
            self.moves.extend(game.forcing(self.states[-1]))
        else:
            self.list_moves(game, self.states[-1])
        self.arrange(game, node.first, self.tallies[-1].choice)
        self.doubts.append(GUESSED if optional else 0)
        self.cursors.append(node.first)
        self.stages.append(_NEW)

    def goes_on(self) -> bool:
        """Whether the last node has a move left that is worth a look."""
        node, best, cursor = self.nodes[-1], self.tallies[-1].best, self.cursors[-1]
        if cursor >= len(self.moves) or best >= node.beta:
            return False
        if not self.selective or self.stages[-1] != _NEW:
            return True
        if not self.doubts[-1] & GUESSED:
            return not (node.depth == 0 and best[0] > 0 and best > node.alpha)  # Any win will do.
        if node.depth == 0:
            return node.threatened or self.expanded <= self.curfew
        return is_wide(node) or cursor - node.first < patience(node.depth)

    def try_move(self, game: Game[Any, Any]) -> tuple[bool, Value, int]:
        """Play the move at the cursor. Return what `visit` does."""
        node, cursor, stage = self.nodes[-1], self.cursors[-1], self.stages[-1]
        tried = cursor - node.first
        if stage == _NEW:
            self.pick(cursor)
            late = self.selective and tried > 1 and node.depth > PLY
            stage = _REDUCED if late else _SCOUTED if tried else _FULL
            self.stages[-1] = stage
        depth = node.depth - 1
        if self.selective:
            depth = node.depth - price(1 if node.threatened else len(self.moves) - node.first)
            depth = max(0, depth - reduction(node.depth, tried) if stage == _REDUCED else depth)
        alpha = self.to_beat()
        beta = node.beta if stage == _FULL else above(alpha)
        child = self.play(game, self.moves[node.first + self.order[cursor]])
        ply = len(self.states)
        if game.is_over(child):
            known, value, doubt = True, outcome(game, child, ply, not self.bounded), 0
        else:
            side = side_of(game, child)
            if side != node.side:
                alpha, beta = signed(beta, -1), signed(alpha, -1)
            known, value, doubt = self.visit(game, child, side, depth, alpha, beta)
            value = signed(value, side)
        if known:
            self.report(ply, value, False)
        return known, value, doubt

    def to_beat(self) -> Value:
        """The value that the move at the cursor must exceed to become the best."""
        alpha, tally = self.nodes[-1].alpha, self.tallies[-1]
        if tally.best <= alpha:
            return alpha
        earlier = self.order[self.cursors[-1]] < tally.choice
        return (
            below(tally.best) if earlier and len(self.nodes) <= self.first_of_equals else tally.best
        )

    def visit(
        self, game: Game[Any, Any], state: Any, side: int, depth: int, alpha: Value, beta: Value
    ) -> tuple[bool, Value, int]:
        """True, the value and its doubts, if `state` needs no search; else put it on the path."""
        ply = len(self.states)
        least, most = -math.inf, math.inf
        if self.bounded and not self.fixed:
            least, most = game.value_bounds(state)
            if side < 0:
                least, most = -most, -least
            if (most, 0) <= alpha or (least == most and depth == 0):
                return True, (most, 0), 0
            if (least, 0) >= beta:
                return True, (least, 0), 0
        pursued = self.selective and ply < MOST_PLIES
        best, threatened = LOWEST, pursued and bool(game.is_threatened(state))
        if depth == 0:
            if pursued and self.nodes[-1].depth > 0:
                self.curfew = self.expanded + allowance(ply)
            if not threatened:
                best = max(least, min(most, signed(guess(game, state), side)[0])), 0
                if not pursued or best >= beta or not any(True for _ in game.forcing(state)):
                    return True, best, GUESSED
        entry = self.table.get(game.key(state), MISSING)
        if self.is_deep_enough(entry, depth):
            value = sooner((entry.score, entry.tie), -ply)
            if (entry.flags & AT_LEAST and value >= beta) or (
                entry.flags & AT_MOST and value <= alpha
            ):
                return True, value, entry.flags & (GUESSED | NARROWED)
        self.states.append(state)
        self.nodes.append(Node(side, depth, alpha, beta, len(self.moves), threatened))
        self.tallies.append(Tally(best, entry.choice, 0))
        return False, best, 0

    def is_deep_enough(self, entry: Entry, depth: int) -> bool:
        if entry.flags & GUESSED:
            return entry.depth == depth if self.fixed else entry.depth >= depth
        return entry.depth <= depth or not self.fixed

    def absorb(self, value: Value, doubt: int) -> None:
        """Take note of what the move at the cursor is worth, or have it looked at more closely."""
        node, tally, stage = self.nodes[-1], self.tallies[-1], self.stages[-1]
        better = value > self.to_beat()
        if better and stage == _REDUCED and doubt & GUESSED:
            self.stages[-1] = _SCOUTED
            return
        if better and stage != _FULL and value < node.beta:
            self.stages[-1] = _FULL
            return
        position = self.order[self.cursors[-1]]
        if better:
            move, length = self.moves[node.first + position], tally.length
            if is_wide(node) or len(self.nodes) == 1:
                length = self.adopt_line(self.kept - tally.length, tally.length, move)
                self.kept = len(self.lines)
            if len(self.nodes) == 1:
                self.score, self.length = signed(value, node.side)[0], length
            if value >= node.beta:
                self.note_killer(move)
                self.doubts[-1] = 0
            elif self.selective and node.depth == 0 and value[0] > 0 and not doubt & GUESSED:
                self.doubts[-1] = 0
            self.tallies[-1] = Tally(value, position, length)
        else:
            del self.lines[self.kept :]
            if value > tally.best:
                self.tallies[-1] = Tally(value, tally.choice, tally.length)
        self.doubts[-1] |= doubt
        self.cursors[-1] += 1
        self.stages[-1] = _NEW

    def close(self, game: Game[Any, Any]) -> tuple[Value, int]:
        """Leave the last node. Return its value to player 0, and the doubts."""
        node, (best, choice, length) = self.nodes.pop(), self.tallies.pop()
        state, ply, doubt = self.states[-1], len(self.nodes), self.doubts.pop()
        cut = self.cursors.pop() < len(self.moves)
        self.stages.pop()
        if not self.selective and not doubt and best < node.beta:
            doubt = NARROWED if self.left_out(game, state, len(self.moves) - node.first) else 0
        flags = doubt | (AT_LEAST if best > node.alpha else 0)
        if best < node.beta and (doubt or not cut):
            flags |= AT_MOST
        score, tie = sooner(best, ply)
        self.table.put(game.key(state), Entry(score, tie, node.depth, flags, choice))
        self.drop_moves(node.first)
        self.kept -= length
        self.report(ply, signed(best, node.side), cut)
        return signed(best, node.side), doubt

    # What Python asks between steps

    def aim(self, low: Value, high: Value) -> None:
        """Set the window of the next round."""
        self.low, self.low_tie = low
        self.high, self.high_tie = high


def is_wide(node: Node) -> bool:
    """Whether the node may lie on the best line: its window has room for a value."""
    return node.beta > above(node.alpha)
