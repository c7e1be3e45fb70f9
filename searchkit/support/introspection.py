"""Which of Python's values have no parts, and what is within a function's code."""

import dis
from collections.abc import Iterator
from types import CodeType

ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range})


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of each function within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def globals_read(code: CodeType) -> set[str]:
    steps = (step for part in codes_in(code) for step in dis.get_instructions(part))
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
