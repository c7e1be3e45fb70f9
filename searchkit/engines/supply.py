"""Where one search gets its programs: from this process, from the disk, or from a translation."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from searchkit.compiler.backend.codegen import QUICK
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.refusal import Fault, Refusal, no_native_engine
from searchkit.engines.background import BackgroundTask, Pause
from searchkit.engines.kernel import Kernel
from searchkit.signals import pass_on_signal
from searchkit.support.host import can_start_python
from searchkit.support.memory import no_collections

if TYPE_CHECKING:
    from searchkit.engines.forked import Forked
    from searchkit.engines.native.programs import Program
    from searchkit.engines.native.session import Session

_NO_PYTHON = "sys.executable is no Python, so no process can compile beside the search"


class Supply:
    """It imports the native engine when that is first needed.

    If it has a `check`, it compiles in the background, and calls that whenever it must wait.
    """

    def __init__(self, problem: Any, journal: Journal, check: Callable[[], None] | None) -> None:
        self.session: Session | None = None
        self.problem, self._journal, self._check = problem, journal, check
        self._start: Any = None

    def set_out_from(self, start: Any) -> None:
        self._start = start
        if self.session:
            self.session.start = start

    def native(self) -> Session:
        """Raises `Refusal` if there is no native engine."""
        if self.session is None:
            try:
                import llvmlite  # noqa: F401

                from searchkit.engines.native.session import Session
            except ImportError as error:
                raise no_native_engine(error) from None

            provide = self._wait_for if self._check else None
            self.session = Session(self.problem, self._start, self._journal, provide)
        return self.session

    def close(self) -> None:
        """Let go of what leads back to the search, and holds the user's data."""
        if self.session:
            self.session.close()
        self.session = self._check = None

    @property
    def is_dear(self) -> bool:
        """Whether the translation has found that it will take several times as long as is usual."""
        return self.session is not None and self.session.needs_ordered_sets

    def loaded(self, kernel: Kernel) -> Program | None:
        """The program that is in this process, if any."""
        is_imported = "searchkit.engines.native.session" in sys.modules
        return self.native().loaded(kernel) if is_imported else None

    def task(self, kernel: Kernel) -> BackgroundTask[Program]:
        """One that finds or translates the program, and converts its inputs. Raises `Refusal`."""
        if not can_start_python():
            raise Refusal(_NO_PYTHON, 'engine="native" compiles in this process')
        with _faults_are_refusals(), no_collections():
            session = self.native()
            copy = session.write_in_a_copy(kernel)
        return BackgroundTask(partial(_find, session, kernel, copy), after=copy)

    def _wait_for(self, kernel: Kernel) -> None:
        """For a program that is needed after the change to native code."""
        check = self._check
        assert check is not None
        task = BackgroundTask(partial(_find, self.native(), kernel, None))
        try:
            task.run(math.inf, check)
        finally:
            task.abandon()
        if program := task.result():
            program.tiers.wait_for(QUICK, check)


def _find(
    session: Session, kernel: Kernel, copy: Forked[Refusal | None] | None, pause: Pause
) -> Program:
    if copy and (refusal := copy.result()):
        raise refusal
    with _faults_are_refusals():
        return session.program(kernel, pause)


@contextmanager
def _faults_are_refusals() -> Iterator[None]:
    """Nobody asked for a compile, so it must not end the search."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        pass_on_signal(error)
        raise Fault(f"compiling failed with {error!r}") from error
