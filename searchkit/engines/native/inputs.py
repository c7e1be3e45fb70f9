"""What one search hands to one program: the problem's data, and room for its caches."""

import struct
import time

from searchkit.compiler.cache.sources import KERNEL, START, Roots
from searchkit.compiler.types.lasting import Lasting
from searchkit.compiler.types.marshal import Memory, Mismatch
from searchkit.engines.native.programs import Program

_FOR_CACHES = 4
"""They may take one part in so many of the memory limit, and are then emptied."""


class Inputs:
    """Raises `Mismatch` if the data does not have the shapes that the program was written for."""

    def __init__(self, program: Program, roots: Roots) -> None:
        began, translation = time.perf_counter(), program.translation
        self.data, self.given = Memory(translation.words), bytearray(translation.given_size)
        self._program = program
        self._lasting = Lasting(translation.lasting) if translation.lasting else None
        self._results: list[object] = []
        """What the results of call-outs point to, until the end of a step."""
        self._words = -1
        self._convert(roots, "")
        program.seconds_to_convert = time.perf_counter() - began

    def renew(self, roots: Roots) -> None:
        """For another kernel or start. The problem's data is as it was."""
        self._convert(roots, (KERNEL.text, START.text))

    def tidy(self, memory_limit: int) -> None:
        """After a step."""
        self._results.clear()
        if self._lasting:
            self._lasting.trim(memory_limit // _FOR_CACHES)

    def _convert(self, roots: Roots, within: str | tuple[str, ...]) -> None:
        data, given = self.data, self.given
        for (source, shape, offset), fetch in self._program.inputs:
            if source.text.startswith(within):
                try:
                    given[offset : offset + shape.size] = data.pack(shape, fetch(*roots))
                except (Mismatch, AttributeError, LookupError, struct.error):
                    raise Mismatch(source.name) from None
        if len(data.words) != self._words:
            self._words, caches = len(data.words), self._lasting.address if self._lasting else 0
            struct.pack_into("=QQQ", given, 0, data.word_table(), caches, id(self._results))
