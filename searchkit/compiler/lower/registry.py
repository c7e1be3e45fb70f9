"""The functions that the compiler writes out itself, rather than inlining their source."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

WRITERS: dict[object, Callable[..., Any]] = {}
"""Each takes the compiler and the arguments, and returns a value or None."""


def implements(*functions: object) -> Callable[[F], F]:
    def register(writer: F) -> F:
        WRITERS.update(dict.fromkeys(functions, writer))
        return writer

    return register
