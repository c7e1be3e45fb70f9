"""Runs a compiled kernel, and owns its memory."""

import ctypes
import mmap
import struct
import sys
import time
import traceback
import weakref
from collections import deque
from typing import Any

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.backend.codegen import OPTIMISED
from searchkit.compiler.backend.jit import LIBC, Entry
from searchkit.compiler.bindings import DEEPEST_RECURSION, USED
from searchkit.compiler.cache.sources import Roots
from searchkit.compiler.refusal import (
    DECLINED,
    FIRST_USE,
    NO_MEMORY,
    TOO_WIDE,
    Declined,
    Misfit,
    Refusal,
)
from searchkit.compiler.types.call_out_helpers import UnexpectedResult
from searchkit.engines.kernel import Kernel
from searchkit.engines.native.arrays import HEADER
from searchkit.engines.native.containers import Cache
from searchkit.engines.native.inputs import Inputs
from searchkit.engines.native.programs import Program
from searchkit.signals import pass_on_signal, tolerating

_KERNEL_FRAMES = 30
"""More than a kernel in Python, and the methods that lead to a recursion, would add."""
_SCRATCH_BYTES = 2**26
_spare_scratch: deque[mmap.mmap] = deque(maxlen=4)
"""Mapping it anew would cost a short search more than the search."""


class _KeptRows:
    """The rows of a kept cache between two searches. They mean something to one `owner` alone."""

    def __init__(self, owner: object, cache: Cache) -> None:
        self.owner = owner
        self.header, self.used, self.full = cache.rows.header(), cache.used, cache.full
        self.release = weakref.finalize(self, LIBC.free, self.header[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


class NativeMachine:
    """One compiled kernel at work on one problem."""

    first_budget = 64
    most_budget = 2**24

    def __init__(self, program: Program, roots: Roots, inputs: Inputs, memory_limit: int) -> None:
        self.kernel: Kernel = roots.kernel
        self._program, self._roots = program, roots
        self.translation = translation = program.translation
        self.call_outs = translation.call_outs
        self._writes_back = translation.fills_memos or bool(translation.tallies)
        self._inputs, self._memory_limit = inputs, memory_limit
        self._words = list(inputs.data.words)
        self._given = ctypes.create_string_buffer(bytes(inputs.given))
        self._work = work = ctypes.create_string_buffer(translation.work_size)
        self._addresses = ctypes.addressof(work), ctypes.addressof(self._given)
        owners = program.owners(*roots)
        self._fields: list[dict[str, Any]] = [owner.__dict__ for owner in owners]
        self._seen: list[dict[str, Any]] = [{} for _ in program.cells]
        self._kept = [owner for owner in owners if isinstance(owner, Cache) and owner.keeper]
        arrays, decoders = program.arrays(*roots), program.decoders(self._words)
        for array, offset, decoder in zip(arrays, program.offsets, decoders, strict=True):
            array.bind(work, offset, decoder)
        scratch = _scratch()
        start = ctypes.addressof(ctypes.c_char.from_buffer(scratch))
        end = start + _SCRATCH_BYTES - 8  # The last word counts the depth of a recursion.
        struct.pack_into("=QQqq", work, 0, start, end, 0, memory_limit)
        if translation.frames_a_call:
            calls = min(DEEPEST_RECURSION, _frames_left() // translation.frames_a_call)
            struct.pack_into("=q", scratch, _SCRATCH_BYTES - 8, DEEPEST_RECURSION - calls)
        self._release = weakref.finalize(self, _free, work, program.offsets, scratch)
        self._release.atexit = False

    def begin(self) -> None:
        for cache in self._kept:
            rows, cache.keeper.twin = cache.keeper.twin, None
            is_ours = rows and rows.owner == (self._program, self._words)
            if is_ours and rows.release.detach():
                cache.rows.set_header(*rows.header)
                cache.used, cache.full = rows.used, rows.full
        self._run("begin")

    def step(self, limit: int) -> int:
        self.kernel.limit = limit
        return self._run("step")

    def interrupt(self) -> None:
        if self._program.limit:
            struct.pack_into("=q", self._work, self._program.limit.offset, 0)

    def memory(self) -> int:
        return int(struct.unpack_from("=q", self._work, USED)[0]) + self._inputs.memory()

    def close(self) -> None:
        while self._kept:
            cache = self._kept.pop()
            cache.keeper.twin = _KeptRows((self._program, self._words), cache)
            cache.rows.set_header(0, 0, 0)
        self._release()

    def _run(self, entry: str) -> int:
        work, groups = self._work, self._program.cells
        if self._writes_back and self._inputs.before_step():
            self._given.raw = bytes(self._inputs.given)
        for cells, fields, seen in zip(groups, self._fields, self._seen, strict=True):
            cells.write(work, fields, seen)
        kept, self._kept = self._kept, []  # A step that does not end well may leave them torn.
        tiers, began = self._program.tiers, time.perf_counter()
        code: Any = tiers.code  # It stays loaded while this refers to it.
        outcome = self._enter(getattr(code, entry))
        if code.tier != OPTIMISED:
            tiers.ran(time.perf_counter() - began)
        if outcome < NO_MEMORY:
            raise self._failure(outcome)
        self._inputs.after_step(self._memory_limit)
        self._seen = [
            cells.read(work, fields) for cells, fields in zip(groups, self._fields, strict=True)
        ]
        if outcome == NO_MEMORY:
            raise MemoryError
        self._kept = kept
        return outcome

    def _enter(self, entry: Entry) -> int:
        try:
            return entry(*self._addresses)
        except UnexpectedResult as unexpected:
            raise self._with_lesson(unexpected.why) from None
        except Exception as error:
            pass_on_signal(error)
            if not self.call_outs:  # Then it came from outside, as from another thread.
                raise
            raise Declined(f"a call into Python raised {type(error).__name__}") from None

    def _failure(self, outcome: int) -> Declined:
        translation = self._program.translation
        if outcome <= DECLINED:
            return self._with_lesson(translation.reasons.explain(outcome))
        return self._misfit(
            Refusal("the states kept growing"), translation.assumptions.roomier(outcome == TOO_WIDE)
        )

    def _with_lesson(self, why: Refusal) -> Declined:
        assumptions = self._program.translation.assumptions
        if not why.lesson or why.lesson[0] != FIRST_USE:
            return self._misfit(why, assumptions.taught(why.lesson))
        with tolerating(Exception):  # Python will raise it again, where the methods can catch it.
            self._program.objects.fetch(why.lesson[1], self._roots)
        return self._misfit(why, None if self._program.serves(self._roots) else assumptions)

    def _misfit(self, why: Refusal, assumptions: Assumptions | None) -> Declined:
        return Misfit(why, assumptions) if assumptions else Declined(why)


def _frames_left() -> int:
    """How much deeper Python could go from here, so that a `RecursionError` is left to it."""
    used = sum(1 for _ in traceback.walk_stack(None))
    return max(sys.getrecursionlimit() - used - _KERNEL_FRAMES, 0)


def _scratch() -> mmap.mmap:
    try:
        return _spare_scratch.pop()
    except IndexError:
        return mmap.mmap(-1, _SCRATCH_BYTES, access=mmap.ACCESS_COPY)


def _free(work: Any, offsets: list[int], scratch: mmap.mmap) -> None:
    _spare_scratch.append(scratch)
    for offset in offsets:
        if address := HEADER.unpack_from(work, offset)[0]:
            HEADER.pack_into(work, offset, 0, 0, 0)
            LIBC.free(address)
