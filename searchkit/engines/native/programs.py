"""Compiled programs, and the shelf from which a later search in this process takes them."""

import threading
from collections.abc import Hashable
from functools import cached_property

from searchkit.engines.native import jit
from searchkit.engines.native.bindings import Roots
from searchkit.engines.native.mirror import Cells
from searchkit.engines.native.packing import Slack
from searchkit.engines.native.refusal import Refusal
from searchkit.engines.native.shapes import Shape
from searchkit.engines.native.translate import translate

_MOST_SHELVES = 128
_MOST_PROGRAMS = 32

_shelves: dict[tuple[type, type], list["Program"]] = {}
_writing = threading.RLock()


class Program:
    """One kernel for one class of problem. It holds no reference to any search."""

    def __init__(self, roots: Roots, slack: Slack, earlier: dict[Hashable, Shape]) -> None:
        translation = translate(roots, slack, earlier)
        bindings = translation.bindings
        self.slack = slack
        self.text = translation.text
        self.words = translation.words
        self.reasons = translation.reasons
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


def shelf(roots: Roots) -> list[Program]:
    """The programs for this kernel and class, newest first."""
    return _shelves.get((type(roots.problem), type(roots.kernel)), [])


def write(roots: Roots, slack: Slack) -> Program:
    """A new program for `roots`. Raises `Refusal`."""
    with _writing:
        older = shelf(roots)
        earlier: dict[Hashable, Shape] = {
            slot.source.key: slot.shape for old in older[::-1] for slot in old.inputs
        }
        try:
            program = Program(roots, slack, earlier)
        except RecursionError:
            raise Refusal("the calls nest too deeply", "use fewer layers of helpers") from None
        if len(_shelves) >= _MOST_SHELVES:
            del _shelves[next(iter(_shelves))]
        _shelves[type(roots.problem), type(roots.kernel)] = [program, *older][:_MOST_PROGRAMS]
        return program
