"""From LLVM text to functions that can be called, by way of the cache on disk.

The text holds all that is compiled in, so its digest is the whole key: stale code cannot be served.
"""

import ctypes
import hashlib
import platform
import re
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from searchkit.support.cache import recall, store

Entry = Callable[[int, int, int], int]

LIBC = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
"""The C library that Python uses. On Windows, LLVM would find another, with a heap of its own."""
LIBC.free.argtypes, LIBC.free.restype = [ctypes.c_void_p], None

_DECLARED = re.compile(r"^declare \w+ @(\w+)\(", re.MULTILINE)
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
_LOCK = threading.Lock()


class Code(NamedTuple):
    begin: Entry
    step: Entry
    owner: Any
    """The code is unloaded when this is collected."""


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # LLVM's model of an ARM core can abort the process, as that of oryon-1 does.
    name = llvm.get_host_cpu_name() if llvm.get_process_triple().startswith("x86") else "generic"
    return name, llvm.get_host_cpu_features().flatten()


def _machine() -> Any:
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=2, jit=True)


def _name(text: str) -> str:
    setting = (llvmlite.__version__, platform.system(), *_processor())
    return hashlib.sha256(f"{setting}{text}".encode()).hexdigest()[:40] + ".o"


def load(text: str) -> Code:
    with _LOCK:
        name = _name(text)
        binary = recall(name)
        if binary is None:
            binary = _compile(text)
            store(name, binary)
        for symbol in ("malloc", *_DECLARED.findall(text)):  # A realloc may be optimised to malloc.
            llvm.add_symbol(symbol, ctypes.cast(LIBC[symbol], ctypes.c_void_p).value)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(binary))
        engine.finalize_object()
        begin, step = (_SIGNATURE(engine.get_function_address(n)) for n in ("begin", "step"))
        return Code(begin, step, engine)


def optimised(text: str) -> Any:
    """The module that `text` becomes; printing it shows what will run."""
    machine = _machine()
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return module


def _compile(text: str) -> bytes:
    return bytes(_machine().emit_object(optimised(text)))
