"""Whether a function, a class or a module is part of searchkit, or comes with it."""

import sys
from types import FunctionType


def is_our_module(name: object) -> bool:
    return str(name).startswith("searchkit.")


def is_ours(thing: object) -> bool:
    """A function goes by its globals, since `functools.wraps` gives it another's `__module__`."""
    if isinstance(thing, FunctionType):
        return is_our_module(thing.__globals__.get("__name__"))
    return is_our_module(getattr(thing, "__module__", ""))


def is_shipped(module: str | None) -> bool:
    """Whether a module belongs to the package of puzzles that comes with searchkit."""
    return hasattr(sys.modules.get((module or "").partition(".")[0]), "__shipped__")


def is_library(module: object, file: object) -> bool:
    """Whether a module is not the user's: it is Python's, ours, or that of an installed package."""
    package = str(module).partition(".")[0]
    is_installed = "site-packages" in str(file) or "dist-packages" in str(file)
    is_pythons = package in sys.stdlib_module_names
    return is_pythons or package == "searchkit" or is_shipped(package) or is_installed
