"""What one translation assumes.

The first assumes the cheap case: ints fit in 64 bits, sets may have any order, a sample shows how
large values get. A refusal or a decline may carry a lesson that says otherwise, and the program is
then translated again with it. A lesson is a topic and a value:

    (BITS, 256)                               wide ints have so many bits
    (a line, OVERFLOW)                        arithmetic there needs wide ints
    ((a line, "factorial()"), a shape)        what that call-out returns
    ((a line, NEEDS_NUMPY), True)             NumPy's own functions are called there
    ((a name, IS_MEMO), True)                 the dict with that name is a cache
    ((a name, NO_SCRATCH), True)              the attribute with that name is an ordinary one
    ((a line, IN_PYTHON), its refusal)        the function defined there is called in Python
    ((a line, TRIES_MOVES), its refusal)      the method defined there gets a copy of its state
"""

import sys
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from searchkit.compiler.refusal import OVERFLOW, Lesson, Place

BITS, IS_MEMO, IN_PYTHON = "bits", "names a memo dict", "is called in Python"
TRIES_MOVES = "changes its state and puts it back"
NO_SCRATCH = "is no scratch attribute"

IN_ORDER: Lesson | None = ("sets have order", True) if sys.version_info < (3, 15) else None
"""Sets need CPython's order. None on a version of Python that the library is not tested against."""
BY_IDENTITY: Lesson = "objects have identity", True
READS_LINKS: Lesson = "reads links", True
"""The search follows a link from one object to another of its class, so links must be stored."""
SEE_ALL: Lesson = "see all", True
"""A guess may have missed a type. So the shape of large data is to be found from all its items, and
that of a helper's result from real calls."""
FILLS_PROPERTIES: Lesson = "fills properties", True
"""Each `cached_property` is worked out at once, and not when the search first comes to it."""

_MOST_LESSONS = 16
"""On one topic. The topics are no more than the lines of the program."""
_MANY_PLACES = 3
"""After so many lines have overflowed, all of the user's arithmetic is wide."""


@dataclass(frozen=True)
class Assumptions:
    lessons: tuple[Lesson, ...] = ()
    width: int = 0
    """How often a number has been too wide for the container that stores it."""
    length: int = 0
    """How often a sequence has been too long for it."""

    @cached_property
    def learnt(self) -> dict[Hashable, Any]:
        """The newest lesson on each topic."""
        return dict(self.lessons)

    @cached_property
    def sets_have_order(self) -> bool:
        return IN_ORDER in self.lessons

    @cached_property
    def has_identity(self) -> bool:
        return BY_IDENTITY in self.lessons

    @cached_property
    def trial_moves(self) -> list[Any]:
        """For each method that gets a copy of its state, why it does."""
        topics = (topic for topic in self.learnt if isinstance(topic, tuple))
        return [self.learnt[topic] for topic in topics if topic[-1] == TRIES_MOVES]

    @cached_property
    def overflowed(self) -> list[Hashable]:
        return [place for place, value in self.learnt.items() if value == OVERFLOW]

    def is_wide_at(self, place: Place | None) -> bool:
        return bool(place) and (place in self.overflowed or len(self.overflowed) >= _MANY_PLACES)

    def covers(self, other: Self) -> bool:
        """Whether a program that was written with these serves where `other` are needed."""
        is_roomy = self.width >= other.width and self.length >= other.length
        return is_roomy and all(lesson in self.lessons for lesson in other.lessons)

    def taught(self, lesson: Lesson | None) -> Self | None:
        """With one more lesson, if that is new and its topic has not had too many."""
        if lesson is None or lesson in self.lessons:
            return None
        if sum(topic == lesson[0] for topic, _ in self.lessons) >= _MOST_LESSONS:
            return None
        return replace(self, lessons=(*self.lessons, lesson))

    def roomier(self, too_wide: bool) -> Self | None:
        """For wider numbers, or else for longer sequences, unless that has gone far enough."""
        width, length = self.width + too_wide, self.length + (not too_wide)
        return replace(self, width=width, length=length) if width <= 2 and length <= 5 else None
