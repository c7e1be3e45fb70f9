"""The driver, which keeps a search within its limits. Here is what a strategy needs of it."""

from searchkit.run.driver import Run, Stop, Verb
from searchkit.run.options import require_number, require_whole
from searchkit.run.solver import Solver

__all__ = ["Run", "Solver", "Stop", "Verb", "require_number", "require_whole"]
