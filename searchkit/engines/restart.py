"""Why a search begins again. `Run.persist` is the one place that acts on it."""

from enum import Enum, auto

from searchkit.compiler.refusal import Declined, Fault, Refusal


class Cause(Enum):
    NATIVE_IS_CHECKED = auto()
    """Compiled code has done Python's work again, alike and faster, and is to take over."""
    SAME_ENGINE = auto()
    """The solver has other work for it."""


class Discrepancy(Fault):
    """Compiled code did not do as Python does, so nothing that it has found is kept."""

    def __init__(self, difference: str) -> None:
        super().__init__(f"compiled code differed from Python in {difference}")


Why = Cause | Refusal | Declined
"""After a `Refusal` or a `Declined`, Python takes over; but a `Misfit` gets a wider program."""


class Restart(BaseException):
    def __init__(self, why: Why) -> None:
        self.why = why
        if isinstance(why, Exception):  # Its frames would keep the abandoned search's memory.
            why.__traceback__ = why.__context__ = None
