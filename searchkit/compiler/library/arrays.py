"""NumPy arrays, as tables to read: indexing, `len`, `shape` and looping."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import item, refuse, whole, window


@dataclass(frozen=True, eq=False)
class NdArray:
    _items: Any
    shape: Any

    _stands_for = ("ndarray",)

    def __len__(self) -> Any:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        for index in range(len(self)):
            yield self[index]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            found = self
            for part in index:
                found = found[part]
            return found
        if isinstance(index, bool):
            refuse("indexing an array with a bool")
        if len(self.shape) == 1:
            return item(self._items, index)
        row, size = range(len(self))[whole(index)], 1
        for extent in self.shape[1:]:
            size *= extent
        return NdArray(window(self._items, row * size, (row + 1) * size), self.shape[1:])

    def __contains__(self, wanted: Any) -> Any:
        refuse("`in` on an array")

    def __eq__(self, other: object) -> Any:
        refuse("comparing a whole array")

    def __bool__(self) -> Any:
        refuse("the truth of a whole array")
