"""How the native engine says no: before it runs, or on the way."""

from typing import Any, NamedTuple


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


class Declined(Exception):
    """Compiled code met something that only Python can do."""


class Misfit(Declined):
    """A value was `too_wide`, or else too long, for the containers of `program`."""

    def __init__(self, program: Any, too_wide: bool) -> None:
        super().__init__("the states kept growing")
        self.program = program
        self.too_wide = too_wide
