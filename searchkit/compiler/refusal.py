"""How the native engine says no: before it runs, or on the way."""

from typing import Any, NamedTuple

NO_MEMORY, TOO_WIDE, TOO_LONG, DECLINED = -1, -2, -3, -4
"""What compiled code returns when it cannot go on. From `DECLINED` down, see `Reasons`."""

_MOST_REASONS = 2**16


class Place(NamedTuple):
    file: str
    line: int


class Refusal(Exception):
    """Something is outside the subset: `what` it is, and `advice` on how to rewrite it."""

    def __init__(self, what: str, advice: str = "", place: Place | None = None) -> None:
        super().__init__(what)
        self.what = what
        self.advice = advice
        self.place = place

    def __str__(self) -> str:
        where = f"{self.place.file}, line {self.place.line}: " if self.place else ""
        return where + self.what + (f"; {self.advice}" if self.advice else "")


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

    def code(self, why: str) -> int:
        return DECLINED - self._whys.setdefault(why, len(self._whys))

    def place_code(self, place: Place | None) -> int:
        return _MOST_REASONS * self._places.setdefault(place, len(self._places))

    def explain(self, code: int) -> str:
        place, why = divmod(DECLINED - code, _MOST_REASONS)
        return str(Refusal(list(self._whys)[why], place=list(self._places)[place]))


class Declined(Exception):
    """Compiled code met something that only Python can do."""


class Misfit(Declined):
    """A value was `too_wide`, or else too long, for the containers of `program`."""

    def __init__(self, program: Any, too_wide: bool) -> None:
        super().__init__("the states kept growing")
        self.program = program
        self.too_wide = too_wide
