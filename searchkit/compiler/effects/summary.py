"""What compiled code may do besides return a value and change lists of its own."""

from enum import Enum


class Effect(Enum):
    FAILS = "may raise, or hand the search back to Python"
    FILLS_MEMO = "adds entries to a dict of the user's, so the order and number of its calls show"
    TALLIES = "adds to a number or a list of the user's, so the number of its calls shows"
    WRITES_ARRAY = "sets items of a NumPy array that a method has made"
