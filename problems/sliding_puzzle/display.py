"""A board as text and as a picture."""

from collections.abc import Sequence

from problems._frame import framed
from problems.sliding_puzzle.boards import Board
from problems.sliding_puzzle.heuristics import Guided
from searchkit import Cell, Phrased


class Display(Guided, Phrased):
    def render(self, board: Board) -> str:
        return framed([str(tile or "") for tile in board.tiles], self.columns)

    def render_path(self, boards: Sequence[Board]) -> str:
        """The boards from start to goal, side by side as far as 80 columns go."""
        frames = [self.render(board).splitlines() for board in boards]
        across = max(1, 80 // (len(frames[0][0]) + 1))
        bands = (
            zip(*frames[at : at + across], strict=True) for at in range(0, len(frames), across)
        )
        return "\n".join(" ".join(line) for band in bands for line in band)

    def label(self, move: int) -> str:
        return {-1: "left", 1: "right", -self.columns: "up", self.columns: "down"}[move]

    def phrase(self, board: Board, move: int) -> str:
        """The tile and its way, which is the opposite of the blank's."""
        arrow = {"left": "→", "right": "←", "up": "↓", "down": "↑"}[self.label(move)]
        return f"slide {board.tile(board.blank + move)} {arrow}"

    def picture(self, board: Board) -> list[list[Cell]]:
        moves = {board.blank + move: move for move in self.actions(board)}
        cells = [
            Cell(str(tile), "tile", moves.get(cell)) if tile else Cell(kind="gap")
            for cell, tile in enumerate(board.tiles)
        ]
        return [cells[at : at + self.columns] for at in range(0, self.size, self.columns)]
