"""Kalah. The board runs: player 0's pits, their store, player 1's pits, their store."""

from searchkit import Game

Position = tuple[tuple[int, ...], int]


class Kalah(Game):
    """The score is player 0's lead in seeds. A capture needs seeds in the opposite pit."""

    def __init__(self, pits: int = 6, seeds: int = 4) -> None:
        if pits < 1 or seeds < 1:
            raise ValueError("pits and seeds must be positive")
        self.seeds = seeds
        self.sides = (range(pits), range(pits + 1, 2 * pits + 1))
        self.stores = (pits, 2 * pits + 1)
        self.pits = pits

    def initial(self) -> Position:
        return tuple([self.seeds] * self.pits + [0]) * 2, 0

    def player(self, state: Position) -> int:
        return state[1]

    def actions(self, state: Position) -> list[int]:
        board, turn = state
        return [pit for pit in self.sides[turn] if board[pit]]

    def result(self, state: Position, pit: int) -> Position:
        board, turn = list(state[0]), state[1]
        hand, board[pit] = board[pit], 0
        while hand:
            pit = (pit + 1) % len(board)
            if pit != self.stores[1 - turn]:
                board[pit] += 1
                hand -= 1
        if pit == self.stores[turn]:
            return tuple(board), turn
        opposite = 2 * self.pits - pit
        if pit in self.sides[turn] and board[pit] == 1 and board[opposite]:
            board[self.stores[turn]] += board[opposite] + 1
            board[pit] = board[opposite] = 0
        return tuple(board), 1 - turn

    def is_over(self, state: Position) -> bool:
        return any(all(state[0][pit] == 0 for pit in side) for side in self.sides)

    def score(self, state: Position) -> int:
        board, _ = state
        return sum(board[: self.pits + 1]) - sum(board[self.pits + 1 :])

    def evaluate(self, state: Position) -> int:
        board, _ = state
        return board[self.stores[0]] - board[self.stores[1]]
