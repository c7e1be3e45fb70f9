"""Tic-tac-toe. X is player 0 and moves first."""

from searchkit import Game

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
LINES = ROWS + COLUMNS + DIAGONALS


def winner(board):
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return board[a]
    return None


class TicTacToe(Game):
    def __init__(self, board="........."):
        self.board = board

    def initial(self):
        return self.board

    def player(self, board):
        return 0 if board.count("X") == board.count("O") else 1

    def actions(self, board):
        return [i for i, mark in enumerate(board) if mark == "."]

    def result(self, board, square):
        return board[:square] + "XO"[self.player(board)] + board[square + 1 :]

    def is_over(self, board):
        return winner(board) is not None or "." not in board

    def score(self, board):
        return {"X": 1, "O": -1, None: 0}[winner(board)]
