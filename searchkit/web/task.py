"""The page's limits, and one request as the code that answers it sees it."""

from dataclasses import dataclass
from threading import Event

from searchkit import Stats
from searchkit.run.options import Keywords


@dataclass(frozen=True)
class Limits:
    """What one request may ask for, as the manual states."""

    request_bytes: int = 2 * 2**20
    searches: int = 4
    """How many may run at once."""
    boards: int = 4
    """How many other requests may."""
    wait_seconds: float = 3
    """How long one more search waits for its turn before it is refused."""
    search_seconds: float = 30
    search_bytes: int = 2**30
    call_seconds: float = 30
    """How long a user's code may run with no sign of progress before it is ended."""
    process_bytes: int = 2**30
    """The memory at which it is ended. A search has `search_bytes` on top of this."""


class Task:
    """A request that is being answered: its limits, and how to tell the page how far it is.

    Attributes:
        may_compile: Whether there can be a native engine where it runs.
        progress: The last report. Each report is a new object.
        delay: What to tell the person, while a user's code holds the work up.
    """

    def __init__(self, limits: Limits, may_compile: bool = True) -> None:
        self.may_compile = may_compile
        self.cancel = Event()
        self.limits: Keywords = {
            "cancel": self.cancel,
            "progress": self.show,
            "time_limit": limits.search_seconds,
            "memory_limit": limits.search_bytes,
        }
        self.delay = ""
        self.show()

    def show(self, stats: Stats | None = None, stage: str = "") -> None:
        """`stage` names work that is not yet the search."""
        self.progress = (stats or Stats()).to_dict() | {"stage": stage}

    def report(self) -> dict[str, object]:
        """What the page is to show now."""
        return self.progress | ({"stage": self.delay, "done": None} if self.delay else {})
