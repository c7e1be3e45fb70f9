"""Compiled programs, kept for later searches in this process."""

import threading
from collections.abc import Hashable
from functools import cached_property

from searchkit.compiler import jit
from searchkit.compiler.bindings import Roots
from searchkit.compiler.packing import Slack
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Shape
from searchkit.engines.native.mirror import Cells
from searchkit.engines.native.translate import Translator

_MOST_CLASSES = 128
_MOST_PROGRAMS = 32

_programs: dict[tuple[type, type], list["Program"]] = {}
_writing = threading.RLock()


class Program:
    """One kernel for one class of problem. It holds no reference to any search."""

    def __init__(self, roots: Roots, slack: Slack, earlier: dict[Hashable, Shape]) -> None:
        self.slack = slack
        translator = Translator(roots, slack, earlier)
        self.text, bindings, self.words, self.reasons = translator.translation()
        self.guards = list(bindings.guards.values())
        self.inputs = list(bindings.inputs.values())
        self.given_size = bindings.given_size
        self.work_size = bindings.work_size
        self.arrays = list(bindings.arrays.values())
        self.cells = Cells.of(bindings)
        self.seconds_to_convert = 0.0
        """How long its inputs took last time."""

    def serves(self, roots: Roots) -> bool:
        try:
            return all(guard(roots) for guard in self.guards)
        except Exception:  # What a guard looks at is gone, so it has changed.
            return False

    @cached_property
    def code(self) -> jit.Code:
        return jit.load(self.text)


def written_for(roots: Roots) -> list[Program]:
    """The programs for this kernel and class, newest first."""
    return _programs.get((type(roots.problem), type(roots.kernel)), [])


def write(roots: Roots, slack: Slack) -> Program:
    """A new program for `roots`. Raises `Refusal`."""
    with _writing:
        older = written_for(roots)
        earlier: dict[Hashable, Shape] = {
            slot.source.key: slot.shape for old in older[::-1] for slot in old.inputs
        }
        try:
            program = Program(roots, slack, earlier)
        except RecursionError:
            raise Refusal("the calls nest too deeply", "use fewer layers of helpers") from None
        if len(_programs) >= _MOST_CLASSES:
            del _programs[next(iter(_programs))]
        _programs[type(roots.problem), type(roots.kernel)] = [program, *older][:_MOST_PROGRAMS]
        return program
