"""Finds what the compiler does with each example in `examples.toml`, and checks it.

`python -m tests.compiler.language.survey` writes the verdicts to docs/built-ins.md.
"""

import ast
import bisect
import builtins
import collections
import functools
import heapq
import itertools
import math
import operator
import re
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from searchkit.compiler.refusal import Declined, Refusal
from searchkit.engines.containers import Holds, Stack
from searchkit.engines.native.session import Session

from ..probe import Probe, begun, load

HERE = Path(__file__).parent
_MODULES = builtins, math, itertools, functools, operator, heapq, bisect, collections
_TYPES = int, float, complex, str, bytes, bytearray, memoryview, tuple, range, slice, list, dict
_MORE_TYPES = set, frozenset, collections.Counter, collections.defaultdict, collections.deque
_MORE_TYPES += (collections.OrderedDict,)
HOMES = {home.__name__: home for home in (*_MODULES, *_TYPES, *_MORE_TYPES)}

_VARIABLES = "n", "m", "x", "y", "s", "t", "b", "c", "row", "more"
INPUTS = [
    (7, 3, 2.5, 0.5, "ab Cd ab", "ab", b"ab Cd ab", b"ab", (3, 1, 4, 1, 5), (9, 2, 3)),
    (0, 1, 1.0, -0.0, " 12\tÉ\n", " 1", b" 12\t\xc9\n", b" 1", (1, 1), (0, 1, 0, 2)),
    (-5, 0, -1.5, 1e300, "", "", b"", b"", (), ()),
    (200, -2, 1e-9, -0.75, "ZZZ", "ZZ", b"ZZZ", b"ZZ", (2, 7, -2, 0), (-2,)),
]
"""The first is usual, and settles the verdict. The others are the edge cases."""

NATIVE, CALL_OUT, IN_PYTHON = "Native", "Calls Python", "Its function runs in Python"
PAGE, _MARK = HERE.parents[2] / "docs" / "built-ins.md", "<!-- verdicts -->\n"


class Example(NamedTuple):
    home: str
    name: str
    code: str
    by_the_advice: str = ""


def public_names(home):
    """Those of this version of Python. Exceptions are left out: all of them can be raised."""
    if home == "syntax":
        kinds = (one for one in vars(ast).values() if isinstance(one, type))
        nodes = {kind for kind in kinds if issubclass(kind, ast.AST)}
        current = {kind for kind in nodes if "Deprecated" not in (kind.__doc__ or "")}
        concrete = current - {kind.__base__ for kind in current}
        around = ast.mod, ast.type_ignore  # These stand around a function, and never within one.
        return {kind.__name__ for kind in concrete if not issubclass(kind, around)}
    names = getattr(HOMES[home], "__all__", None) or dir(HOMES[home])
    members = {name: getattr(HOMES[home], name) for name in names if not name.startswith("_")}
    return {
        name
        for name, member in members.items()
        if callable(member) and not (isinstance(member, type) and issubclass(member, BaseException))
    }


def examples():
    for home, rows in tomllib.loads((HERE / "examples.toml").read_text("utf-8")).items():
        for names, codes in rows.items():
            for name in names.split():
                pieces = [codes] if isinstance(codes, str) else codes
                yield Example(home, name, *(code.replace("NAME", name) for code in pieces))


class Keeper(Probe):
    def __init__(self):
        super().__init__()
        self.seen = Stack(Holds.ACTIONS)  # These keep their types, and may be lists and dicts.

    def begin(self, problem, start):
        self.seen.append(problem.value())


def subject(folder, code):
    """An object whose `value` calls a function with that code."""
    *statements, last = code.strip().replace("; ", "\n").split("\n")
    names = [name for name in _VARIABLES if re.search(rf"\b{name}\b", code)]
    body = indent("\n".join([*statements, f"return {last}"]), "    ")
    text = (
        f"{(HERE / 'helpers.txt').read_text('utf-8')}\n"
        f"def example({', '.join(names)}):\n{body}\n"
        "class Subject:\n    def value(self):\n"
        f"        return example({', '.join(f'self.{name}' for name in names)})\n"
    )
    return load(folder, text).Subject()


def given(problem, inputs):
    vars(problem).update(zip(_VARIABLES, inputs, strict=True))
    return problem


def natively(problem):
    """The value, and the verdict. Raises `Refusal` or `Declined`."""
    machine = begun(Session(problem, 0), Keeper)
    try:
        notes = [what for what, _, _ in machine.call_outs]
        is_whole = any("runs in Python" in note and "so all of" in note for note in notes)
        return machine.kernel.seen[0], IN_PYTHON if is_whole else CALL_OUT if notes else NATIVE
    finally:
        machine.close()


def in_python(problem):
    try:
        return repr(problem.value())
    except Exception as error:
        return f"it raises {error!r}"


def verdict(folder, code, advised):
    """What becomes of `code`, once that has been seen to give Python's answers."""
    problem = given(subject(folder, code), INPUTS[0])
    expected = repr(problem.value())
    try:
        value, found = natively(problem)
    except Refusal as refusal:
        assert refusal.advice and advised, f"{code}: {refusal}"
        value, _ = natively(given(subject(folder, advised), INPUTS[0]))
        assert repr(value) == expected, advised
        return f"Refused: {refusal.advice}"
    assert repr(value) == expected and not advised, code
    for inputs in INPUTS[1:]:
        with suppress(Declined):
            value, _ = natively(given(problem, inputs))
            assert repr(value) == in_python(problem), (code, inputs)
    return found


def section(folder, home):
    """The part of the manual's page that is about `home`."""
    judge, names = functools.cache(functools.partial(verdict, folder)), public_names(home)
    rows = {NATIVE: [], CALL_OUT: [], IN_PYTHON: []}
    for one in sorted(examples()):
        if one.home == home and one.name in names:
            rows.setdefault(judge(one.code, one.by_the_advice), []).append(one.name)
    lines = [f"| {_as_text(what)} | `{' '.join(row)}` |" for what, row in rows.items() if row]
    title = "Syntax, by the names in `ast`" if home == "syntax" else f"`{home}`"
    return "\n".join([f"## {title}", "", "| | |", "|---|---|", *lines, ""])


def _as_text(advice):
    return advice.replace("__init__", "`__init__`")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sections = [section(Path(scratch), home) for home in ("syntax", *HOMES)]
    opening, _ = PAGE.read_text("utf-8").split(_MARK)
    PAGE.write_text("\n".join([opening + _MARK, *sections]), "utf-8")
