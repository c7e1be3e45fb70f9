"""The error for a feature whose extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from searchkit.errors import SearchError


class MissingExtra(SearchError, ImportError):
    """A package that only some features need is not installed."""


@contextmanager
def needs(extra: str, packages: str) -> Iterator[None]:
    """Turn a failed import into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs searchkit's {extra} extra ({error}): pip install {packages}"
        ) from None
