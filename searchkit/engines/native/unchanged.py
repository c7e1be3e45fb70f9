"""Between two solutions the user may change anything, and compiled code works on copies."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from searchkit.compiler.effects.snapshot import Snapshot
from searchkit.engines.native.programs import Program
from searchkit.errors import ProblemError


class Unchanged:
    """A watch on all that `programs` have read of `problem` and of the code around it."""

    def __init__(self, programs: Sequence[Program], problem: Any) -> None:
        self.programs = list(programs)
        self.has_memos = any(program.translation.fills_memos for program in programs)
        self._problem = problem
        self._reads = [program.users_data for program in programs]
        self._first = self._snapshot = self._taken()
        """Compiled code may point to what the first one holds."""

    def retake(self) -> None:
        """After the search itself has added to a memo dict."""
        self._snapshot = self._taken()

    def require(self) -> None:
        try:
            holds = True
            for read in self._reads:
                holds = holds and read.holds(self._problem, None, None)
            if holds and not self._snapshot.has_changed():
                return
            holds = holds and not self._snapshot.has_other_values()
        except (AttributeError, LookupError, TypeError):
            holds = False
        if not holds:
            raise ProblemError(
                f"data that {type(self._problem).__name__}'s methods read was changed between two "
                'solutions, which compiled code cannot follow: pass engine="python"'
            )
        self.retake()

    def _taken(self) -> Snapshot:
        roots = self._problem, None, None
        looks = [partial(read.values, *roots) for read in self._reads]
        return Snapshot(looks, [one for read in self._reads for one in read.changeable(*roots)])
