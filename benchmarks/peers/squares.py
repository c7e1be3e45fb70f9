"""Magic squares in OR-Tools CP-SAT."""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from ortools.sat.python import cp_model

from benchmarks.stopwatch import Work


class Counter(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


def cp_sat(order: int) -> Work:
    def work() -> tuple[int, int]:
        model, span = cp_model.CpModel(), range(order)
        rows = [[model.new_int_var(1, order**2, f"{r},{c}") for c in span] for r in span]
        model.add_all_different([cell for row in rows for cell in row])
        diagonals = [[rows[at][at] for at in span], [rows[at][-1 - at] for at in span]]
        for line in (*rows, *zip(*rows, strict=True), *diagonals):
            model.add(sum(line) == order * (order**2 + 1) // 2)
        solver, counter = cp_model.CpSolver(), Counter()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        assert solver.solve(model, counter) == cp_model.OPTIMAL
        return counter.found, solver.num_branches

    return work
