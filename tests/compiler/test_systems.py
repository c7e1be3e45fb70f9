"""What other processors, C libraries and versions of Python do differently."""

import ctypes
import re
import subprocess
import sys

import pytest
from llvmlite import binding as llvm

from searchkit.compiler.backend import codegen, jit

from .probe import in_python, load, natively, subject
from .test_generated import lessons_for

SUBJECT = """\
import math
import numpy as np

class Subject:
    def __init__(self):
        self.half, self.floats, self.ints = 0.5, np.zeros(1), np.zeros(1, int)

    def values(self):
        return [{}]
"""
ELSEWHERE = """\
import sys
from llvmlite import binding as llvm
from problems.queens import Queens
from searchkit import prepare
from searchkit.compiler.backend import jit

llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
llvm.get_process_triple = lambda: sys.argv[1]
llvm.get_host_cpu_name = lambda: sys.argv[2]
llvm.get_host_cpu_features = llvm.FeatureMap


def install(tiers, tier, binary, is_new):
    print(binary[:2].hex(), jit.codegen.object_file(tiers.text, "optimised")[:2].hex())
    sys.exit()


jit.Tiers._install = install
prepare(Queens(6))
"""


@pytest.mark.parametrize("name", ["malloc", "realloc", "free", "pow", "sin"])
def test_compiled_code_calls_the_c_library_of_python_whichever_llvm_finds(name):
    llvm.add_symbol(name, ctypes.cast(jit.LIBC.abort, ctypes.c_void_p).value)
    tiers = jit.Tiers(
        f"declare void @{name}()\ndefine ptr @begin() {{ ret ptr @{name} }}\n"
        "define i64 @step() { ret i64 0 }"
    )
    tiers.make(codegen.QUICK)
    assert tiers.code.begin(0, 0) == ctypes.cast(jit.LIBC[name], ctypes.c_void_p).value


def test_rounding_on_an_old_processor_calls_nothing_that_windows_lacks(tmp_path, monkeypatch):
    codegen.processor()
    monkeypatch.setattr(codegen, "processor", lambda: ("generic", ""))
    monkeypatch.setenv("SEARCHKIT_CACHE", str(tmp_path / "cache"))
    subject = load(tmp_path, SUBJECT.format("round(self.half), round(self.half + 1)")).Subject()
    assert natively(subject, codegen.OPTIMISED) == in_python(subject)
    files = list((tmp_path / "cache").glob("*.o"))
    assert [b"roundeven" in file.read_bytes() for file in files] == [False, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("triple", "processor", "magic"),
    [
        ("aarch64-unknown-linux-gnu", "oryon-1", "7f45"),
        ("aarch64-pc-windows-msvc", "oryon-1", "64aa"),
        ("arm64-apple-darwin23.0.0", "apple-m99", "cffa"),
    ],
)
def test_it_compiles_for_any_arm_core(triple, processor, magic):
    command = [sys.executable, "-c", ELSEWHERE, triple, processor]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (f"{magic} {magic}", "")


@pytest.mark.parametrize(
    "total",
    [
        "sum((1e16, self.half, self.half, self.half, self.floats[0]))",
        "sum((1e16, self.half, -1e16, self.ints[0], 0.1, 0.2))",
        "sum((self.floats[0], 1e16, self.half, -1e16))",
        "sum((1e16, self.half, -1e16), True)",
    ],
)
def test_a_sum_makes_up_for_rounding_just_where_python_does(total, tmp_path):
    subject = load(tmp_path, SUBJECT.format(f"float({total})")).Subject()
    assert natively(subject) == in_python(subject)


@pytest.mark.parametrize("tier", codegen.TIERS)
def test_wide_arithmetic_calls_no_helper_of_a_c_compiler(tier, tmp_path, monkeypatch):
    """Such as `__divti3`, which Python need not have loaded."""
    binaries, install = [], jit.Tiers._install

    def checked(tiers, tier, binary, is_new=False):
        binaries.append(binary)
        assert not re.search(rb"__[a-z]+ti[0-9a-z]{1,2}\0", binary)
        install(tiers, tier, binary, is_new)

    monkeypatch.setattr(jit.Tiers, "_install", checked)
    body = "a, b = self.items[0] * self.big, self.big - self.items[2]\n"
    body += "b += self.big // (self.items[2] % 5 - 2)\n"
    body += f"return [{len(tier)}, a // b, a % self.big % 7, a * b >> 90, (a << 9) // a]"
    problem = subject(tmp_path, body)
    problem.big = 3**39
    assert natively(problem, tier, lessons_for(3)) == in_python(problem)
    assert binaries
