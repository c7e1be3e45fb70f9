"""Runs one method natively, outside any search, and brings back its values with their types."""

import importlib.util
import re
import sys
from itertools import count
from textwrap import dedent, indent

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.backend.codegen import QUICK
from searchkit.compiler.refusal import Misfit, Refusal
from searchkit.engines.containers import Stack
from searchkit.engines.kernel import DONE, Kernel
from searchkit.engines.native.session import Session

_numbers = count()


def load(folder, text):
    """`text` as a module, from a real file."""
    path = folder / f"written_{next(_numbers)}.py"
    path.write_text(text, encoding="utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def subject(folder, body, prelude=""):
    """An object whose `values` has this body."""
    text = "class Subject:\n    def values(self):\n" + indent(dedent(body).strip(), " " * 8)
    made = load(folder, f"{dedent(prelude)}\n{text}\n").Subject()
    made.items = (8, 1, 16, 0, 3)
    return made


def _tagged(value):
    if value is None:
        return 0, 0, 0.0
    if type(value) is float:
        return 1, 0, float(value)
    return 2 if type(value) is bool else 3 if type(value) is int else 4, int(value), 0.0


class Probe(Kernel):
    """Keeps what `problem.values()` gives: numbers, booleans and None."""

    def __init__(self):
        super().__init__()
        self.seen = Stack()

    def begin(self, problem, start):
        for value in problem.values():
            self.seen.append(_tagged(value))

    def step(self, problem):
        return DONE


def in_python(problem):
    return repr([_tagged(value) for value in problem.values()])


def begun(session, kind):
    """A machine on which a new kernel of that kind has begun."""
    while True:
        try:
            return session.machine(kind(), 2**28)
        except Misfit as misfit:
            session.loosen(misfit)


def natively(problem, tier=QUICK, lessons=(), in_python=()):
    """Raises `Refusal` or `Declined` rather than fall back on Python.

    Only the user's functions that are named `in_python` may be called there.
    """
    session = Session(problem, 0)
    session._assumptions = Assumptions(lessons=lessons)

    def check(notes):
        for note in notes:
            whole = re.search(r"so all of (.*)\(\) runs in Python", note[0])
            if whole and whole[1] not in in_python:
                raise Refusal(*note)

    program = session.program(Probe())
    check(program.translation.call_outs)
    program.tiers.make(tier)
    machine = begun(session, Probe)
    try:
        check(machine.call_outs)
        return repr(list(machine.kernel.seen))
    finally:
        machine.close()
