"""From a kernel, a problem and a start to the LLVM text of `begin` and `step`.

The text is written again until the shapes of all lists and containers have settled. By then the
user's methods are known to have no side effects, so they can be run for a sample of states, and
the last writing stores values as narrowly as that sample suggests.
"""

import sys
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from importlib import import_module, resources
from typing import NamedTuple

from searchkit.compiler import joins
from searchkit.compiler.bindings import BRIM, KERNEL, PROBLEM, START, Bindings, Roots
from searchkit.compiler.inference import shape_of
from searchkit.compiler.library.numbers import FROM_C
from searchkit.compiler.lower import calls, numbers, outside
from searchkit.compiler.lower.attributes import attribute
from searchkit.compiler.lower.builder import NO_MEMORY, Constants, DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import Facts
from searchkit.compiler.lower.values import Value, integer
from searchkit.compiler.packing import Slack, fitted
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Record, Shape
from searchkit.engines.containers import Holds
from searchkit.engines.native.arrays import Array
from searchkit.engines.native.sampling import Samples, sample

_MOST_WRITINGS = 30
_NO_ADVICE = "define internal void @advise(ptr %items, i64 %bytes) { ret void }\n"

for _registers in (
    "compiler.lower.intrinsics",
    "compiler.library.operators",
    "engines.native.intrinsics",
):
    import_module(f"searchkit.{_registers}")


class Translation(NamedTuple):
    text: str
    bindings: Bindings
    words: list[str]
    """The strings that are compiled in, in the order of their numbers."""
    reasons: list[str]


@cache
def _runtime() -> str:
    here = resources.files("searchkit.compiler")
    shared = here.joinpath("runtime.ll").read_text()
    shared += here.joinpath("linux.ll").read_text() if sys.platform == "linux" else _NO_ADVICE
    return shared + "".join(f"declare double @{name}(double) #0\n" for name in FROM_C)


class Translator:
    def __init__(self, roots: Roots, slack: Slack, earlier: dict[Hashable, Shape]) -> None:
        self.roots = roots
        self.slack = slack
        self.facts = Facts()
        self.bindings = Bindings(roots, earlier)
        self.samples: Samples = {}
        self.layouts: list[tuple[Array, Shape, Shape]] = []

    def translation(self) -> Translation:
        self._settle()
        self.samples = sample(self.roots.problem, self.roots.start, self.facts)
        self.layouts.clear()
        self.facts.carried.clear()
        return self._settle()

    def _settle(self) -> Translation:
        for _ in range(_MOST_WRITINGS):
            self.facts.settled = True
            constants, reasons = Constants(), list[str]()
            mistakes: list[Refusal] = []
            functions = ""
            for name in ("begin", "step"):
                c = Compiler(constants, reasons, self.facts, self.bindings, self._fit)
                functions += self._function(c, name)
                mistakes += c.mistakes
            if self.facts.settled and mistakes:
                raise mistakes[0]
            if self.facts.settled:
                text = _runtime() + constants.text() + functions
                return Translation(text, self.bindings, list(constants.words), reasons)
        raise Refusal("a state or a list nests without bound", "keep a flat tuple instead")

    def _function(self, c: Compiler, name: str) -> str:
        c.prologue += [
            "%top = alloca ptr",
            "%scratch = load ptr, ptr %work",
            "store ptr %scratch, ptr %top",
            f"%brim.at = getelementptr i8, ptr %work, i64 {BRIM}",
            "%brim = load ptr, ptr %brim.at",
        ]
        with suppress(DeadEnd):
            entry = attribute(c, outside.take(c, KERNEL, is_workspace=True), name)
            second = self._start(c) if name == "begin" else integer("%limit")
            outcome = calls.call(c, entry, [outside.take(c, PROBLEM), second], {})
            c.leave("0" if name == "begin" else numbers.index(c, outcome))
        c.block = no_memory = c.new_block()
        c.leave(str(NO_MEMORY))
        pointers = "ptr noalias %work, ptr noalias readonly dereferenceable({}) %given"
        head = f"define i64 @{name}({pointers.format(self.bindings.given_size)}, i64 %limit)"
        return f"{head} nounwind {{\n{c.text(f'br label {no_memory.label}')}\n}}\n"

    def _start(self, c: Compiler) -> Value:
        """The start, in the shape of any state, so that the program serves other starts too."""
        shape = joins.storable(shape_of([self.roots.start]))
        states = self.facts.stored.get(Holds.STATES, shape)
        return outside.given(c, START, joins.join(shape, states) if self.samples else shape)

    def _fit(self, array: Array, shape: Shape) -> Shape:
        for known_array, known_shape, layout in self.layouts:
            if known_array is array and known_shape is shape:
                return layout
        if array.keyed and isinstance(shape, Record):
            used, key, entry = shape.items
            key = fitted(key, self.samples.get(Holds.KEYS, ()), self.slack)
            layout = Record(tuple, (used, key, entry))
        elif array.holds is Holds.WORDS and shape.is_flat:
            layout = shape
        else:
            layout = fitted(shape, self.samples.get(array.holds, ()), self.slack)
        self.layouts.append((array, shape, layout))
        return layout
