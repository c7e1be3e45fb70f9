"""A position as the text of a file, and a list of moves as a position."""

import re

from searchkit import InputError
from searchkit.app.position import Position
from searchkit.errors import brief
from searchkit.visual.families import presenter


def record_of(position: Position, suffix: str = "") -> str:
    """A game's moves, or a puzzle as it stands, in the form that its own reader takes."""
    return presenter(position.problem).file_text(position.state, position.history, suffix)


def replayed(position: Position, record: str) -> Position:
    """The position after the moves whose labels follow one another in `record`."""
    rest = words(record)
    while rest:
        spelt = {words(position.problem.label(move)): move for move in position.legal()}
        name = max((name for name in spelt if name == rest[: len(name)]), key=len, default=())
        if not name:
            number = len(position.history) + 1
            raise InputError(f"move {number} of the input, {brief(rest[0])}, is not legal")
        position, rest = position.after(spelt[name]), rest[len(name) :]
    return position


def words(label: str) -> tuple[str, ...]:
    """What matters of a move's name, so that `1 2` and `1,2` pass for `(1, 2)`."""
    return tuple(re.findall(r"[^\s,()\[\]'\"]+", label.lower()))
