"""Othello on a small board, kept as a string. The score is Black's lead in discs."""

from itertools import product

from searchkit import Game

PASS = None


class Othello(Game):
    DIRECTIONS = tuple(d for d in product((-1, 0, 1), repeat=2) if d != (0, 0))

    def __init__(self, *rows):
        self.size = len(rows)
        self.board = "".join(rows)

    @staticmethod
    def other(colour):
        return "W" if colour == "B" else "B"

    def ray(self, square, dy, dx):
        y, x = divmod(square, self.size)
        while 0 <= y + dy < self.size and 0 <= x + dx < self.size:
            y, x = y + dy, x + dx
            yield y * self.size + x

    def flips(self, board, square, colour):
        flipped = []
        for direction in self.DIRECTIONS:
            run = []
            for i in self.ray(square, *direction):
                if board[i] == self.other(colour):
                    run.append(i)
                    continue
                if board[i] == colour:
                    flipped.extend(run)
                break
        return flipped

    def legal(self, board, colour):
        return [i for i, disc in enumerate(board) if disc == "." and self.flips(board, i, colour)]

    def initial(self):
        return self.board, "B"

    def player(self, state):
        return "BW".index(state[1])

    def actions(self, state):
        return self.legal(*state) or [PASS]

    def result(self, state, square):
        board, colour = state
        if square is not PASS:
            changed = {square, *self.flips(board, square, colour)}
            board = "".join(colour if i in changed else disc for i, disc in enumerate(board))
        return board, self.other(colour)

    def is_over(self, state):
        return not any(self.legal(state[0], colour) for colour in "BW")

    def score(self, state):
        return state[0].count("B") - state[0].count("W")
