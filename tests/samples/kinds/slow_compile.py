"""A table of functions that call each other on a nested tuple: compiling outlasts the search."""

from searchkit import BreadthFirst, Problem


def twist(face):
    def turn(cube):
        spun = tuple(zip(*cube[face][::-1]))
        a, b, c, d, e, f = cube[face:] + cube[:face]
        return (
            spun,
            (c[0], b[1], b[2]),
            (d[0], c[1], c[2]),
            (e[0], d[1], d[2]),
            (b[0], e[1], e[2]),
            f,
        )

    return turn, lambda cube: turn(turn(turn(cube)))


TURNS = [turn for face in range(6) for turn in twist(face)]
HOME = tuple(((n,) * 3,) * 3 for n in range(6))
GOAL = TURNS[7](TURNS[2](TURNS[4](TURNS[9](TURNS[2](HOME)))))


class Cube(Problem):
    def initial(self):
        return HOME

    def actions(self, cube):
        return range(len(TURNS))

    def result(self, cube, n):
        return TURNS[n](cube)

    def is_goal(self, cube):
        return cube == GOAL


def problem():
    return Cube()


def strategy():
    return BreadthFirst()
