"""The functions that the compiler writes out itself, rather than compiling their source."""

from collections.abc import Callable, Collection
from inspect import CO_VARARGS, CO_VARKEYWORDS
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

WRITERS: dict[object, Callable[..., Any]] = {}
"""Each takes the compiler and the arguments, and returns a value or None."""


def accepts(writer: Any, positional: int, keywords: Collection[str]) -> bool:
    """Whether `writer` can be called with so many arguments, and these keywords."""
    code = writer.__code__
    least = code.co_argcount - len(writer.__defaults__ or ())
    most = positional if code.co_flags & CO_VARARGS else code.co_argcount
    return least <= positional <= most and bool(not keywords or code.co_flags & CO_VARKEYWORDS)


def implements(*functions: object) -> Callable[[F], F]:
    def register(writer: F) -> F:
        WRITERS.update(dict.fromkeys(functions, writer))
        return writer

    return register
