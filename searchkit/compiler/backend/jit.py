"""From LLVM text to functions that can be called: quick code first, and optimised code later.

The text holds all that is compiled in, so its digest is the whole key on disk. All tiers come from
one text, and so share one layout: any may take the next step of a search.
"""

import atexit
import ctypes
import hashlib
import os
import re
import sys
import threading
import time
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from searchkit.compiler.backend import codegen
from searchkit.compiler.backend.codegen import OPTIMISED, QUICK, TIERS
from searchkit.compiler.refusal import Fault, Refusal, no_native_engine
from searchkit.signals import pass_on_signal, tolerating
from searchkit.support.cache import recall, store

if TYPE_CHECKING:
    from searchkit.compiler.backend.child import Child

Entry = Callable[[int, int], int]

LIBC = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
"""The C library that Python uses. On Windows, LLVM would find another, with a heap of its own."""
LIBC.free.argtypes, LIBC.free.restype = [ctypes.c_void_p], None

_WORTH_OPTIMISING = 0.03
"""Seconds in lesser code after which optimised code is made."""
_SECONDS_A_CHARACTER = 6e-6
"""About how long optimising takes."""
_FEW_RUNS, _SHARE_LOST = 2, 0.25
"""A process waits for it once so many earlier ones have spent that share of it in lesser code."""
_DECLARED = re.compile(r"^declare \w+ @(\w+)\(", re.MULTILINE)
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_HOLDING = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
"""For code that calls out: it holds the GIL, and an exception that it leaves set is raised."""
_LOCK = threading.RLock()
"""Held around each use of LLVM, and by a fork, which so never copies one that is half done."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_LOCK.acquire,
        after_in_parent=_LOCK.release,
        after_in_child=_LOCK._at_fork_reinit,  # type: ignore[attr-defined]
    )


class Code(NamedTuple):
    begin: Entry
    step: Entry
    tier: str
    owner: Any
    """The code is unloaded when this is collected."""


def _llvm_version() -> str:
    """Loads LLVM. Raises `Refusal` if its code could not run here."""
    try:
        llvm = import_module("llvmlite.binding")
    except (ImportError, OSError) as error:
        pass_on_signal(error)
        raise no_native_engine(error) from None
    try:
        llvm.check_jit_execution()
    except OSError as error:
        pass_on_signal(error)
        raise Refusal("this process is not allowed to make memory executable") from None
    return str(import_module("llvmlite").__version__)


def child_for(*tiers: str) -> "Child | None":
    """A process that awaits a text, if one can be started."""
    from searchkit.compiler.backend.child import Child

    with tolerating(OSError):
        return Child(tiers)
    return None


class Tiers:
    """The best code so far for one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code: Code | None = None
        self._child: Child | None = None
        self._seconds = 0.0

    def make(self, tier: str) -> None:
        """Have code of this tier or a better one, now."""
        with _LOCK:
            if not self._recall(tier):
                try:
                    self._install(tier, codegen.object_file(self.text, tier), is_new=True)
                except RuntimeError as error:
                    raise Fault(f"LLVM rejected the program: {error}") from error

    def order(self, *tiers: str, child: "Child | None" = None) -> None:
        """Have such code made beside the search, by `child` if one is waiting."""
        if child and child.parent != os.getpid():  # After a fork, it is the other process's.
            child = None
        with _LOCK:
            if self._is_building() or (not child and self._recall(tiers[0])):
                return
            if child := child or child_for(*tiers):
                with tolerating(RuntimeError):
                    child.send(self.text)
                    self._child = None if self._recall(tiers[-1]) else child
                    return
            self.make(tiers[0])

    def wait_for(self, tier: str, check: Callable[[], None] = lambda: None) -> None:
        """Order such code, and call `check` until it has come. That may raise."""
        while not self.has(tier):
            check()
            self.order(tier)
            time.sleep(0.002)

    def has(self, tier: str) -> bool:
        """Whether code of this tier or a better one is loaded. What has arrived is taken in."""
        if self._is_building():
            with _LOCK:
                self._collect()
        return self._is_loaded(tier)

    def _collect(self) -> None:
        if child := self._child:
            is_over = child.is_over()
            while child.made:
                self._install(*child.made.popleft(), is_new=True)
            if is_over:
                self._child = None
                self.make(child.tiers[0])  # Only if it has failed is anything left to do.

    @cached_property
    def _digest(self) -> str:
        setting = (_llvm_version(), sys.platform, *codegen.processor())
        return hashlib.sha256(f"{setting}{self.text}".encode()).hexdigest()[:40]

    def ran(self, seconds: float) -> None:
        """Note some time in code that is not optimised."""
        self._seconds += seconds
        if not self.has(OPTIMISED) and self._seconds > _WORTH_OPTIMISING:
            self.order(OPTIMISED)
            _see_to_at_exit(self)

    def finish(self) -> None:
        """The process is ending. Wait for optimised code, if it has been missed often enough.

        Otherwise a script that always ends before that code is ready would never get it.
        """
        if self.has(OPTIMISED):
            return
        name = f"{self._digest}.runs"
        earlier = array("d", recall(name) or b"")
        cost = len(self.text) * _SECONDS_A_CHARACTER
        if len(earlier) < _FEW_RUNS or sum(earlier) < cost * _SHARE_LOST:
            store(name, (earlier + array("d", [self._seconds])).tobytes())
            return
        store(name, b"")
        with suppress(KeyboardInterrupt, Refusal):
            self.wait_for(OPTIMISED)

    def _is_building(self) -> bool:
        return self._child is not None and self._child.parent == os.getpid()

    def _is_loaded(self, tier: str) -> bool:
        return self.code is not None and TIERS.index(self.code.tier) >= TIERS.index(tier)

    def _recall(self, least: str) -> bool:
        for tier in reversed(TIERS[TIERS.index(least) :]):
            if not self._is_loaded(least) and (binary := recall(f"{self._digest}.{tier}.o")):
                self._install(tier, binary)
        return self._is_loaded(least)

    def _install(self, tier: str, binary: bytes, is_new: bool = False) -> None:
        from llvmlite import binding as llvm

        if is_new:
            store(f"{self._digest}.{tier}.o", binary)
        if self._is_loaded(tier):
            return
        for symbol in ("malloc", *_DECLARED.findall(self.text)):  # A realloc may become a malloc.
            home = ctypes.pythonapi if symbol.startswith("Py") else LIBC
            llvm.add_symbol(symbol, ctypes.cast(home[symbol], ctypes.c_void_p).value)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), codegen.target_machine(QUICK))
        engine.add_object_file(llvm.ObjectFileRef.from_data(binary))
        engine.finalize_object()
        signature = _HOLDING if "@call_out(" in self.text else _SIGNATURE
        begin, step = (signature(engine.get_function_address(n)) for n in ("begin", "step"))
        self.code = Code(begin, step, tier, engine)


_unfinished: WeakSet[Tiers] = WeakSet()


def _see_to_at_exit(tiers: Tiers) -> None:
    if not _unfinished:  # What is registered last runs first, so before the children are ended.
        atexit.register(_finish_all)
    _unfinished.add(tiers)


def _finish_all() -> None:
    while _unfinished:
        _unfinished.pop().finish()
