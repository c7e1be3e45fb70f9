"""Rules on two variables lose their pruning above 447 values: counting takes ten times as long at 460 as at 440."""

from searchkit import Backtracking, ConstraintProblem


class Plots(ConstraintProblem):
    def __init__(self, width):
        self.width = width

    def domains(self):
        return {name: range(self.width) for name in ("total", "n", "m", "area", "side", "fence")}

    def constraints(self):
        yield ["area", "side"], lambda area, side: area == side * side + 200
        yield ["area", "fence"], lambda area, fence: area == 11 * fence + 5 and fence < 35
        yield ["n", "m"], lambda n, m: 5 * n + m == 150
        yield ["n", "m", "total"], lambda n, m, total: total == n + m


def problem():
    return Plots(460)


def strategy():
    return Backtracking()
