"""What the kernels of `Minimax` and `AlphaBeta` share: a path, its moves, and the best lines."""

from typing import Any, Final

from searchkit.engines import Holds, Kernel, Stack
from searchkit.errors import ProblemError, brief, no_moves, no_result
from searchkit.families import overrides
from searchkit.problem import Game
from searchkit.run import Run

ENDLESS: Final = 2**30
"""A depth that no game reaches."""

_LOOP_CHECK: Final = 4096


class GameTree(Kernel):
    """Searches from the start once for each round, and returns `FOUND` at the end of one.

    `states` is the path, and the moves of its states lie end to end in `moves`. Their best lines
    so far lie end to end in `lines`, each backwards.
    """

    narrows: Final[bool]
    bounded: Final[bool]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.narrows = overrides(run.problem, "candidates")
        self.bounded = overrides(run.problem, "value_bounds")
        self.depth = 0
        """How far this round looks."""
        self.deepest = 0
        self.score: float = 0.0
        """What the root's best line so far is worth to player 0."""
        self.length = 0
        """How long that line is."""
        self.doubt = 0
        self.states: Stack[Any] = Stack(Holds.STATES)
        self.moves: Stack[Any] = Stack(Holds.ACTIONS)
        self.lines: Stack[Any] = Stack(Holds.ACTIONS)
        self.passed: Stack[Any] = Stack(Holds.STATES)
        """The states along the root's best line, at the end of a round."""

    def begin(self, problem: Game, start: Any) -> None:
        self.states.append(start)

    def list_moves(self, game: Game, state: Any) -> None:
        add_moves(self.moves, game, state, self.narrows)

    def left_out(self, game: Game, state: Any, first: int) -> bool:
        """Whether the moves from `first` on are fewer than the legal ones."""
        return self.narrows and sum(1 for _ in game.actions(state)) > len(self.moves) - first

    def play(self, game: Game, move: Any) -> Any:
        """The state that `move` leads to from the end of the path."""
        child = game.result(self.states[-1], move)
        if child is None:
            raise no_result(self.states[-1], move)
        self.generated += 1
        if len(self.states) > self.deepest:
            self.deepest = len(self.states)
            if self.depth == ENDLESS and self.deepest % _LOOP_CHECK == 0:
                self.refuse_loop(game, child)
        return child

    def refuse_loop(self, game: Game, state: Any) -> None:
        for ply in range(len(self.states)):
            if game.key(self.states[ply]) == game.key(state):
                raise ProblemError(
                    f"the game can return to {brief(state)} for ever, so it has no end to search "
                    "to: give the strategy a depth, or solve() a time_limit"
                )

    def adopt_line(self, start: int, length: int, move: Any) -> int:
        """Replace the line at `start` by `move` and the line that follows it. Return the length."""
        lines = self.lines
        if length:
            for index in range(start + length, len(lines)):
                lines[index - length] = lines[index]
            del lines[len(lines) - length :]
        lines.append(move)
        return len(lines) - start

    def follow_line(self, game: Game) -> None:
        """Fill `passed`. In Python that would take a good part of a short search's time."""
        self.passed.clear()
        self.passed.append(self.states[0])
        for place in range(self.length - 1, -1, -1):
            self.passed.append(game.result(self.passed[-1], self.lines[place]))

    # What Python asks between steps

    def line(self) -> list[Any]:
        return list(self.lines.copy())[: self.length][::-1]


def add_moves(moves: list[Any], game: Any, state: Any, narrows: bool) -> None:
    """Append the candidates in an unfinished game, or if there are none, every legal move."""
    first = len(moves)
    if narrows:
        moves.extend(game.candidates(state))
    if len(moves) == first:
        moves.extend(game.actions(state))
    if len(moves) == first:
        raise no_moves(state)
