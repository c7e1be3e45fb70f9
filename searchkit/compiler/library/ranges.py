"""`range`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import refuse, replaces, whole


@dataclass(frozen=True, eq=False)
class Range:
    start: int
    stop: int
    step: int

    _stands_for = ("range",)
    _type = range

    def __iter__(self) -> Iterator[int]:
        number = self.start
        while number < self.stop if self.step > 0 else number > self.stop:
            yield number
            number += self.step

    def __len__(self) -> int:
        size = -((self.start - self.stop) // self.step)
        return size if size > 0 else 0

    def __getitem__(self, index: int) -> int:
        place: int = whole(index)
        if not -len(self) <= place < len(self):
            raise IndexError
        return self.start + self.step * (place if place >= 0 else place + len(self))

    def __contains__(self, number: Any) -> bool:
        if not isinstance(number, int):
            refuse("looking for {} in a range", number)
        inside = self.start <= number < self.stop or self.stop < number <= self.start
        return bool(inside and len(self) > 0 and (number - self.start) % self.step == 0)


@replaces(range)
def _range(first: int, second: int | None = None, step: int = 1) -> Range:
    if step == 0:
        raise ValueError
    if second is None:
        return Range(0, whole(first), 1)
    return Range(whole(first), whole(second), whole(step))
