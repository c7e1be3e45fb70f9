"""The 15-puzzle. Tile 0 is the blank, and an action says which way the blank moves."""

from searchkit import Problem

GOAL = tuple(range(16))
OFFSETS = {"up": -4, "down": 4, "left": -1, "right": 1}


class Fifteen(Problem):
    def __init__(self, tiles):
        self.tiles = tuple(tiles)

    def initial(self):
        return self.tiles

    def actions(self, state):
        row, col = divmod(state.index(0), 4)
        moves = []
        if row > 0:
            moves.append("up")
        if row < 3:
            moves.append("down")
        if col > 0:
            moves.append("left")
        if col < 3:
            moves.append("right")
        return moves

    def result(self, state, action):
        blank = state.index(0)
        other = blank + OFFSETS[action]
        tiles = list(state)
        tiles[blank], tiles[other] = tiles[other], tiles[blank]
        return tuple(tiles)

    def is_goal(self, state):
        return state == GOAL

    def heuristic(self, state):
        return sum(
            abs(i // 4 - tile // 4) + abs(i % 4 - tile % 4)
            for i, tile in enumerate(state)
            if tile != 0
        )
