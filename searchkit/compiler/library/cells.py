"""A variable or an attribute that lives in memory, so that all who share it see it change."""

from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import append, decline, length, peek, set_item


@dataclass(frozen=True, eq=False)
class Cell:
    _row: Any
    """A list of one item, or of none until it is set."""

    def read(self) -> Any:
        if not length(self._row):
            decline("a variable was used before it was set")
        return peek(self._row, 0)

    def write(self, value: Any) -> None:
        if length(self._row):
            set_item(self._row, 0, value)
        else:
            append(self._row, value)


def holding(*value: Any) -> Cell:
    return Cell(list(value))
