"""Between two solutions the user may change anything, and compiled code works on copies."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from searchkit.compiler.effects.snapshot import Snapshot
from searchkit.compiler.types.joins import can_change
from searchkit.engines.native.programs import Program
from searchkit.errors import ProblemError

_OF_THE_SEARCH = re.compile(r"(?<![.'\w])(kernel|start)\b|^id\(c\d+\)$|^__import__|^serial_of")
"""Finds the guards and the inputs that are none of the user's data."""


class Unchanged:
    """A watch on all that `programs` have read of `problem` and of the code around it."""

    def __init__(self, programs: Sequence[Program], problem: Any) -> None:
        self.programs = list(programs)
        self.has_memos = any(program.translation.fills_memos for program in programs)
        self._problem = problem
        self._guards, self._looks, self._data = [], [], []
        for program in programs:
            translation, function = program.translation, program.objects.function
            guards = [one for one in translation.guards if not _OF_THE_SEARCH.search(one)]
            slots = [
                one for one in translation.inputs if not _OF_THE_SEARCH.search(one.source.text)
            ]
            values = "".join(f"{one.source.text.removeprefix('id')}, " for one in slots)
            data = "".join(f"{one.source.text}, " for one in slots if can_change(one.shape))
            self._guards.append(function(" and ".join(guards) or "True"))
            self._looks.append(partial(function(f"({values})"), problem, None, None))
            self._data.append(partial(function(f"({data})"), problem, None, None))
        self._first = self._snapshot = self._taken()
        """Compiled code may point to what the first one holds."""

    def retake(self) -> None:
        """After the search itself has added to a memo dict."""
        self._snapshot = self._taken()

    def require(self) -> None:
        try:
            holds = True
            for guard in self._guards:
                holds = holds and guard(self._problem, None, None)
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
        return Snapshot(self._looks, [value for data in self._data for value in data()])
