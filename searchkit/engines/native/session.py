"""The native engine's side of one search: it finds or writes a program for each kernel."""

import math
import struct
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import Any

from searchkit.compiler.bindings import Roots
from searchkit.compiler.marshal import Memory, Mismatch
from searchkit.compiler.packing import Slack
from searchkit.compiler.refusal import Misfit, Refusal
from searchkit.engines.kernel import Kernel, rebuilt
from searchkit.engines.native import programs
from searchkit.engines.native.machine import NativeMachine
from searchkit.engines.native.mirror import native_twin
from searchkit.engines.native.programs import Program

_MOST_SLACK = Slack(width=2, length=6)


class Session:
    def __init__(self, problem: Any, start: Any) -> None:
        self._problem = problem
        self._start = start
        self._slack = Slack()
        self._unfit: list[Program] = []
        self._converted: dict[Program, tuple[Memory, bytearray]] = {}

    def seconds_to_start(self, kernel: Kernel) -> float:
        """A guess at the cost of a program that is already loaded; infinite without one."""
        ready = (one for one in self._serving(self._roots(kernel)) if "code" in vars(one))
        return next((program.seconds_to_convert for program in ready), math.inf)

    def compile_aside(self, kernel: Kernel) -> Thread:
        """Write the program for `kernel`, and start a thread that loads it. Raises `Refusal`."""
        program = self._choose(self._roots(kernel))[0]
        thread = Thread(target=lambda: program.code, name="searchkit-compile")
        thread.start()
        return thread

    def machine(self, kernel: Kernel, memory_limit: int) -> NativeMachine:
        """`kernel`, compiled and begun. Raises `Refusal` or `Declined`."""
        while True:
            roots = self._roots(kernel)
            older = programs.written_for(roots)
            program, data, given = self._choose(roots)
            machine = NativeMachine(program, roots, data, given, memory_limit)
            try:
                machine.begin()
            except Misfit as misfit:
                machine.close()
                self._unfit.append(program)
                if program not in older and not self.loosen(misfit):
                    raise
            else:
                return machine

    def loosen(self, misfit: Misfit) -> bool:
        """Ask for roomier containers from now on. False if that has gone far enough."""
        width, length = misfit.program.slack
        self._slack = Slack(width + misfit.too_wide, length + (not misfit.too_wide))
        return all(map(int.__le__, self._slack, _MOST_SLACK))

    def _roots(self, kernel: Kernel) -> Roots:
        return Roots(self._problem, rebuilt(kernel, native_twin), self._start)

    def _serving(self, roots: Roots) -> Iterator[Program]:
        for program in programs.written_for(roots):
            is_roomy = all(map(int.__ge__, program.slack, self._slack))
            if is_roomy and program not in self._unfit and program.serves(roots):
                yield program

    def _choose(self, roots: Roots) -> tuple[Program, Memory, bytearray]:
        for program in self._serving(roots):
            with suppress(Mismatch):
                return program, *self._inputs(program, roots)
        program = programs.write(roots, self._slack)
        try:
            return program, *self._inputs(program, roots)
        except Mismatch as mismatch:
            raise Refusal(
                f"{mismatch} holds an integer beyond 64 bits, or a mix of Flag members",
                "split it into smaller numbers",
            ) from None

    def _inputs(self, program: Program, roots: Roots) -> tuple[Memory, bytearray]:
        """The inputs of `program`. Those of the problem are converted once in a search."""
        is_first, began = program not in self._converted, time.perf_counter()
        if is_first:
            data, given = Memory(program.words), bytearray(program.given_size)
        else:
            data, given = self._converted[program]
        words = -1 if is_first else len(data.words)
        for source, shape, offset in program.inputs:
            if is_first or source.key[0] == "kernel":
                try:
                    given[offset : offset + shape.size] = data.pack(shape, source.fetch(roots))
                except (Mismatch, AttributeError, LookupError, struct.error):
                    raise Mismatch(source.key[-1]) from None
        if len(data.words) != words:
            struct.pack_into("=Q", given, 0, data.word_table())
        if is_first:
            program.seconds_to_convert = time.perf_counter() - began
        self._converted[program] = data, given
        return data, given
