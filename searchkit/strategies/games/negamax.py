"""The alpha-beta loop: fail-soft principal-variation search over a transposition table.

It is this recursion on a stack of its own, so that it can pause:

    def search(state, depth, alpha, beta):
        if the horizon, the game's bounds or the table settle it: return that    # visit
        for move in moves, the likeliest first:                                  # expand
            value = -search(child, depth - 1, a null window)                     # try_move
            if best < value < beta: search it again, with the whole window       # absorb
            best = max(best, value)
            if best >= beta: break                                               # goes_on
        put best in the table, and return it                                     # close
"""

import math
from typing import Any, Final, NamedTuple

from searchkit.engines import FOUND, PAUSED, Cache, Stack
from searchkit.problem import Game
from searchkit.run import Run
from searchkit.strategies.games.game_tree import ENDLESS
from searchkit.strategies.games.move_order import OrderedTree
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

FIRST_LOOK: Final = 0
FULL_LOOK: Final = 1
"""At a move that did well in a null window, which only tells whether it is better."""

Answer = tuple[bool, Value, int]
"""Whether a state's value is known without a search, the value so far, and its doubts."""


class Node(NamedTuple):
    """The arguments of one call. Values, here and in its `Tally`, are from its mover's side."""

    side: int
    depth: int
    alpha: Value
    beta: Value
    first: int
    """Where its moves begin."""


class Tally(NamedTuple):
    """The variables of one call: what its moves have come to so far."""

    best: Value
    choice: int
    """The position of the best move; until there is one, that of an earlier search."""
    length: int
    """The length of the best line."""
    doubt: int
    cursor: int
    look: int


class Negamax(OrderedTree):
    """One round searches the root between `low` and `high`, which are from its mover's side."""

    def __init__(self, run: Run, table: Cache[Entry], fixed: bool) -> None:
        super().__init__(run)
        self.table = table
        self.fixed = fixed
        """Whether to use nothing that `Minimax` would not see at the same depth."""
        self.first_of_equals = 1 if self.bounded and not fixed else ENDLESS
        """For how many plies the first of equal moves is sought, wherever it is in the order."""
        self.aim(LOWEST, HIGHEST)
        self.nodes: Stack[Node] = Stack()
        self.tallies: Stack[Tally] = Stack()
        self.unexpanded = False
        """Whether the moves of the last node are still to be listed."""
        self.kept = 0
        """How much of `lines` belongs to the nodes on the path."""

    def aim(self, low: Value, high: Value) -> None:
        """Set the window of the next round. Python does so between steps."""
        self.low, self.low_tie = low
        self.high, self.high_tie = high

    def step(self, problem: Game) -> int:
        if not self.nodes:
            self.enter_root(problem, self.depth)
        while True:
            if self.unexpanded:
                if self.expanded >= self.limit:
                    return PAUSED
                self.expand(problem)
            node, tally = self.nodes[-1], self.tallies[-1]
            if self.goes_on(node, tally):
                known, value, doubt = self.try_move(problem, node, tally)
                if not known:
                    continue
            else:
                value, doubt = self.close(problem)
                if not self.nodes:
                    self.score, self.doubt = value[0], doubt
                    self.follow_line(problem)
                    return FOUND
                self.states.pop()
            self.absorb(self.nodes[-1], self.tallies[-1], signed(value, self.nodes[-1].side), doubt)

    def enter_root(self, game: Game, depth: int) -> None:
        state, alpha, beta = self.states[0], (self.low, self.low_tie), (self.high, self.high_tie)
        self.lines.clear()
        self.kept = 0
        hint = self.table.get(game.key(state), MISSING).choice
        self.enter(Node(side_of(game, state), depth, alpha, beta, 0), LOWEST, hint, 0)

    def enter(self, node: Node, best: Value, hint: int, doubt: int) -> None:
        self.nodes.append(node)
        self.tallies.append(Tally(best, hint, 0, doubt, node.first, FIRST_LOOK))
        self.unexpanded = True

    def expand(self, game: Game) -> None:
        self.expanded += 1
        self.unexpanded = False
        self.list_moves(game, self.states[-1])
        self.arrange(game, self.nodes[-1].first, self.tallies[-1].choice)

    def goes_on(self, node: Node, tally: Tally) -> bool:
        """Whether a move is left, and there is no cut-off."""
        return tally.cursor < len(self.moves) and not tally.best >= node.beta

    def try_move(self, game: Game, node: Node, tally: Tally) -> Answer:
        """Play the move at the cursor. The value is from player 0's side."""
        if tally.look == FIRST_LOOK:
            self.pick(tally.cursor)
        alpha = self.to_beat(node, tally)
        beta = node.beta if has_full_window(node, tally) else above(alpha)
        child = self.play(game, self.moves[node.first + self.order[tally.cursor]])
        ply = len(self.states)
        if game.is_over(child):
            known, value, doubt = True, outcome(game, child, ply, not self.bounded), 0
        else:
            side = side_of(game, child)
            if side != node.side:
                alpha, beta = signed(beta, -1), signed(alpha, -1)
            call = Node(side, self.depth_below(node, tally), alpha, beta, len(self.moves))
            known, value, doubt = self.visit(game, child, call)
            value = signed(value, side)
        return known, value, doubt

    def depth_below(self, node: Node, tally: Tally) -> int:
        return node.depth - 1

    def to_beat(self, node: Node, tally: Tally) -> Value:
        """The value that the move at the cursor must exceed to become the best."""
        if tally.best <= node.alpha:
            return node.alpha
        is_earlier = self.order[tally.cursor] < tally.choice
        wins_ties = is_earlier and len(self.nodes) <= self.first_of_equals
        return below(tally.best) if wins_ties else tally.best

    def visit(self, game: Game, state: Any, node: Node) -> Answer:
        """Give the value of `state` if that needs no search, and otherwise put it on the path."""
        least, most = -math.inf, math.inf
        if self.bounded and not self.fixed:
            least, most = game.value_bounds(state)
            if node.side < 0:
                least, most = -most, -least
            if (most, 0) <= node.alpha or (least == most and node.depth == 0):
                return True, (most, 0), 0
            if (least, 0) >= node.beta:
                return True, (least, 0), 0
        best, doubt = LOWEST, 0
        if node.depth == 0:
            known, best, doubt = self.at_horizon(game, state, node, least, most)
            if known:
                return True, best, doubt
        entry = self.table.get(game.key(state), MISSING)
        if self.is_deep_enough(entry, node.depth):
            value = sooner((entry.score, entry.tie), -len(self.states))
            fails_high = entry.flags & AT_LEAST and value >= node.beta
            if fails_high or (entry.flags & AT_MOST and value <= node.alpha):
                return True, value, entry.flags & (GUESSED | NARROWED)
        self.states.append(state)
        self.enter(node, best, entry.choice, doubt)
        return False, best, doubt

    def at_horizon(self, game: Game, state: Any, node: Node, least: float, most: float) -> Answer:
        return True, (max(least, min(most, signed(guess(game, state), node.side)[0])), 0), GUESSED

    def is_deep_enough(self, entry: Entry, depth: int) -> bool:
        if entry.flags & GUESSED:
            return entry.depth == depth if self.fixed else entry.depth >= depth
        return entry.depth <= depth or not self.fixed

    def absorb(self, node: Node, tally: Tally, value: Value, doubt: int) -> None:
        """Take note of what the move at the cursor is worth, or have it searched again."""
        best, choice, length, doubts, cursor, _ = tally
        if not value > self.to_beat(node, tally):
            del self.lines[self.kept :]
            best = max(best, value)
        elif (look := self.closer_look(node, tally, value, doubt)) != FIRST_LOOK:
            self.tallies[-1] = Tally(best, choice, length, doubts, cursor, look)
            return
        else:
            best, choice = value, self.order[cursor]
            move = self.moves[node.first + choice]
            if is_wide(node) or len(self.nodes) == 1:
                length = self.adopt_line(self.kept - length, length, move)
                self.kept = len(self.lines)
            if len(self.nodes) == 1:
                self.score, self.length = signed(value, node.side)[0], length
            if value >= node.beta:
                self.note_killer(move)
            if self.settles(node, value, doubt):
                doubts = 0
        self.tallies[-1] = Tally(best, choice, length, doubts | doubt, cursor + 1, FIRST_LOOK)

    def closer_look(self, node: Node, tally: Tally, value: Value, doubt: int) -> int:
        """How to look again at a move that seems the best; `FIRST_LOOK` to go on to the next."""
        return FIRST_LOOK if has_full_window(node, tally) or value >= node.beta else FULL_LOOK

    def settles(self, node: Node, value: Value, doubt: int) -> bool:
        """Whether a move of this value makes the doubts about the other moves moot."""
        return value >= node.beta

    def close(self, game: Game) -> tuple[Value, int]:
        """Leave the last node. Return its value to player 0, and the doubts."""
        node, (best, choice, length, doubt, cursor, _) = self.nodes.pop(), self.tallies.pop()
        state, ply, cut = self.states[-1], len(self.nodes), cursor < len(self.moves)
        if not doubt and best < node.beta and self.left_out(game, state, node.first):
            doubt = NARROWED
        flags = doubt | (AT_LEAST if best > node.alpha else 0)
        if best < node.beta and (doubt or not cut):
            flags |= AT_MOST
        score, tie = sooner(best, ply)
        self.table.put(game.key(state), Entry(score, tie, node.depth, flags, choice))
        self.drop_moves(node.first)
        self.kept -= length
        return signed(best, node.side), doubt


def has_full_window(node: Node, tally: Tally) -> bool:
    return tally.look == FULL_LOOK or tally.cursor == node.first


def is_wide(node: Node) -> bool:
    """Whether the node may lie on the best line: its window has room for a value."""
    return node.beta > above(node.alpha)
