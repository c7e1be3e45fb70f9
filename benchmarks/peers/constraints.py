"""Constraint models in python-constraint2 and in OR-Tools CP-SAT."""

# mypy: disable-error-code="import-not-found, import-untyped"

from typing import Any

from benchmarks import models
from benchmarks.stopwatch import Work


def _problem(model: models.Model) -> Any:
    from constraint import AllDifferentConstraint, BacktrackingSolver, Problem

    problem = Problem(BacktrackingSolver())
    for variable, values in model.domains.items():
        problem.addVariable(variable, values)
    for variables, predicate in model.rules:
        problem.addConstraint(predicate, variables)
    for group in model.all_different:
        problem.addConstraint(AllDifferentConstraint(), group)
    return problem


def queens(n: int) -> Work:
    _problem(models.queens(n))
    return lambda: (len(_problem(models.queens(n)).getSolutions()), None)


def sudokus(grids: list[str]) -> Work:
    def solved(model: models.Model) -> list[int]:
        found = _problem(model).getSolution()
        return [found[cell] for cell in model.domains]

    _problem(models.sudoku(grids[0]))
    return lambda: ([solved(models.sudoku(grid)) for grid in grids], None)


def cp_sat(sizes: list[int], cliques: list[list[int]]) -> Work:
    """Whether each node can have a colour below its size, with no two alike in a clique."""
    from ortools.sat.python import cp_model

    def work() -> tuple[bool, int]:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        colours = [model.new_int_var(0, size - 1, str(node)) for node, size in enumerate(sizes)]
        for clique in cliques:
            model.add_all_different([colours[node] for node in clique])
        solver.parameters.num_workers = 1
        return solver.solve(model) != cp_model.INFEASIBLE, solver.num_branches

    return work
