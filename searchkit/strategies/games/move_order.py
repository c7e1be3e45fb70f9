"""The order in which alpha-beta tries moves. The sooner it meets the best, the more it cuts."""

import math
from typing import Any, Final

from searchkit.engines import Holds, Stack
from searchkit.families import overrides
from searchkit.problem import Game
from searchkit.run import Run
from searchkit.strategies.games.game_tree import GameTree


class OrderedTree(GameTree):
    """Adds `order`, which lies beside `moves` and holds their positions in the order to try them.

    First comes the best move of an earlier search. The rest go by the game's `priority`; without
    that, the killer (the last move to cause a cut-off at the same ply) goes ahead of the others.
    """

    ranked: Final[bool]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.ranked = overrides(run.problem, "priority")
        self.order: Stack[int] = Stack()
        self.ranks: Stack[float] = Stack(Holds.RANKS)
        self.killers: Stack[Any] = Stack(Holds.ACTIONS)

    def arrange(self, game: Game, first: int, hint: int) -> None:
        """Order the moves from `first` on, with the one at the position `hint` ahead."""
        state, ply, count = self.states[-1], len(self.states) - 1, len(self.moves) - first
        for position in range(count):
            self.order.append(position)
            if self.ranked:
                move = self.moves[first + position]
                self.ranks.append(math.inf if position == hint else game.priority(state, move))
        if self.ranked or count == 0:
            return
        if len(self.killers) == ply:
            self.killers.append(self.moves[first])
        for position in range(count):
            if self.moves[first + position] == self.killers[ply]:
                self.bring_forward(first, first + position)
                break
        for index in range(first, first + count):
            if self.order[index] == hint:
                self.bring_forward(first, index)
                break

    def pick(self, cursor: int) -> None:
        """Settle which move stands at `cursor`. Sorting them all would be wasted on a cut-off."""
        if self.ranked:
            best, highest = cursor, self.ranks[cursor]
            for index in range(cursor + 1, len(self.ranks)):
                if self.ranks[index] > highest:
                    best, highest = index, self.ranks[index]
            self.bring_forward(cursor, best)

    def bring_forward(self, front: int, index: int) -> None:
        position = self.order[index]
        for place in range(index, front, -1):
            self.order[place] = self.order[place - 1]
            if self.ranked:
                self.ranks[place] = self.ranks[place - 1]
        self.order[front] = position

    def note_killer(self, move: Any) -> None:
        if not self.ranked:
            self.killers[len(self.states) - 1] = move

    def drop_moves(self, first: int) -> None:
        del self.moves[first:]
        del self.order[first:]
        if self.ranked:
            del self.ranks[first:]
