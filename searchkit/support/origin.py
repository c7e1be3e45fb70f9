"""Whether a function, a class or a module is part of searchkit."""

from types import FunctionType


def is_our_module(name: object) -> bool:
    return str(name).startswith("searchkit.")


def is_ours(thing: object) -> bool:
    """A function goes by its globals, since `functools.wraps` gives it another's `__module__`."""
    if isinstance(thing, FunctionType):
        return is_our_module(thing.__globals__.get("__name__"))
    return is_our_module(getattr(thing, "__module__", ""))
