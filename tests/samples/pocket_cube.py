"""The 2x2x2 cube in quarter turns, with the down-back-left corner held still."""

from searchkit import Problem

# Corners: URF UFL ULB UBR DFR DLF DBL DRB. A cube is (permutation, twists).
SOLVED = (tuple(range(8)), (0,) * 8)


def compose(a, b):
    (ap, at), (bp, bt) = a, b
    return (
        tuple(ap[i] for i in bp),
        tuple((at[i] + t) % 3 for i, t in zip(bp, bt, strict=True)),
    )


TURNS = {
    "U": ((3, 0, 1, 2, 4, 5, 6, 7), (0, 0, 0, 0, 0, 0, 0, 0)),
    "R": ((4, 1, 2, 0, 7, 5, 6, 3), (2, 0, 0, 1, 1, 0, 0, 2)),
    "F": ((1, 5, 2, 3, 0, 4, 6, 7), (1, 2, 0, 0, 2, 1, 0, 0)),
}
TURNS |= {face + "'": compose(t, compose(t, t)) for face, t in TURNS.items()}


class PocketCube(Problem):
    def __init__(self, scramble):
        self.scramble = scramble.split()

    def initial(self):
        cube = SOLVED
        for turn in self.scramble:
            cube = self.result(cube, turn)
        return cube

    def actions(self, cube):
        return TURNS.keys()

    def result(self, cube, turn):
        return compose(cube, TURNS[turn])

    def is_goal(self, cube):
        return cube == SOLVED

    def heuristic(self, cube):
        # A turn moves four corners.
        wrong = sum(p != i or t != 0 for i, (p, t) in enumerate(zip(*cube, strict=True)))
        return (wrong + 3) // 4
