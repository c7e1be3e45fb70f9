"""From a kernel, a problem and a start to the LLVM text of `begin` and `step`.

First the shapes of all lists and containers settle. By then the user's methods are known to have no
side effects, so they can be run for a sample of states, and values are stored as narrowly as that
sample suggests. Only the functions that this changes are written again.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from searchkit.compiler import backend
from searchkit.compiler.bindings import BRIM, Bindings
from searchkit.compiler.cache.sources import KERNEL, PROBLEM, Roots, Source
from searchkit.compiler.effects.cached import mark_of
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.library.numbers import FROM_C
from searchkit.compiler.library.sets import BY_ORDER
from searchkit.compiler.lower import calls, numbers, outside, outsourcing
from searchkit.compiler.lower.attributes import attribute
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.unit import Routine, Summary
from searchkit.compiler.refusal import NO_MEMORY, Fault, Lesson, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import SEE_ALL, has_doubles
from searchkit.compiler.types.packing import Slack
from searchkit.compiler.types.set_order import IN_ORDER
from searchkit.compiler.types.shapes import Shape
from searchkit.engines.containers import Holds
from searchkit.engines.native.layouts import KernelUnit
from searchkit.engines.native.programs import Note, Translation
from searchkit.engines.native.sampling import Samples, restoring, sample
from searchkit.engines.native.scouting import Scout, start_of
from searchkit.problem import Problem
from searchkit.signals import pass_on_signal

_IF_HOT = "if it is called for most states, look its answers up in a table made in __init__"
_NO_ADVICE = "define internal void @advise(ptr %items, i64 %bytes) { ret void }\n"

for _registers in (
    "compiler.lower.intrinsics",
    "compiler.lower.copies",
    "compiler.library.operators",
    "engines.native.intrinsics",
):
    import_module(f"searchkit.{_registers}")


class Translator:
    """It can translate again with more slack, for which little but the kernel is written anew.

    If the problem `is_shared` with other threads, no sample is taken that would fill its caches.
    """

    def __init__(
        self,
        roots: Roots,
        earlier: dict[Source, Shape],
        lessons: Sequence[Lesson],
        is_shared: bool = False,
    ) -> None:
        self._is_shared = is_shared
        self.bindings = Bindings(roots, earlier)
        self._unit = KernelUnit(self.bindings, lessons)
        if IN_ORDER:
            self._unit.reasons.lessons[BY_ORDER] = IN_ORDER
        self._begin, self._step = _Entry(self._unit, "begin"), _Entry(self._unit, "step")
        self._samples: Samples = {}

    def translation(self, slack: Slack, pause: Callable[[], None]) -> Translation:
        """Raises `Refusal`."""
        unit, bindings = self._unit, self.bindings
        unit.pause = pause
        try:
            _with_room(self._settle, slack)
        except RecursionError:
            raise Refusal("the calls nest too deeply", "use fewer layers of generators") from None
        except Refusal as refusal:
            usual = SEE_ALL if unit.has_glanced else outsourcing.lesson_for(refusal)
            refusal.lesson, refusal.within = refusal.lesson or usual, ()
            raise
        except MemoryError:
            raise
        except Exception as error:
            pass_on_signal(error)
            raise Fault(f"the compiler failed with {error!r}") from error
        return Translation(
            text=_runtime(bool(unit.call_outs)) + unit.link([self._begin, self._step]),
            guards=list(bindings.guards.values()),
            inputs=list(bindings.inputs.values()),
            given_size=bindings.given_size,
            cells=dict(bindings.cells),
            arrays=unit.arrays(),
            work_size=bindings.work_size,
            words=list(unit.constants.words),
            reasons=unit.reasons,
            slack=slack,
            tables=[
                table._replace(keys=keys.root.item.value, values=values.root.item.value)
                for table, (keys, values, _) in unit.tables.values()
            ],
            call_outs=self._call_outs(),
            rounds_arrays=unit.rounds_arrays.value,
            sees_default_keys=unit.sees_default_keys.value,
            frames_a_call=unit.frames_a_call,
        )

    def refusals(self) -> list[Refusal]:
        """All that are in the kernel's `begin`. One with a lesson would be a call-out."""
        unit = self._unit
        unit.goes_on, unit.sets_have_order = True, bool(IN_ORDER)
        try:
            unit.settle([self._begin])
        except Refusal as refusal:
            return [refusal]
        found = [one for used in unit.in_use([self._begin]) for one in used.mistakes if one.what]
        for one in found:
            one.lesson = outsourcing.lesson_for(one)
        for note in self._call_outs():
            found.append(Refusal(*note))
            found[-1].lesson = note, True
        return found

    def _call_outs(self) -> list[Note]:
        notes = []
        for place, name in self._unit.call_outs:
            if why := self._unit.outsourced.get(name):
                notes.append((f"{why[0]}, so all of {name} runs in Python", *why[1:]))
            else:
                notes.append((f"{name} has no compiled version", _IF_HOT, place))
        return notes

    def _settle(self, slack: Slack) -> None:
        unit, (_, kernel, start) = self._unit, self.bindings.roots
        if not self._samples:
            starts = [start, *kernel.others]
            unit.refit({Holds.STATES: starts, Holds.KEYS: starts}, slack)  # Often a good guess.
            self._samples = self._sample(starts, self._vouchers())
        unit.refit(self._samples, slack)
        self._begin.refresh()  # What it stores is what `step` first finds.
        unit.settle([self._step, self._begin])
        if unit.deep_copies.value:
            self._rule_out_doubles()

    def _vouchers(self) -> list[Routine]:
        """Functions that have been typed, and with them all that a sample calls."""
        unit = self._unit
        if isinstance(self.bindings.roots.problem, Problem):
            try:
                unit.settle([scout := Scout(unit, "scout")])
                return [scout]
            except Refusal as refusal:  # It may be of a method that this kernel never calls.
                if refusal.lesson:
                    raise
                unit.called.clear()
        self._begin.refresh()
        unit.settle([self._step])
        return [self._begin, self._step]

    def _sample(self, starts: list[object], vouchers: list[Routine]) -> Samples:
        unit, bindings = self._unit, self.bindings
        sources = [table.source for table, _ in unit.tables.values() if table.source]
        growing = [
            (slot.source, part is slot.shape)
            for slot in bindings.inputs.values()
            for part in slot.shape.walk()
            if getattr(part, "kind", None) is HeldDefaultDict
        ]
        sources += [source for source, is_outermost in growing if is_outermost]
        marks = [mark_of(bindings.fetch(one)) for one in (*sources, *bindings.called_caches)]
        can_restore = all(mark.is_exact and not self._is_shared for mark in marks)
        can_restore &= all(is_outermost for _, is_outermost in growing)
        is_safe = can_restore and not any(one.has_unseen_code for one in unit.in_use(vouchers))
        with restoring(marks if is_safe else [], unit.pause) as pause:
            return sample(bindings.roots.problem, starts, unit.called if is_safe else set(), pause)

    def _rule_out_doubles(self) -> None:
        """`deepcopy` would keep two names for one list, of which the inputs have two copies."""
        bindings = self.bindings
        sources = [slot.source for slot in bindings.inputs.values() if joins.can_change(slot.shape)]
        sources += [
            source for source, one in bindings.taken.items() if type(one) in (list, dict, tuple)
        ]
        for source in sources:
            if has_doubles(bindings.fetch(source)):
                what = (
                    f"{source.name} has one list or object in two places, which deepcopy would keep"
                )
                raise Refusal(what, "make each row anew")
            bindings.guard(f"not has_doubles({source.text})")


def _with_room(work: Callable[[Slack], None], slack: Slack) -> None:
    """CPython maps and unmaps memory whenever its stack crosses the end of a block. This frame is
    so large that its block has room for all of the compiler's, which saves a tenth of the time."""
    work(slack)


_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**17 + 64)


@cache
def _runtime(calls_out: bool) -> str:
    here = Path(backend.__file__).parent
    shared = (here / "runtime.ll").read_text()
    shared += (here / "linux.ll").read_text() if sys.platform == "linux" else _NO_ADVICE
    shared += (here / "python.ll").read_text() if calls_out else ""
    return shared + "".join(f"declare double @{name}(double) #0\n" for name in FROM_C)


class _Entry(Routine):
    """The kernel's `begin` or `step`, with all of the kernel and its containers inlined."""

    linkage = ""

    def write(self) -> tuple[str, Summary]:
        c = Compiler(self.unit, self)
        self.parameters = f"ptr noalias %work, {self.unit.given}"
        c.prologue += [
            "%top = alloca ptr",
            "%scratch = load ptr, ptr %work",
            "store ptr %scratch, ptr %top",
            f"%brim.at = getelementptr i8, ptr %work, i64 {BRIM}",
            "%brim = load ptr, ptr %brim.at",
        ]
        with suppress(DeadEnd):
            entry = attribute(c, outside.take(c, KERNEL, is_workspace=True), self.name)
            start = [start_of(c)] if self.name == "begin" else []
            outcome = calls.call(c, entry, [outside.take(c, PROBLEM), *start], {})
            c.leave("0" if start else numbers.index(c, outcome))
        c.block = no_memory = c.new_block()
        c.leave(str(NO_MEMORY))
        self.mistakes = c.mistakes
        return c.text({NO_MEMORY: no_memory}), Summary(mistakes=tuple(c.mistakes))
