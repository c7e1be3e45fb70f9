"""The C programs beside this file, built with `cc -O2` and called through ctypes."""

import ctypes
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stopwatch import Work


def _build(name: str) -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name(f"{name}.c"), Path(folder, f"{name}.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        library = ctypes.CDLL(str(built))
    library.generated.restype = getattr(library, name).restype = ctypes.c_longlong
    return library


def queens(n: int) -> Work:
    library = _build("queens")
    return lambda: (library.queens(n), library.generated())


def idastar(boards: list[list[int]], goal: list[int]) -> Work:
    assert goal == list(range(16))
    library = _build("idastar")
    return lambda: ([library.idastar(bytes(tiles)) for tiles in boards], library.generated())
