"""What one request may ask of the server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The limits that the manual states."""

    request_bytes: int = 2 * 2**20
    searches: int = 4
    """How many may run at once."""
    wait_seconds: float = 3
    """How long one more waits for its turn before it is refused."""
    search_seconds: float = 30
    search_bytes: int = 2**30
