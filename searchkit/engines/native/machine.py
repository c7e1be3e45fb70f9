"""Runs a compiled kernel: its memory, its inputs, and a Python object that mirrors it."""

import ctypes
import struct
import sys
import weakref
from copy import copy
from typing import Any

from searchkit.engines import containers
from searchkit.engines.kernel import Kernel
from searchkit.engines.native import containers as twins
from searchkit.engines.native.arrays import HEADER, Array
from searchkit.engines.native.bindings import USED, Roots
from searchkit.engines.native.lower.builder import DECLINED, NO_MEMORY, TOO_WIDE
from searchkit.engines.native.marshal import Memory
from searchkit.engines.native.programs import Program
from searchkit.engines.native.refusal import Declined, Misfit
from searchkit.engines.native.survey import is_plain_class
from searchkit.problem import Problem

_SCRATCH_BYTES = 2**24

_libc = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
_libc.malloc.argtypes, _libc.malloc.restype = [ctypes.c_size_t], ctypes.c_void_p
_libc.free.argtypes, _libc.free.restype = [ctypes.c_void_p], None


def mirror(value: Any, made: dict[int, Any]) -> Any:
    """A copy of a kernel with native containers. `made` gathers what stands for each part."""
    if id(value) in made:
        return made[id(value)]
    twin: Any
    match value:
        case containers.Stack():
            twin = Array(value.holds)
        case containers.Cache():
            twin = twins.Cache(value.size)
            twin.keeper = value if value.kept else None
        case containers.Heap() | containers.Nodes() | containers.Trail():
            twin = getattr(twins, type(value).__name__)()
        case int() | float() | tuple() | None | Problem():
            return value
        case _ if is_plain_class(type(value)) and hasattr(value, "__dict__"):
            twin = made[id(value)] = copy(value)
            vars(twin).update({name: mirror(part, made) for name, part in vars(value).items()})
        case _:
            return value
    made[id(value)] = twin
    return twin


class _Keepsake:
    """The rows of a kept cache, between one search and the next."""

    def __init__(self, owner: tuple[Program, list[str]], cache: twins.Cache) -> None:
        self.owner = owner
        self.header, self.used, self.full = cache.rows.header(), cache.used, cache.full
        self.release = weakref.finalize(self, _libc.free, self.header[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


class NativeMachine:
    """One compiled kernel at work on one problem."""

    first_budget = 64
    most_budget = 2**24

    def __init__(
        self, program: Program, roots: Roots, data: Memory, given: bytearray, memory_limit: int
    ) -> None:
        self.kernel: Kernel = roots.kernel
        self.program = program
        self._data = data
        self._owner = program, list(data.words)
        self._given = ctypes.create_string_buffer(bytes(given))
        self._work = work = ctypes.create_string_buffer(program.work_size)
        self._cells = [(fetch(roots), *rest) for fetch, *rest in program.cells]
        self._arrays = {
            id(array := slot.source.fetch(roots)): (array, slot) for slot in program.arrays
        }
        for array, slot in self._arrays.values():
            array.bind(work, slot.offset, slot.shape, self._owner[1])
        self._addresses = ctypes.addressof(work), ctypes.addressof(self._given)
        self._step = program.code.step
        scratch = _libc.malloc(_SCRATCH_BYTES)
        if not scratch:
            raise MemoryError
        struct.pack_into("=QQqq", work, 0, scratch, scratch + _SCRATCH_BYTES, 0, memory_limit)
        offsets = [0, *(slot.offset for slot in program.arrays)]
        self._release = weakref.finalize(self, _free, work, offsets)
        self._caches = {
            id(owner): owner for owner, *_ in self._cells if getattr(owner, "keeper", None)
        }.values()

    def begin(self) -> None:
        self._run(self.program.code.begin, 0)
        for cache in self._caches:
            self._take_back(cache)

    def step(self, limit: int) -> int:
        return self._run(self._step, limit)

    def _run(self, entry: Any, limit: int) -> int:
        work = self._work
        for owner, name, form, offset in self._cells:
            value = getattr(owner, name)
            try:
                form.pack_into(work, offset, value)
            except struct.error:
                raise Declined(f"the search's {name} outgrew 64 bits") from None
            if form.format == "d" and type(value) is int and abs(value) > 2**53:
                raise Declined(f"the search's {name} is an integer beyond 2**53")
        outcome: int = entry(*self._addresses, limit)
        if outcome < NO_MEMORY:
            self._caches = {}.values()
            if outcome > DECLINED:
                raise Misfit(self.program, outcome == TOO_WIDE)
            raise Declined(self.program.reasons[DECLINED - outcome])
        for owner, name, form, offset in self._cells:
            setattr(owner, name, form.unpack_from(work, offset)[0])
        if outcome == NO_MEMORY:
            self._caches = {}.values()
            raise MemoryError
        return outcome

    def memory(self) -> int:
        return int(struct.unpack_from("=q", self._work, USED)[0])

    def close(self) -> None:
        for cache in self._caches:
            if self._release.alive and id(cache.rows) in self._arrays:
                cache.keeper.twin = _Keepsake(self._owner, cache)
                HEADER.pack_into(self._work, self._arrays[id(cache.rows)][1].offset, 0, 0, 0)
        self._release()

    def _take_back(self, cache: Any) -> None:
        keepsake, cache.keeper.twin = cache.keeper.twin, None
        if keepsake and keepsake.owner == self._owner and not cache.rows.header()[0]:
            if keepsake.release.detach():
                offset = self._arrays[id(cache.rows)][1].offset
                HEADER.pack_into(self._work, offset, *keepsake.header)
                cache.used, cache.full = keepsake.used, keepsake.full


def _free(work: Any, offsets: list[int]) -> None:
    for offset in offsets:
        _libc.free(HEADER.unpack_from(work, offset)[0])
        HEADER.pack_into(work, offset, 0, 0, 0)
