"""What has been learnt about a program, and which functions were written in reliance on it.

items.read()      the function being written now depends on this fact
items.set(wider)  each function that has read it is stale, and will be written again
"""

from typing import Generic, TypeVar

T = TypeVar("T")


class Reader:
    """Something that is worked out from facts."""

    stale = True


class Learning:
    """What the facts of one program share: the function that is being written now."""

    reader = Reader()


class Fact(Generic[T]):
    def __init__(self, learning: Learning, value: T) -> None:
        self.value = value
        """Read this directly only where the code that is written does not depend on it."""
        self._learning = learning
        self._readers: set[Reader] = set()

    def read(self) -> T:
        self._readers.add(self._learning.reader)
        return self.value

    def is_read_by(self, reader: Reader) -> bool:
        return reader in self._readers

    def set(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.unsettle()

    def unsettle(self) -> None:
        while self._readers:
            self._readers.pop().stale = True
