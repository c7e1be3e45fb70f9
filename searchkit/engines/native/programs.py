"""Compiled programs, kept for later searches in this process and in others."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.backend.jit import Tiers
from searchkit.compiler.bindings import Counted, Slot, Table
from searchkit.compiler.cache import records
from searchkit.compiler.cache.sources import (
    KERNEL,
    PROBLEM,
    START,
    Objects,
    Roots,
    Source,
    is_of_the_search,
)
from searchkit.compiler.refusal import Note, Reasons
from searchkit.compiler.types.joins import can_change
from searchkit.engines import setbacks
from searchkit.engines.containers import Holds
from searchkit.engines.native.arrays import Decoder
from searchkit.engines.native.mirror import Cells
from searchkit.signals import pass_on_signal

if TYPE_CHECKING:
    from searchkit.engines.native.translate import Translator

_MOST_CLASSES = 128
_MOST_PROGRAMS = 32


_programs: dict[tuple[type, type], list["Program"]] = {}


class Translation(NamedTuple):
    """A program as data. Its guards and sources are expressions over its `Objects`."""

    text: str
    guards: list[str]
    inputs: list[Slot]
    given_size: int
    cells: dict[tuple[Source, str], Slot]
    arrays: list[Slot]
    work_size: int
    words: list[str]
    """The strings that are compiled in, in the order of their numbers."""
    reasons: Reasons
    assumptions: Assumptions
    tables: list[Table]
    tallies: list[Counted]
    lazy_fields: frozenset[str]
    """The attributes that are set on first use, which a stored object may lack."""
    unlinked: frozenset[Holds]
    """What is stored without its links to other objects: states, actions, both or neither."""
    call_outs: list[Note]
    asks_types: bool
    """Whether it takes the `type` of a container that may be the problem's."""
    sees_default_keys: bool
    """Whether it can tell which keys a `defaultdict` of the user's has."""
    frames_a_call: int
    """The most of Python's frames that one turn of a recursion may take; 0 if it has none."""

    @property
    def fills_memos(self) -> bool:
        return any(table.is_memo for table in self.tables)


class UsersData(NamedTuple):
    """What a program reads outside its kernel and its start. Each is a function of the roots."""

    holds: Callable[..., bool]
    values: Callable[..., tuple[Any, ...]]
    changeable: Callable[..., tuple[Any, ...]]
    """Those of the values that can be changed in place."""


class Program:
    """One kernel for one class of problem. It holds no reference to any search."""

    def __init__(self, objects: Objects, translation: Translation) -> None:
        self.objects, self.translation = objects, translation
        self._holds = objects.function(" and ".join(translation.guards))
        self.inputs = [(slot, objects.function(slot.source.text)) for slot in translation.inputs]
        self.containers = [
            (slot, fetch)
            for slot, fetch in self.inputs
            if not (slot.shape.is_flat or slot.source.text.startswith((KERNEL.text, START.text)))
        ]
        """Those inputs that may be large data of the user's."""
        self.tables = [
            objects.row(way or Source("None") for way in (table.source, *table.arguments))
            for table in translation.tables
        ]
        self.counters = objects.row(tally.owner for tally in translation.tallies)
        self.cells = Cells.of(translation.cells)
        self.owners = objects.row(cells.owner for cells in self.cells)
        self.arrays = objects.row(slot.source for slot in translation.arrays)
        self.limit = translation.cells.get((KERNEL, "limit"))
        self._decoders: tuple[list[str] | None, list[Callable[[], Decoder]]] = None, []
        self.offsets = [slot.offset for slot in translation.arrays]
        self.seconds_to_convert = 0.0
        """How long its inputs are expected to take, by the last time."""
        self.is_checked = False
        """Whether auto has seen it do as Python does, and faster."""

    def decoders(self, words: list[str]) -> list[Callable[[], Decoder]]:
        """For each array, the way to a decoder. Searches with the same strings share them."""
        known, decoders = self._decoders
        pairs = zip(words, known or (), strict=False)  # Equal strings may carry different data.
        if words != known or any(new is not old for new, old in pairs if type(new) is not str):
            decoders = [
                cache(partial(Decoder, slot.shape, words)) for slot in self.translation.arrays
            ]
            self._decoders = words, decoders
        return decoders

    def serves(self, roots: Roots) -> Any:
        try:
            return self._holds(*roots)
        except Exception as error:  # What a guard looks at is gone, so it has changed.
            pass_on_signal(error)
            return False

    @cached_property
    def users_data(self) -> UsersData:
        guards = [one for one in self.translation.guards if not is_of_the_search(one)]
        slots = [one for one in self.translation.inputs if not is_of_the_search(one.source.text)]
        return UsersData(
            self.objects.function(" and ".join(guards) or "True"),
            # Where an input is the address of an object, the object itself is watched.
            self.objects.row(Source(one.source.text.removeprefix("id")) for one in slots),
            self.objects.row(one.source for one in slots if can_change(one.shape)),
        )

    @cached_property
    def tiers(self) -> Tiers:
        return Tiers(self.translation.text)


def written_for(roots: Roots) -> list[Program]:
    """The programs of this process for this kernel and class, newest first."""
    return _programs.get((type(roots.problem), type(roots.kernel)), [])


def recalled(roots: Roots) -> Iterator[Program]:
    """The programs that other processes left on disk. Pass one that is used to `keep`."""
    known = [program.translation.text for program in written_for(roots) if program.serves(roots)]
    return (Program(*record) for record in records.load(roots) if record[1].text not in known)


def translator(roots: Roots, assumptions: Assumptions, is_shared: bool) -> "Translator":
    """A translator whose program will also serve the instances that this process has met before."""
    from searchkit.engines.native.translate import Translator

    earlier = {
        slot.source: slot.shape
        for old in written_for(roots)[::-1]
        for slot in old.translation.inputs
        if slot.source.text.startswith((PROBLEM.text, KERNEL.text))
    }
    return Translator(roots, earlier, assumptions, is_shared)


def write(translator: "Translator", assumptions: Assumptions, pause: Callable[[], None]) -> Program:
    """A new program. Raises `Refusal`."""
    translation, bindings = translator.translation(assumptions, pause), translator.bindings
    records.save(bindings.roots, bindings.objects, translation)
    setbacks.forget(bindings.roots.problem, bindings.roots.kernel)
    return keep(bindings.roots, Program(bindings.objects, translation))


def keep(roots: Roots, program: Program) -> Program:
    older = written_for(roots)
    if program not in older:
        if len(_programs) >= _MOST_CLASSES:
            _programs.pop(next(iter(_programs)), None)
        _programs[type(roots.problem), type(roots.kernel)] = [program, *older][:_MOST_PROGRAMS]
    return program


def evict(roots: Roots) -> None:
    """Forget every program for this kernel and class, here and on disk."""
    _programs.pop((type(roots.problem), type(roots.kernel)), None)
    records.forget(roots)
