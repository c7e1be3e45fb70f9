"""From a kernel, a problem and a start to the LLVM text of `begin` and `step`.

First the shapes of all lists and containers settle. By then the user's methods are known to have no
side effects, so they can be run for a sample of states, and values are stored as narrowly as that
sample suggests. Only the functions that this changes are written again.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from searchkit.compiler import backend
from searchkit.compiler.bindings import BRIM, Bindings
from searchkit.compiler.cache.sources import KERNEL, PROBLEM, START, Objects, Roots, Source
from searchkit.compiler.library.numbers import FROM_C
from searchkit.compiler.lower import calls, numbers, outside
from searchkit.compiler.lower.attributes import attribute
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.unit import Routine, Summary
from searchkit.compiler.lower.values import Value
from searchkit.compiler.refusal import NO_MEMORY, Fault, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.packing import Slack
from searchkit.compiler.types.shapes import NEVER, Shape
from searchkit.engines.containers import Holds
from searchkit.engines.native.layouts import KernelUnit
from searchkit.engines.native.programs import Translation
from searchkit.engines.native.sampling import sample

_NO_ADVICE = "define internal void @advise(ptr %items, i64 %bytes) { ret void }\n"

for _registers in (
    "compiler.lower.intrinsics",
    "compiler.library.operators",
    "engines.native.intrinsics",
):
    import_module(f"searchkit.{_registers}")


def translate(
    roots: Roots, slack: Slack, earlier: dict[Source, Shape], pause: Callable[[], None]
) -> tuple[Objects, Translation]:
    """Raises `Refusal`."""
    bindings = Bindings(roots, earlier)
    unit = KernelUnit(bindings, pause, slack)
    begin, step = _Entry(unit, "begin"), _Entry(unit, "step")
    try:
        begin.refresh()  # What it stores is what `step` first finds.
        unit.settle([step])
        unit.refit(sample(roots.problem, roots.start, unit.called, pause))
        unit.settle([step, begin])
    except RecursionError:
        raise Refusal("the calls nest too deeply", "use fewer layers of generators") from None
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        raise Fault(f"the compiler failed with {error!r}") from error
    return bindings.objects, Translation(
        text=_runtime() + unit.link([begin, step]),
        guards=list(bindings.guards.values()),
        inputs=list(bindings.inputs.values()),
        given_size=bindings.given_size,
        cells=bindings.cells,
        arrays=unit.arrays(),
        work_size=bindings.work_size,
        words=list(unit.constants.words),
        reasons=unit.reasons,
        slack=slack,
    )


@cache
def _runtime() -> str:
    here = Path(backend.__file__).parent
    shared = (here / "runtime.ll").read_text()
    shared += (here / "linux.ll").read_text() if sys.platform == "linux" else _NO_ADVICE
    return shared + "".join(f"declare double @{name}(double) #0\n" for name in FROM_C)


class _Entry(Routine):
    """The kernel's `begin` or `step`, with all of the kernel and its containers inlined."""

    linkage = ""

    def write(self) -> tuple[str, Summary]:
        c = Compiler(self.unit, self)
        c.path = self.unit.paths.setdefault((0, self), len(self.unit.paths) + 1)
        self.parameters = f"ptr noalias %work, {self.unit.given}"
        c.prologue += [
            "%top = alloca ptr",
            "%scratch = load ptr, ptr %work",
            "store ptr %scratch, ptr %top",
            f"%brim.at = getelementptr i8, ptr %work, i64 {BRIM}",
            "%brim = load ptr, ptr %brim.at",
            "store i64 0, ptr %brim",
        ]
        with suppress(DeadEnd):
            entry = attribute(c, outside.take(c, KERNEL, is_workspace=True), self.name)
            start = [_start(c)] if self.name == "begin" else []
            outcome = calls.call(c, entry, [outside.take(c, PROBLEM), *start], {})
            c.leave("0" if start else numbers.index(c, outcome))
        c.block = no_memory = c.new_block()
        c.leave(str(NO_MEMORY))
        return c.text({NO_MEMORY: no_memory}), Summary(mistakes=tuple(c.mistakes))


def _start(c: Compiler) -> Value:
    """The start, in the shape of any state, so that the program serves other starts too."""
    shape, states = joins.storable(shape_of([c.bindings.roots.start])), c.unit.stored(Holds.STATES)
    if states.value != NEVER:
        shape = joins.join(shape, states.read())
    return outside.given(c, START, shape)
