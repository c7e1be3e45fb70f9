"""The random numbers of a kernel, which are the same on both engines."""

from collections.abc import Sequence
from random import Random
from typing import Final, NoReturn, TypeVar

from searchkit.engines.kernel import Workspace

T = TypeVar("T")

_FACES: Final = 2**32
_MULTIPLIER: Final = 2_083_801_278


class Dice(Workspace):
    """Marsaglia's multiply-with-carry. Its products fit in 63 bits; its period is near 2**62."""

    def __init__(self, seed: int) -> None:
        self._state = Random(seed).randrange(1, 2**62)

    def random(self) -> float:
        """A float from 0 up to 1, but never 1."""
        self._state = _MULTIPLIER * (self._state & _FACES - 1) + (self._state >> 32)
        return (self._state & _FACES - 1) * (1 / _FACES)

    def randrange(self, start: int, stop: int | None = None) -> int:
        if stop is None:
            start, stop = 0, start
        if not 0 < stop - start <= _FACES:
            raise ValueError(f"rng draws from 1 to 2**32 things, not from {stop - start}")
        return start + int(self.random() * (stop - start))

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"rng has no {name}: draw with its random, randrange and choice")

    def choice(self, items: Sequence[T]) -> T:
        return items[self.randrange(len(items))]


def place_among(dice: Dice, count: int) -> int:
    """`dice.randrange(count)`, also for more things than the dice have faces."""
    if count <= _FACES:
        return dice.randrange(count)
    return (dice.randrange(_FACES // 2) * _FACES + dice.randrange(_FACES)) % count
