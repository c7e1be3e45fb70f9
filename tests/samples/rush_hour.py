"""Rush Hour: slide the cars, a square at a time, until car X reaches the right-hand edge."""

from searchkit import Problem

SIZE = 6


class RushHour(Problem):
    """The state is the board as one string, row after row."""

    def __init__(self, rows):
        self.board = "".join(rows)
        self.cars = sorted(set(self.board) - {"."})

    def initial(self):
        return self.board

    def actions(self, board):
        moves = []
        for car in self.cars:
            first, last = board.index(car), board.rindex(car)
            if last - first < SIZE:  # horizontal
                if first % SIZE > 0 and board[first - 1] == ".":
                    moves.append((car, -1))
                if last % SIZE < SIZE - 1 and board[last + 1] == ".":
                    moves.append((car, 1))
            else:
                if first >= SIZE and board[first - SIZE] == ".":
                    moves.append((car, -SIZE))
                if last + SIZE < len(board) and board[last + SIZE] == ".":
                    moves.append((car, SIZE))
        return moves

    def result(self, board, move):
        car, shift = move
        cells = list(board.replace(car, "."))
        for i, cell in enumerate(board):
            if cell == car:
                cells[i + shift] = car
        return "".join(cells)

    def is_goal(self, board):
        return board.rindex("X") % SIZE == SIZE - 1
