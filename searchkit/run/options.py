"""The options that every verb takes, checked once."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from threading import Event
from typing import Any, Literal, TypedDict

from searchkit.errors import InputError, brief
from searchkit.results import Stats

Engine = Literal["auto", "python", "native"]


class Keywords(TypedDict, total=False):
    """The keywords of every verb; see `solve`."""

    start: Any
    starts: Iterable[Any] | None
    engine: Engine
    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None
    cancel: Event | None
    progress: bool | Callable[[Stats], object] | None
    workers: int | None
    executor: Any
    checkpoint: str | PathLike[str] | None
    on_best: Callable[[Any], object] | None


@dataclass(frozen=True)
class Options:
    """`Keywords` with their defaults."""

    start: Any = None
    starts: tuple[Any, ...] | None = None
    engine: Engine = "auto"
    time_limit: float | None = None
    node_limit: int | None = None
    memory_limit: int | None = None
    cancel: Event | None = None
    progress: bool | Callable[[Stats], object] | None = None
    workers: int | None = None
    executor: Any = None
    checkpoint: str | PathLike[str] | None = None
    on_best: Callable[[Any], object] | None = None

    def __post_init__(self) -> None:
        if self.engine not in ("auto", "python", "native"):
            raise InputError(f"engine must be 'auto', 'python' or 'native', not {self.engine!r}")
        for name in ("time_limit", "node_limit", "memory_limit"):
            if getattr(self, name) is not None:
                require_number(name, getattr(self, name), least=0)
        if self.workers is not None:
            require_whole("workers", self.workers, least=1)
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            raise InputError(f"cancel must be a threading.Event, not {self.cancel!r}")
        if not (self.progress in (None, False, True) or callable(self.progress)):
            raise InputError(f"progress must be True or a function, not {self.progress!r}")
        if not (self.on_best is None or callable(self.on_best)):
            raise InputError(f"on_best must be a function, not {self.on_best!r}")
        if self.starts is not None and self.start is not None:
            raise InputError("give start or starts, not both")
        if self.starts is not None and self.split:
            raise InputError("starts takes no workers, executor or checkpoint: use start")

    @property
    def has_start(self) -> bool:
        """Whether the caller has given a state in place of `initial()`."""
        return self.start is not None or self.starts is not None

    @property
    def split(self) -> bool:
        """Whether the search is to be cut into units of work."""
        return (self.workers or 1) > 1 or self.executor is not None or self.checkpoint is not None


def read_options(keywords: Keywords) -> Options:
    """`keywords`, checked."""
    for name in keywords.keys() - Keywords.__annotations__.keys():
        raise InputError(f"there is no option {name}; use {', '.join(Keywords.__annotations__)}")
    given: dict[str, Any] = dict(keywords)
    if (starts := keywords.get("starts")) is not None:
        if isinstance(starts, str | bytes) or not isinstance(starts, Iterable):
            raise InputError(f"starts must be a list of states, not {brief(starts)}: one is start=")
        given["starts"] = tuple(starts)
    return Options(**given)


def require_number(name: str, value: object, least: float) -> None:
    """Raise unless `value` is a number, `least` or more."""
    if not isinstance(value, Real) or math.isnan(value) or value < least:
        raise InputError(f"{name} must be a number, {least} or more, not {value!r}")


def require_whole(name: str, value: object, least: int) -> None:
    """Raise unless `value` is an int, `least` or more."""
    if not isinstance(value, int) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")
