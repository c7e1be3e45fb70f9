"""A position as the text of a file, and a list of moves as a position."""

import re

from searchkit import Game, GeneralGame, InputError, Problem
from searchkit.app.position import Position
from searchkit.errors import brief
from searchkit.families import overrides
from searchkit.mixins import Savable
from searchkit.support.hooks import hook


def has_record(problem: Problem) -> bool:
    is_listed = isinstance(problem, GeneralGame) and not _has_reader(problem)
    return is_listed or isinstance(problem, Game) or bool(hook(problem, Savable.file_text))


def record_of(position: Position, suffix: str = "") -> str:
    """A game's moves, or a puzzle as it stands, in the form that its own reader takes."""
    problem, name = position.problem, type(position.problem).__name__
    if isinstance(problem, Game):
        record = problem.transcript(position.history, suffix)
        if not (overrides(problem, "transcript") or _reloads(position, record)):
            raise InputError(
                f"{name}.parse() would not read the moves back: "
                "give the game a transcript() that it does read."
            )
        return record
    if isinstance(problem, GeneralGame) and not _has_reader(problem):
        return " ".join(map(problem.label, position.history)) + "\n"
    write = hook(problem, Savable.file_text)
    text = write(position.state) if write else ""
    if text and _reloads(position, text):
        return text
    raise InputError(f"this {name} cannot be written as a file that would load again")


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


def _has_reader(problem: Problem) -> bool:
    return overrides(problem, "parse") or overrides(problem, "load")


def _reloads(position: Position, record: str) -> bool:
    """Whether `record` gives this position. Without a reader, its moves are replayed."""
    problem = position.problem
    if not _has_reader(problem):
        return True
    try:
        return problem.key(problem.load(record.encode()).initial()) == problem.key(position.state)
    except Exception:
        return False
