"""From a kernel, a problem and a start to the LLVM text of `begin` and `step`.

First the shapes of all lists and containers settle. By then the user's methods are known to have no
side effects, so they can be run for a sample of states, and values are stored as narrowly as that
sample suggests. Only the functions that this changes are written again.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from searchkit.compiler import backend
from searchkit.compiler.assumptions import FILLS_PROPERTIES, IN_ORDER, SEE_ALL, Assumptions
from searchkit.compiler.bindings import SCRATCH_END, Bindings
from searchkit.compiler.cache.sources import KERNEL, PROBLEM, Roots, Source
from searchkit.compiler.effects.cached import mark_of
from searchkit.compiler.effects.tallies import Log, Tally
from searchkit.compiler.library.collections import HeldDefaultDict
from searchkit.compiler.library.numbers import FROM_C
from searchkit.compiler.lower.calls import python_helpers, trial_moves
from searchkit.compiler.lower.calls.dispatch import FunctionCompiler
from searchkit.compiler.lower.data import numbers, outside
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.unit import Routine, Summary
from searchkit.compiler.lower.model import attributes
from searchkit.compiler.lower.syntax import tallies
from searchkit.compiler.refusal import NO_MEMORY, Fault, Lesson, Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import has_shared_parts
from searchkit.compiler.types.shapes import UNSTORED, Shape
from searchkit.engines.containers import Holds
from searchkit.engines.native.layouts import KernelUnit
from searchkit.engines.native.probes import ShapeProbe, start_of
from searchkit.engines.native.programs import Translation
from searchkit.engines.native.sampling import Samples, restoring, sample
from searchkit.problem import Problem
from searchkit.signals import pass_on_signal
from searchkit.support.states import Copier

_APART = "make each row anew; keep each piece in one place, and its number in the others"
_NO_ADVICE = "define internal void @advise(ptr %items, i64 %bytes) { ret void }\n"


class Translator:
    """It can translate again with roomier layouts, for which little but the kernel is rewritten.

    If the problem `is_shared` with other threads, no sample is taken that would fill its caches.
    """

    def __init__(
        self,
        roots: Roots,
        earlier: dict[Source, Shape],
        assumptions: Assumptions,
        is_shared: bool = False,
    ) -> None:
        self._is_shared = is_shared
        self.bindings = Bindings(roots, earlier, Problem)
        self._unit = KernelUnit(self.bindings, assumptions)
        self._unit.may_drop_links = not roots.kernel.shows_states
        self._begin, self._step = _Entry(self._unit, "begin"), _Entry(self._unit, "step")
        self._samples: Samples = {}

    def translation(self, assumptions: Assumptions, pause: Callable[[], None]) -> Translation:
        """Only the layouts of `assumptions` may differ from before. Raises `Refusal`."""
        unit, bindings = self._unit, self.bindings
        unit.assumptions, unit.pause = assumptions, pause
        try:
            self._settle()
        except RecursionError:
            raise Refusal("the calls nest too deeply", "use fewer layers of generators") from None
        except Refusal as refusal:
            refusal.lesson, refusal.within = refusal.lesson or self._lesson_for(refusal), ()
            raise
        except MemoryError:
            raise
        except Exception as error:
            pass_on_signal(error)
            raise Fault(f"the compiler failed with {error!r}") from error
        entries = [self._begin, self._step]
        call_outs = unit.call_out_notes(entries)
        return Translation(
            text=_runtime(bool(call_outs)) + unit.link(entries),
            guards=list(bindings.guards.values()),
            inputs=list(bindings.inputs.values()),
            given_size=bindings.given_size,
            cells=dict(bindings.cells),
            arrays=unit.arrays(),
            work_size=bindings.work_size,
            words=list(unit.constants.words),
            reasons=unit.reasons,
            assumptions=unit.assumptions,
            tables=[
                table._replace(keys=keys.root.item.value, values=values.root.item.value)
                for table, (keys, values, _) in unit.tables.values()
            ],
            lazy_fields=unit.lazy_names(),
            tallies=list(unit.tallies),
            unlinked=frozenset(one for one in Holds if UNSTORED in unit.stored(one).value.walk()),
            call_outs=call_outs,
            asks_types=unit.asks_types,
            sees_default_keys=unit.sees_default_keys.value,
            frames_a_call=unit.frames_a_call,
        )

    def _lesson_for(self, refusal: Refusal) -> Lesson | None:
        if self._unit.has_seen_only_part or self._unit.guessing:
            return SEE_ALL
        return python_helpers.lesson_for(refusal) or trial_moves.lesson_for(refusal)

    def refusals(self) -> list[Refusal]:
        """All that are in the kernel's `begin`. One with a lesson would be a call-out."""
        unit = self._unit
        unit.collects_refusals = True
        for lesson in IN_ORDER, FILLS_PROPERTIES:
            unit.assumptions = unit.assumptions.taught(lesson) or unit.assumptions
        try:
            unit.settle([self._begin])
            tallies.require_unread(unit)
        except Refusal as refusal:
            return [refusal]
        found = [one for used in unit.in_use([self._begin]) for one in used.mistakes if one.what]
        for one in found:
            one.lesson = python_helpers.lesson_for(one)
        notes = unit.call_out_notes([self._begin])
        return found + [Refusal(*note, lesson=(note, True)) for note in notes]

    def _settle(self) -> None:
        unit, (_, kernel, start) = self._unit, self.bindings.roots
        if not self._samples:
            starts = [start, *kernel.others]
            unit.refit({Holds.STATES: starts, Holds.KEYS: starts})  # Often a good guess.
            self._samples = self._sample(starts, self._type_sampled_methods())
        unit.refit(self._samples)
        self._begin.refresh()  # What it stores is what `step` first finds.
        unit.settle([self._step, self._begin])
        tallies.require_unread(unit)
        if unit.deep_copies.value:
            self._refuse_shared_parts()

    def _type_sampled_methods(self) -> list[Routine]:
        """Show that the methods which a sample calls are harmless. Gives their callers."""
        unit = self._unit
        if isinstance(self.bindings.roots.problem, Problem):
            try:
                unit.settle([probe := ShapeProbe(unit, "probe")])
                return [probe]
            except Refusal as refusal:  # It may be of a method that this kernel never calls.
                if refusal.lesson:
                    raise
                unit.called.clear()
        self._begin.refresh()
        unit.settle([self._step])
        return [self._begin, self._step]

    def _sample(self, starts: list[object], callers: list[Routine]) -> Samples:
        unit, bindings = self._unit, self.bindings
        tables = (table for table, _ in unit.tables.values() if not table.log)
        sources = [table.source for table in tables if table.source]
        growing = [
            (slot.source, part is slot.shape)
            for slot in bindings.inputs.values()
            for part in slot.shape.walk()
            if getattr(part, "kind", None) is HeldDefaultDict
        ]
        sources += [source for source, is_outermost in growing if is_outermost]
        marks: list[Any] = [
            mark_of(bindings.fetch(one)) for one in (*sources, *bindings.called_caches)
        ]
        marks += [Tally(bindings.fetch(owner), name) for owner, name in unit.tallies]
        marks += [Log(bindings.fetch(owner), name) for owner, name in unit.logs]
        can_restore = all(mark.is_exact and not self._is_shared for mark in marks)
        can_restore &= all(is_outermost for _, is_outermost in growing)
        unseen = (one.has_unseen_code for one in unit.in_use(callers))
        is_safe = can_restore and not (unit.has_seen_only_part or any(unseen))
        if unit.assumptions.trial_moves:  # It is not yet known that they put the state back.
            starts = Copier(identities=True)(starts)
        with restoring(marks if is_safe else [], unit.pause) as pause:
            return sample(bindings.roots.problem, starts, unit.called if is_safe else set(), pause)

    def _refuse_shared_parts(self) -> None:
        """`deepcopy` would keep two names for one list, of which the inputs have two copies."""
        bindings = self.bindings
        sources = [slot.source for slot in bindings.inputs.values() if joins.can_change(slot.shape)]
        sources += [
            source for source, one in bindings.taken.items() if type(one) in (list, dict, tuple)
        ]
        if self._unit.assumptions.trial_moves:
            sources = [
                Source(f"[{', '.join(one.text for one in sources)}]", "the start or the problem")
            ]
        for source in sources:
            if has_shared_parts(bindings.fetch(source)):
                what = "has one list or object in two places, which deepcopy would keep"
                raise Refusal(f"{source.name} {what}", _APART)
            bindings.guard(f"not has_shared_parts({source.text})")


@cache
def _runtime(calls_out: bool) -> str:
    here = Path(backend.__file__).parent
    shared = (here / "runtime.ll").read_text()
    shared += (here / "linux.ll").read_text() if sys.platform == "linux" else _NO_ADVICE
    shared += (here / "python.ll").read_text() if calls_out else ""
    return shared + "".join(f"declare double @{name}(double) #0\n" for name in FROM_C)


class _Entry(Routine):
    """The kernel's `begin` or `step`, with the kernel and most of its containers inlined."""

    linkage = ""
    copies_cells = True

    def write(self) -> tuple[str, Summary]:
        c = FunctionCompiler(self.unit, self)
        self.parameters = f"ptr noalias %work, {self.unit.given}"
        c.prologue += [
            "%top = alloca ptr",
            "%scratch = load ptr, ptr %work",
            "store ptr %scratch, ptr %top",
            f"%scratch.end.at = getelementptr i8, ptr %work, i64 {SCRATCH_END}",
            "%scratch.end = load ptr, ptr %scratch.end.at",
        ]
        with suppress(DeadEnd):
            entry = attributes.attribute(c, outside.take(c, KERNEL, is_workspace=True), self.name)
            start = [start_of(c)] if self.name == "begin" else []
            outcome = c.call(entry, [outside.take(c, PROBLEM), *start], {})
            c.leave("0" if start else numbers.index(c, outcome))
        c.block = no_memory = c.new_block()
        c.leave(str(NO_MEMORY))
        self.mistakes = c.mistakes
        return c.text({NO_MEMORY: no_memory}), Summary(mistakes=tuple(c.mistakes))
