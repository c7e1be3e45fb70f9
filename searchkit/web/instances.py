"""From a query to its position: the instance is made, then edited, and then played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from threading import Lock
from typing import Any
from warnings import catch_warnings

from searchkit import Problem
from searchkit.app.catalog import Maker, Puzzle, maker
from searchkit.app.fields import Field, read_all
from searchkit.app.position import Position
from searchkit.errors import brief
from searchkit.mixins import Adjustable, Savable
from searchkit.run.contract import check_class, leftovers
from searchkit.support.hooks import hook
from searchkit.text import Ambiguous, LacksOptions, read_text
from searchkit.visual.wording import label_of
from searchkit.web.moves import Illegal, after
from searchkit.web.query import Edit, Move, Query, Source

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
    unknown: list[str]
    """The options that were left out, as the puzzle has none of that name."""
    latest: tuple[tuple[Edit, ...], Position] | None = None
    played: tuple[tuple[Move, ...], Sequence[Position]] = (), ()

    @classmethod
    def of(cls, puzzle: Puzzle, source: Source) -> "Instance":
        known = puzzle.fields(maker_of(puzzle, source))
        unknown = [name for name, _ in source.options if name not in known]
        source = source._replace(options=tuple(each for each in source.options if each[0] in known))
        with _CATCHING_WARNINGS, catch_warnings(record=True, action="always") as heard:
            problem, guesses = _made(puzzle, source)
        check_class(problem)
        said = (str(each.message) for each in heard if each.category is UserWarning)
        warnings = [*dict.fromkeys(said), *leftovers(problem)]
        return cls(puzzle, problem, warnings, guesses, _record(puzzle, problem, source), unknown)

    def position(self, query: Query) -> Position:
        """Where the moves of `query` lead, as far as they are legal."""
        return self.play(query)[0]

    def play(self, query: Query) -> tuple[Position, str | None]:
        """The `position`, and why the next move could not be made, if there is one.

        The last line of play is kept, so that only the moves that differ from it are made.
        """
        start, (moves, line) = self._start(query.edits), self.played
        shared = sum(takewhile(bool, map(eq, moves, query.moves))) if start in line[:1] else 0
        line, refusal = [start, *line[1 : shared + 1]], None
        try:
            for move in query.moves[shared:]:
                line.append(after(line[-1], move))
        except Illegal as error:
            refusal = str(error)
        self.played = query.moves[: len(line) - 1], line
        return line[-1], refusal

    def warnings_for(self, query: Query) -> list[str]:
        """The warnings, the guesses that no edit has settled, and what the puzzle does not have."""
        options = [name for edit in query.edits if isinstance(edit, dict) for name in edit]
        brushes = [edit[0] for edit in query.edits if not isinstance(edit, dict)]
        touched, known = {*options, *brushes}, self.adjustable()
        notes = [note for name, note in self.guesses.items() if name not in touched]
        unknown = [*self.unknown, *(name for name in options if name not in known)]
        lacks = [f"option {brief(name)}" for name in unknown]
        lacks += [f"tool {brief(name)}" for name in brushes if name not in self.made.brushes()]
        notes += [f"{self.puzzle.name} has no {lack}, so that is left out" for lack in lacks]
        return [*self.warnings, *dict.fromkeys(notes)]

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
            elif edit[0] in problem.brushes():
                problem = problem.paint(*edit)
        self.latest = edits, (start := Position.first(problem))
        return start

    def adjustable(self) -> dict[str, Field]:
        """The options that an edit can change."""
        return self.puzzle.fields("example") if hook(self.made, Adjustable.adjusted) else {}

    def _adjusted(self, problem: Problem, options: dict[str, str]) -> Problem:
        fields, adjusted = self.adjustable(), hook(problem, Adjustable.adjusted)
        known = {name: text for name, text in options.items() if name in fields}
        if not (adjusted and known):
            return problem
        changed: Problem = adjusted(**read_all(fields, known, self.puzzle.name))
        return changed


def maker_of(puzzle: Puzzle, source: Source) -> Maker:
    """The class method that takes the options of `source`."""
    return maker(None if puzzle.reads_labels else source.content, source.seed)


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
        options, moves = dict(source.options), Position.first(problem).after_labels(text).history
    elif moves_played := hook(problem, Savable.moves_played):
        options, moves = moves_played()
    else:
        return None
    return {"options": dict(options), "moves": [label_of(problem, move) for move in moves]}
