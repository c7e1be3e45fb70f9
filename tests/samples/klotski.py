"""Klotski: slide the pieces, one square a move, until the big one is at the bottom middle."""

from searchkit import Problem

ROWS = 5
COLUMNS = 4


class Piece:
    """A rectangle on the board. Pieces of the same shape are interchangeable."""

    def __init__(self, top, left, height, width):
        self.top = top
        self.left = left
        self.height = height
        self.width = width

    def as_tuple(self):
        return (self.top, self.left, self.height, self.width)

    def __eq__(self, other):
        return isinstance(other, Piece) and self.as_tuple() == other.as_tuple()

    def __hash__(self):
        return hash(self.as_tuple())

    def cells(self):
        return {
            (self.top + i, self.left + j) for i in range(self.height) for j in range(self.width)
        }

    def shifted(self, down, right):
        return Piece(self.top + down, self.left + right, self.height, self.width)

    def is_on_board(self):
        return 0 <= self.top <= ROWS - self.height and 0 <= self.left <= COLUMNS - self.width


class Klotski(Problem):
    """Built from the (top, left, height, width) of each piece."""

    def __init__(self, rectangles):
        super().__init__()
        self._pieces = [Piece(*rectangle) for rectangle in rectangles]

    def initial(self):
        return frozenset(self._pieces)

    def actions(self, state):
        occupied = set()
        for piece in state:
            occupied.update(piece.cells())
        moves = []
        for piece in sorted(state, key=Piece.as_tuple):
            others = occupied - piece.cells()
            for down, right in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
                moved = piece.shifted(down, right)
                if moved.is_on_board() and others.isdisjoint(moved.cells()):
                    moves.append((piece, moved))
        return moves

    def result(self, state, action):
        before, after = action
        return (state - {before}) | {after}

    def is_goal(self, state):
        return Piece(3, 1, 2, 2) in state


GUARDS = [(0, 0, 2, 1), (0, 3, 2, 1), (2, 0, 2, 1), (2, 3, 2, 1)]
SOLDIERS = [(3, 1, 1, 1), (3, 2, 1, 1), (4, 0, 1, 1), (4, 3, 1, 1)]
CLASSIC = [(0, 1, 2, 2), (2, 1, 1, 2), *GUARDS, *SOLDIERS]
# The classic layout, about two thirds of the way through a shortest solution.
ENDGAME = [
    (0, 0, 2, 1),
    (0, 1, 2, 1),
    (0, 2, 1, 1),
    (0, 3, 1, 1),
    (1, 2, 2, 2),
    (3, 0, 2, 1),
    (3, 1, 2, 1),
    (3, 2, 1, 2),
    (4, 2, 1, 1),
    (4, 3, 1, 1),
]
