"""Alpha-beta that spends its depth, counted in fractions of a move, on the moves that matter."""

import math
from typing import Any, Final

from searchkit.engines import Cache, Stack
from searchkit.problem import Game
from searchkit.run import Run
from searchkit.strategies.games.negamax import FIRST_LOOK, Answer, Negamax, Node, Tally, is_wide
from searchkit.strategies.games.transpositions import Entry
from searchkit.strategies.games.values import GUESSED, LOWEST, Value

_PLY: Final = 8
"""The depth of one move among many."""
_MOST_PLIES: Final = 500
"""How far from the root threats are answered, should they never run out."""
_DEEPER_LOOK: Final = 2
"""At a late move that did well at a reduced depth."""
_LOG: Final = bytes(round(_PLY * math.log(max(number, 1))) for number in range(64))


class Selective(Negamax):
    """Reduces and prunes late moves, and follows threats and forcing moves past the horizon."""

    def __init__(self, run: Run, table: Cache[Entry], fixed: bool) -> None:
        super().__init__(run, table, fixed)
        self.first_of_equals = 0
        self.threats: Stack[bool] = Stack()
        """For each node on the path, whether its mover must answer a threat."""
        self.forcing_until = 0
        """The count of expansions at which the forcing moves in hand are given up."""

    def enter_root(self, game: Game, depth: int) -> None:
        super().enter_root(game, depth * _PLY)

    def list_moves(self, game: Game, state: Any) -> None:
        ply = len(self.nodes) - 1
        del self.threats[ply:]
        self.threats.append(0 < ply < _MOST_PLIES and bool(game.is_threatened(state)))
        if self.nodes[-1].depth == 0 and not self.threats[-1]:
            self.moves.extend(game.forcing(state))
        else:
            super().list_moves(game, state)

    def goes_on(self, node: Node, tally: Tally) -> bool:
        if not super().goes_on(node, tally):
            return False
        if tally.look != FIRST_LOOK:
            return True
        if not tally.doubt & GUESSED:  # Past the horizon, any win will do.
            return not (node.depth == 0 and tally.best[0] > 0 and tally.best > node.alpha)
        if node.depth == 0:
            return self.threats[len(self.nodes) - 1] or self.expanded <= self.forcing_until
        patience = 5 + node.depth * node.depth // (_PLY * _PLY // 2)
        return is_wide(node) or tally.cursor - node.first < patience

    def depth_below(self, node: Node, tally: Tally) -> int:
        """The fewer choices there were, the less a move uses up; the later it comes, the more."""
        choices = 1 if self.threats[len(self.nodes) - 1] else len(self.moves) - node.first
        depth = node.depth - max(1, min(_PLY, _log(choices) // 3))
        if _is_reduced(node, tally):
            depth -= _log(tally.cursor - node.first) * _log(node.depth // _PLY + 1) // _PLY
        return max(0, depth)

    def at_horizon(self, game: Game, state: Any, node: Node, least: float, most: float) -> Answer:
        """A threat must be answered. Else `evaluate` stands, unless a forcing move beats it."""
        ply = len(self.states)
        pursued = ply < _MOST_PLIES
        if pursued and self.nodes[-1].depth > 0:
            self.forcing_until = self.expanded + max(16, 4096 >> min(ply, 12))
        if pursued and game.is_threatened(state):
            return False, LOWEST, 0
        _, value, doubt = super().at_horizon(game, state, node, least, most)
        quiet = not pursued or value >= node.beta or not any(True for _ in game.forcing(state))
        return quiet, value, doubt

    def closer_look(self, node: Node, tally: Tally, value: Value, doubt: int) -> int:
        if _is_reduced(node, tally) and doubt & GUESSED:
            return _DEEPER_LOOK
        return super().closer_look(node, tally, value, doubt)

    def settles(self, node: Node, value: Value, doubt: int) -> bool:
        return value >= node.beta or (node.depth == 0 and value[0] > 0 and not doubt & GUESSED)

    def left_out(self, game: Game, state: Any, first: int) -> bool:
        """Its value is no proof in any case, so it spares itself the question."""
        return False


def _is_reduced(node: Node, tally: Tally) -> bool:
    return tally.look == FIRST_LOOK and tally.cursor - node.first > 1 and node.depth > _PLY


def _log(number: int) -> int:
    return _LOG[min(number, len(_LOG) - 1)]
