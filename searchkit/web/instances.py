"""From a query to its position: the instance is made, then edited, and then played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any
from warnings import catch_warnings

from searchkit import InputError, Problem
from searchkit.app.catalog import Puzzle
from searchkit.app.fields import read_all
from searchkit.app.position import Position
from searchkit.app.records import replayed
from searchkit.errors import brief
from searchkit.mixins import Adjustable, Savable
from searchkit.run.contract import check_class, leftovers
from searchkit.support.hooks import hook
from searchkit.text import Ambiguous, LacksOptions, read_text
from searchkit.visual.wording import label_of
from searchkit.web.query import Edit, Query, Source

_CATCHING_WARNINGS = Lock()
"""Only one thread at a time can catch warnings."""


@dataclass
class Instance:
    """A problem as it was made, and as it was last edited, which saves doing the edits again."""

    puzzle: Puzzle
    made: Problem
    warnings: list[str]
    guesses: dict[str, str]
    """The options that were guessed, each with what to say of that."""
    record: dict[str, Any] | None
    """For a game that was read, the `options` of its example and the `moves` made from there."""
    latest: tuple[tuple[Edit, ...], Position] | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, source: Source) -> "Instance":
        with _CATCHING_WARNINGS, catch_warnings(record=True, action="always") as heard:
            problem, guesses = _made(puzzle, source)
        check_class(problem)
        said = (str(each.message) for each in heard if each.category is UserWarning)
        warnings = [*dict.fromkeys(said), *leftovers(problem)]
        return cls(puzzle, problem, warnings, guesses, _record(puzzle, problem, source))

    def position(self, query: Query) -> Position:
        """Where the moves of `query` lead, as far as they are legal."""
        position = self._start(query.edits)
        for move in query.moves:
            if not (found := _named(position, move)):
                break
            position = position.after(found[0])
        return position

    def warnings_for(self, query: Query) -> list[str]:
        """The warnings, and the guesses that no edit has settled."""
        names = (edit if isinstance(edit, dict) else edit[:1] for edit in query.edits)
        touched = set[str]().union(*names)
        guessed = (note for name, note in self.guesses.items() if name not in touched)
        return [*self.warnings, *dict.fromkeys(guessed)]

    def _start(self, edits: tuple[Edit, ...]) -> Position:
        """The first position after `edits`. It is kept, as `initial()` may build tables."""
        done, start = self.latest or ((), None)
        if start and edits == done:
            return start
        problem = start.problem if start else self.made
        if edits[: len(done)] != done:
            done, problem = (), self.made
        for edit in edits[len(done) :]:
            if isinstance(edit, dict):
                problem = self._adjusted(problem, edit)
            else:
                problem = _painted(problem, *edit)
        self.latest = edits, (start := Position.first(problem))
        return start

    def _adjusted(self, problem: Problem, options: dict[str, str]) -> Problem:
        if not (adjusted := hook(problem, Adjustable.adjusted)):
            raise InputError(f"the options of {self.puzzle.name} cannot be edited")
        fields = self.puzzle.fields("example")
        changed: Problem = adjusted(**read_all(fields, options, self.puzzle.name))
        return changed


def _made(puzzle: Puzzle, source: Source) -> tuple[Problem, dict[str, str]]:
    """The problem, and what to say of each option that had to be guessed."""
    options, notes = dict(source.options), dict[str, str]()
    content = None if puzzle.reads_labels else source.content
    while True:
        try:
            return puzzle.make(content, options, seed=source.seed), notes
        except LacksOptions as error:
            if error.guesses.keys() <= notes.keys():
                raise
            options |= error.guesses
            notes |= dict.fromkeys(error.guesses, error.note)


def choices_of(error: BaseException) -> dict[str, Any]:
    """What the page needs to offer the readings of an input, if `error` has any."""
    if not isinstance(error, Ambiguous):
        return {}
    return {"cause": error.cause, "choices": [each._asdict() for each in error.choices]}


def _record(puzzle: Puzzle, problem: Problem, source: Source) -> dict[str, Any] | None:
    options: Mapping[str, str]
    moves: Sequence[Any]
    if (content := source.content) is None:
        return None
    if puzzle.reads_labels:
        text = content if isinstance(content, str) else read_text(content)
        options, moves = dict(source.options), replayed(Position.first(problem), text).history
    elif moves_played := hook(problem, Savable.moves_played):
        options, moves = moves_played()
    else:
        return None
    return {"options": dict(options), "moves": [label_of(problem, move) for move in moves]}


def _painted(problem: Problem, brush: str, row: int, column: int) -> Problem:
    if brush not in problem.brushes():
        raise InputError(f"there is no brush {brief(brush)}")
    return problem.paint(brush, row, column)


def _named(position: Position, move: int | str) -> list[Any]:
    """The legal moves that have this place among the actions, or this label."""
    legal = position.legal()
    if isinstance(move, int):
        return legal[move : move + 1] if move >= 0 else []
    return [each for each in legal if label_of(position.problem, each) == move]
