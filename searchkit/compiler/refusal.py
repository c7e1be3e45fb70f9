"""How the native engine says no: before it runs, or on the way."""

from collections.abc import Hashable, Sequence
from types import FunctionType
from typing import Any, NamedTuple

NO_MEMORY, TOO_WIDE, TOO_LONG, DECLINED = -1, -2, -3, -4
"""What compiled code returns when it cannot go on. From `DECLINED` down, see `Reasons`."""

OVERFLOW = "an integer outgrew 64 bits"
NEEDS_NUMPY = "NumPy would wrap a value around, or deal with it in a way of its own"
NO_LINKS = "keep a flat tuple, and no link to a parent: solution.states has the path"
NO_ROOM = "a method needs too much memory"
FIRST_USE = "a cached_property is read for the first time"
"""The topic of a lesson that is carried out, and not kept. Its value is the property's source."""

Lesson = tuple[Hashable, Any]
"""A topic, and what the next translation is to know of it so that it gets further."""

_MOST_REASONS = 2**16


class Place(NamedTuple):
    file: str
    line: int

    @classmethod
    def of(cls, function: FunctionType) -> "Place":
        """Where its definition begins."""
        return cls(function.__code__.co_filename, function.__code__.co_firstlineno)


Note = tuple[str, str, Place | None]
"""What a `Refusal` is made of: what is refused, the advice, and the place."""


class Refusal(Exception):
    """Something is outside the subset: `what` it is, and `advice` on how to rewrite it."""

    within: Sequence[Any] = ()
    """The calls that were being compiled, from the inside out."""

    def __init__(
        self, what: str, advice: str = "", place: Place | None = None, lesson: Lesson | None = None
    ) -> None:
        super().__init__(what)
        self.what = what
        self.advice = advice
        self.place = place
        self.lesson = lesson

    def __str__(self) -> str:
        where = f"{self.place.file}, line {self.place.line}: " if self.place else ""
        return where + self.what + (f"; {self.advice}" if self.advice else "")


class SideEffect(Refusal):
    """Of a write to data that belongs to the problem, a module or a state."""


def no_native_engine(error: Exception) -> Refusal:
    """For a failure to import what the native engine needs."""
    return Refusal(f"the native engine cannot be loaded ({error})", "it needs llvmlite and ctypes")


class Fault(Refusal):
    """The compiler went wrong, through no fault of the user's."""

    def __init__(self, what: str, place: Place | None = None) -> None:
        super().__init__(what, "that is a bug in searchkit, so please report it", place)


class FaultWarning(RuntimeWarning):
    """Tells of a `Fault`. The search goes on in Python."""


class Reasons:
    """Why and where a program may decline. Both are packed into the code that it returns."""

    def __init__(self) -> None:
        self._whys: dict[str, int] = {}
        self._places: dict[Place | None, int] = {None: 0}
        self.lessons: dict[str, Lesson] = {}
        """What some of the reasons teach. `OVERFLOW` and `NEEDS_NUMPY` teach of their place."""

    def code(self, why: str) -> int:
        return DECLINED - self._whys.setdefault(why, len(self._whys))

    def place_code(self, place: Place | None) -> int:
        return _MOST_REASONS * self._places.setdefault(place, len(self._places))

    def explain(self, code: int) -> Refusal:
        where, which = divmod(DECLINED - code, _MOST_REASONS)
        why, place = list(self._whys)[which], list(self._places)[where]
        lessons = {OVERFLOW: (place, OVERFLOW), NEEDS_NUMPY: ((place, NEEDS_NUMPY), True)}
        return Refusal(
            why, place=place, lesson=(lessons | self.lessons if place else self.lessons).get(why)
        )


class Declined(Exception):
    """Compiled code met something that only Python can do."""

    def __init__(self, why: Refusal | str) -> None:
        super().__init__(str(why))
        self.why = why if isinstance(why, Refusal) else Refusal(why)


class Misfit(Declined):
    """The program could not go on, but one that is translated with these `assumptions` might."""

    def __init__(self, why: Refusal, assumptions: Any) -> None:
        super().__init__(why)
        self.assumptions = assumptions
