"""Calls of `logging` at a level that is switched off, which do nothing.

log.debug("skipping %s", move)   ->  no code, and a guard that the level stays off
"""

import sys
from collections.abc import Sequence

from searchkit.compiler.bindings import Held
from searchkit.compiler.lower.emit.compiler import Compiler
from searchkit.compiler.lower.emit.values import Value

_LEVELS = {"debug": 10, "info": 20, "warning": 30}


def is_silent(c: Compiler, function: object, arguments: Sequence[Value]) -> bool:
    logging, name = sys.modules.get("logging"), getattr(function, "__name__", "")
    if not logging or name not in _LEVELS:
        return False
    is_on = f"isEnabledFor({_LEVELS[name]})"
    if function is getattr(logging, name):  # With no handler, it would first add one.
        condition = f"(root := __import__('logging').root).handlers and not root.{is_on}"
    elif function is getattr(logging.Logger, name) and isinstance(arguments[0].constant, Held):
        condition = f"not {arguments[0].constant.source.text}.{is_on}"
    else:
        return False
    return c.bindings.holds(f"({condition})")
