"""The driver, which keeps a search within its limits. Here is what a strategy needs of it."""

from searchkit.run.budget import Stop
from searchkit.run.driver import Run
from searchkit.run.options import require_number, require_whole
from searchkit.run.request import Request, Verb
from searchkit.run.solver import Solver

__all__ = ["Request", "Run", "Solver", "Stop", "Verb", "require_number", "require_whole"]
