"""What one search hands to one program: the problem's data, and room for its caches."""

import ctypes
import struct
import time
from typing import Any

from searchkit.compiler.bindings import TABLE_SIZE, TALLY_SIZE, Slot
from searchkit.compiler.cache.sources import KERNEL, START, Roots, Source
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.effects.snapshot import parts_of
from searchkit.compiler.effects.tallies import Tally
from searchkit.compiler.refusal import Declined, Refusal
from searchkit.compiler.types.marshal import Memory, Mismatch
from searchkit.compiler.types.shapes import Shape
from searchkit.engines.native import conversions
from searchkit.engines.native.caches import ListLog, MemoLog, log_for
from searchkit.engines.native.programs import Program
from searchkit.support.read_only import PLAIN

_FOR_CACHES = 4
"""The caches of functions are emptied when they pass the memory limit divided by this."""


class _Tallies:
    """The words in which compiled code counts."""

    def __init__(self, program: Program, roots: Roots, journal: Journal) -> None:
        owners = zip(program.counters(*roots), program.translation.tallies, strict=True)
        self._tallies = [journal.tallies.use(owner, tally.name, Tally) for owner, tally in owners]
        self.words = (ctypes.c_int64 * (TALLY_SIZE // 8) * len(self._tallies))()

    def load(self) -> None:
        for tally, words in zip(self._tallies, self.words, strict=True):
            if type(number := tally.value) is not int or number.bit_length() > 63:
                raise Declined(f"{tally.name} is no longer an int of 64 bits")
            words[:] = number, 0

    def write_back(self) -> None:
        for tally, (number, is_assigned) in zip(self._tallies, self.words, strict=True):
            if is_assigned:
                tally.value = number


class _Borrower:
    """Conversions are on loan for as long as this lives."""


class Inputs:
    """Raises `Mismatch` if the data does not have the shapes that the program was written for."""

    def __init__(self, program: Program, roots: Roots, journal: Journal) -> None:
        began, translation = time.perf_counter(), program.translation
        self.data = Memory(translation.words)
        self.given = bytearray(translation.given_size)
        self._program = program
        self._results: list[object] = []
        """What the results of call-outs point to, until the end of a step."""
        self._words = -1
        self._heads = (ctypes.c_uint64 * (TABLE_SIZE // 8) * len(translation.tables))()
        tables = zip(translation.tables, self._heads, program.tables, strict=True)
        self._logs = [log_for(table, head, fetch(*roots), journal) for table, head, fetch in tables]
        self._memos = {log.table.source: log for log in self._logs if isinstance(log, MemoLog)}
        self._copies: dict[MemoLog, Memory] = {}
        self._tallies = _Tallies(program, roots, journal) if translation.tallies else None
        if translation.asks_types:
            self._require_plain(roots)
        self._borrowed: dict[Source, object] = {}
        """The data whose conversion is on loan, and the memory of that. Both must stay alive."""
        self._borrower: _Borrower | None = _Borrower()
        spared = self._borrow(roots)
        self._convert(roots, "")
        if self._memos:
            self._require_apart(roots, [log.memo for log in self._memos.values()], "a cache")
        if lists := [log.log.items for log in self._logs if isinstance(log, ListLog)]:
            self._require_apart(roots, lists, "a log")
        program.seconds_to_convert = time.perf_counter() - began - spared

    def renew(self, roots: Roots) -> None:
        """For another kernel or start. The problem's data is as it was, but for its memo dicts."""
        self._catch_up()
        self._convert(roots, (KERNEL.text, START.text))

    def before_step(self) -> bool:
        """Take in the tallies and what Python has added to memos. Says if `given` has changed."""
        if self._tallies:
            self._tallies.load()
        try:
            has_changed = self._catch_up()
            if len(self.data.words) != self._words:
                raise Mismatch
        except Mismatch:
            raise Declined("Python added a new kind of entry to a cache") from None
        return has_changed

    def after_step(self, memory_limit: int) -> None:
        """Write back the tallies and the new entries of caches, after a step that ended well."""
        self._results.clear()
        if self._tallies:
            self._tallies.write_back()
        if self._logs:
            words = list(self.data.words)
            for log in self._logs:
                log.commit(words)
            cached = [log for log in self._logs if not isinstance(log, MemoLog)]
            if sum(log.size for log in cached) > memory_limit // _FOR_CACHES:
                for log in cached:
                    log.forget()

    def close(self) -> None:
        """Give back what is on loan now. The next search cannot wait for the garbage collector."""
        self._borrower = None

    def memory(self) -> int:
        """The bytes of the caches that cannot be emptied."""
        return sum(log.size for log in self._memos.values())

    def _convert(self, roots: Roots, within: str | tuple[str, ...]) -> None:
        memos, given = self._memos, self.given
        for slot, fetch in self._program.inputs:
            source, shape, offset = slot
            if source.text.startswith(within) and not (self._borrowed and source in self._borrowed):
                try:
                    if memos and source in memos:
                        self._convert_memo(memos[source], slot)
                    else:
                        given[offset : offset + shape.size] = self.data.pack(shape, fetch(*roots))
                except (Mismatch, AttributeError, LookupError):
                    raise Mismatch(source.name) from None
        if len(self.data.words) != self._words:
            self._words = len(self.data.words)
            head = self.data.word_table(), ctypes.addressof(self._heads), id(self._results)
            tallies = ctypes.addressof(self._tallies.words) if self._tallies else 0
            struct.pack_into("=QQQQ", self.given, 0, *head, tallies)

    def _borrow(self, roots: Roots) -> float:
        """Large data comes first, so that its strings have the same numbers in every search.

        Returns:
            The seconds of this that a later search will not spend.
        """
        program, data, who, spared = self._program, self.data, self._borrower, 0.0
        for slot, fetch in program.containers:
            if slot.source in self._memos:
                continue
            try:
                loan = conversions.borrow(value := fetch(*roots), slot, program, data.words, who)
            except (Mismatch, AttributeError, LookupError):
                raise Mismatch(slot.source.name) from None
            if loan:
                _, leaves, memory = loan.conversion
                self.given[slot.offset : slot.offset + slot.shape.size] = leaves
                self._borrowed[slot.source] = value, memory
                data.words = data.words | memory.words
                data.may_have_grown |= memory.may_have_grown
                spared += loan.seconds_spared
        return spared

    def _require_plain(self, roots: Roots) -> None:
        parts = parts_of(fetch(*roots) for _, fetch in self._program.inputs)
        if any(type(part) in PLAIN for part in parts):
            raise Refusal("type() may be asked of frozen data", "use isinstance")

    def _convert_memo(self, log: MemoLog, slot: Slot) -> None:
        """A memo dict gets memory of its own, which its next conversion frees."""
        entries, memory = log.memo.copy(), self.data.sibling()
        self.given[slot.offset : slot.offset + slot.shape.size] = memory.pack(slot.shape, entries)
        log.forget()
        self._copies[log], log.converted = memory, len(entries)

    def _catch_up(self) -> bool:
        behind = {source for source, log in self._memos.items() if log.is_behind}
        for slot, _ in self._program.inputs if behind else ():
            if slot.source in behind:
                self._convert_memo(self._memos[slot.source], slot)
        return bool(behind)

    def _require_apart(self, roots: Roots, growing: list[Any], what: str) -> None:
        """A copy of one of these dicts or lists, under another name, would not see it grow."""
        kind, own = type(growing[0]), set(map(id, growing))
        others = (
            fetch(*roots)
            for (source, shape, _), fetch in self._program.inputs
            if source not in self._memos and _may_hold(shape, kind)
        )
        if len(own) < len(growing) or not own.isdisjoint(map(id, parts_of(others))):
            why = f"a {kind.__name__} is {what}, and has another name too"
            raise Refusal(why, "use it in one place")


def _may_hold(shape: Shape, kind: type) -> bool:
    if kind is dict:
        return any("_keys" in getattr(part, "names", ()) for part in shape.walk())
    return kind in shape.kinds
