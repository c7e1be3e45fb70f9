"""What compiled code may do besides return a value and change lists of its own."""

from enum import Enum, auto


class Effect(Enum):
    FAILS = auto()
    """Python may raise here."""
    FILLS_MEMO = auto()
    """It adds an entry to a dict of the user's, so the order and the number of its calls show."""
    WRITES_ARRAY = auto()
    """It sets an item of a NumPy array that a method has made."""
