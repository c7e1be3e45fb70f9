"""A function that is asked for a yes or a no, and has lost its `return`, says no to everything."""

import dis
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import pairwise
from types import CodeType

_TESTS = ("COMPARE_OP", "CONTAINS_OP", "IS_OP", "CALL", "CALL_KW", "UNARY_NOT")


def lacks_return(function: object) -> bool:
    """Whether `function` works something out, throws that away, and can return nothing but None."""
    code = getattr(function, "__code__", None)
    return isinstance(code, CodeType) and _lacks_return(code)


@lru_cache(maxsize=256)
def _lacks_return(code: CodeType) -> bool:
    discards = False
    for earlier, step in pairwise(dis.get_instructions(code)):
        is_none = earlier.opname == "LOAD_CONST" and earlier.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not is_none):
            return False
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return False
        discards |= step.opname == "POP_TOP" and earlier.opname in _TESTS
    return discards and not code.co_flags & CO_GENERATOR
