"""The native engine's side of one search: it finds or writes a program for each kernel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from searchkit.compiler.assumptions import FILLS_PROPERTIES, SEE_ALL, Assumptions
from searchkit.compiler.backend import jit
from searchkit.compiler.backend.codegen import FAIR, QUICK
from searchkit.compiler.cache.sources import Roots
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.refusal import Fault, Misfit, Refusal
from searchkit.compiler.types.marshal import Mismatch
from searchkit.engines.forked import Forked, can_fork
from searchkit.engines.kernel import Kernel, rebuilt
from searchkit.engines.native import programs
from searchkit.engines.native.inputs import Inputs
from searchkit.engines.native.machine import NativeMachine
from searchkit.engines.native.mirror import native_twin
from searchkit.engines.native.programs import Program
from searchkit.engines.native.unchanged import Unchanged
from searchkit.signals import tolerating

if TYPE_CHECKING:
    from searchkit.compiler.backend.child import Child
    from searchkit.engines.native.translate import Translator

_MOST_TRIES = 3


class Session:
    """`provide` is asked for a program where none is loaded; by default it compiles one now."""

    def __init__(
        self,
        problem: Any,
        start: Any,
        journal: Journal | None = None,
        provide: Callable[[Kernel], object] | None = None,
    ) -> None:
        self._journal = journal or Journal(type(problem))
        self._problem = problem
        self.start = start
        self._provide = provide
        self._assumptions = Assumptions()
        self._unfit: list[Program] = []
        self._new: dict[Program, Translator] = {}
        """Those that were written for this very search."""
        self._converted: dict[Program, Inputs] = {}
        self._used: list[Program] = []
        """Those that have begun since the user last had control of a search in Python."""
        self._watch: Unchanged | None = None
        self._llvm: Child | None = None
        """A process that awaits the text which is being written."""

    @property
    def needs_ordered_sets(self) -> bool:
        """Such a program is about four times as long to write."""
        return self._assumptions.sets_have_order

    def loaded(self, kernel: Kernel) -> Program | None:
        """A program that has code and is not stale, though the inputs may yet not fit it."""
        return next(self._loaded(self._roots(kernel)), None)

    def program(self, kernel: Kernel, pause: Callable[[], None] | None = None) -> Program:
        """One that fits. With a `pause`, its code is ordered and not waited for.

        Raises:
            Refusal: If there can be none.
        """
        roots = self._roots(kernel)
        for program in self._existing(roots):
            with suppress(Mismatch):
                self._get_code(program, pause is not None)
                self._try_on(program, roots, pause is not None)
                return programs.keep(roots, program)
        if pause:
            self._start_llvm()
        for _ in range(_MOST_TRIES):
            program = self._write(roots, pause or (lambda: None))
            self._get_code(program, pause is not None)  # LLVM works while the data is converted.
            try:
                self._try_on(program, roots, pause is not None)
            except Mismatch as mismatch:  # A cache of the user's may have grown meanwhile.
                why = f"{mismatch} holds a mix of Flag members, or keeps changing"
                self._assumptions = self._assumptions.taught(SEE_ALL) or self._assumptions
                continue
            why = "something that the methods read changes at each look"
            if program.serves(roots):
                return program
        raise Refusal(why, "use plain values that stay as they are")

    def write_in_a_copy(self, kernel: Kernel) -> Forked[Refusal | None] | None:
        """Have a forked copy leave a program on disk, unless there is one or there can be no copy.

        `program` will then find it. If the copy fails for any reason but a refusal, which is its
        result, `program` translates as it would have.
        """
        roots = self._roots(kernel)
        if program := next(self._existing(roots), None):
            programs.keep(roots, program)
            return None

        def write() -> Refusal | None:
            try:
                self._write(roots, lambda: None)
            except Refusal as why:
                return None if isinstance(why, Fault) else Refusal(why.what, why.advice, why.place)
            return None

        if can_fork():
            with tolerating(OSError):
                copy = Forked(write)
                self._start_llvm()
                return copy
        return None

    def machine(self, kernel: Kernel, memory_limit: int) -> NativeMachine:
        """`kernel`, compiled and begun.

        Raises:
            Refusal: If it does not compile.
            Declined: If it cannot begin. After a `Misfit`, the search must make a new kernel.
        """
        while True:
            for program in self._loaded(roots := self._roots(kernel)):
                with suppress(Mismatch):
                    return self._begun(program, roots, memory_limit)
            (self._provide or self.program)(kernel)

    def loosen(self, misfit: Misfit) -> None:
        """Ask for a program with these assumptions from now on."""
        self._assumptions = misfit.assumptions

    def fill_properties(self) -> None:
        """Ask for a program that reads each `cached_property`, whether or not a search would."""
        self._assumptions = self._assumptions.taught(FILLS_PROPERTIES) or self._assumptions

    def forget_inputs(self) -> None:
        """The user's data may have changed while the search ran in Python."""
        self._converted.clear()
        self._used, self._watch = [], None

    def close(self) -> None:
        """Its machines will take no more steps."""
        while self._converted:
            self._converted.popitem()[1].close()

    def watch(self) -> Unchanged:
        """On the user's data as it stands, which must be as compiled code has it."""
        if self._watch is None or self._watch.programs != self._used:
            self._watch = Unchanged(self._used, self._problem)
        elif self._watch.has_memos:
            self._watch.retake()
        return self._watch

    def evict(self, kernel: Kernel) -> None:
        programs.evict(self._roots(kernel))

    def _start_llvm(self) -> None:
        """It starts up while the text is written."""
        self._llvm = self._llvm or jit.child_for(QUICK, FAIR)

    def _get_code(self, program: Program, aside: bool) -> None:
        child, self._llvm = self._llvm, None
        if aside:
            program.tiers.order(QUICK, FAIR, child=child)
        else:
            program.tiers.make(QUICK)

    def _write(self, roots: Roots, pause: Callable[[], None]) -> Program:
        assumptions = self._assumptions
        cramped = [
            old
            for old in self._new
            if old in programs.written_for(roots) and old.serves(roots)
            if old.translation.assumptions != assumptions
            and old.translation.assumptions.lessons == assumptions.lessons
        ]
        if cramped:
            translator = self._new.pop(cramped[0])
        else:
            translator = programs.translator(roots, assumptions, self._journal.is_shared)
        try:
            program = programs.write(translator, assumptions, pause)
        except Refusal as refusal:
            if not (wiser := assumptions.taught(refusal.lesson)):
                raise
            self._assumptions = wiser
            return self._write(roots, pause)
        self._new[program] = translator
        return program

    def _begun(self, program: Program, roots: Roots, memory_limit: int) -> NativeMachine:
        machine = NativeMachine(program, roots, self._inputs(program, roots), memory_limit)
        try:
            machine.begin()
        except Misfit as misfit:
            machine.close()
            self._unfit.append(program)
            del self._converted[program]
            if program not in self._new:  # One that is written for this start may fit as it is.
                misfit.assumptions = self._assumptions
            raise
        self._used += [] if program in self._used else [program]
        return machine

    def _roots(self, kernel: Kernel) -> Roots:
        return Roots(self._problem, rebuilt(kernel, native_twin), self.start)

    def _loaded(self, roots: Roots) -> Iterator[Program]:
        serving = self._serving(roots, programs.written_for(roots))
        return (program for program in serving if program.tiers.has(QUICK))

    def _existing(self, roots: Roots) -> Iterator[Program]:
        """The programs that serve: those of this process, and then those on disk."""
        for find in (programs.written_for, programs.recalled):
            yield from self._serving(roots, find(roots))

    def _serving(self, roots: Roots, candidates: Iterable[Program]) -> Iterator[Program]:
        for program in candidates:
            is_roomy = program.translation.assumptions.covers(self._assumptions)
            if is_roomy and program not in self._unfit and program.serves(roots):
                yield program

    def _try_on(self, program: Program, roots: Roots, follows_python: bool) -> None:
        """Compiled code does Python's work again, which it can only from the data as it was."""
        data = self._inputs(program, roots).data
        if follows_python and data.may_have_grown and program.translation.sees_default_keys:
            raise Refusal(
                "a look-up may have added a key to a defaultdict whose keys are used",
                "make it a dict",
            )

    def _inputs(self, program: Program, roots: Roots) -> Inputs:
        if program in self._converted:
            self._converted[program].renew(roots)
        else:
            self._converted[program] = Inputs(program, roots, self._journal)
        return self._converted[program]
