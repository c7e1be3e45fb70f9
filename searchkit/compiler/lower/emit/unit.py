"""A program in the making: its functions, each written again only when what it relied on changes.

    step   calls  actions(Held, Seq(tuple, INT))  and  result(Held, Seq(tuple, INT), INT)
    The states turn out to need a wider shape: `step` is stale, and calls two new functions.

Once nothing is stale, `link` gives the text of all that can be reached from the entries.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from searchkit.compiler.assumptions import BITS, IN_ORDER, NO_SCRATCH, Assumptions
from searchkit.compiler.bindings import DEEPEST_RECURSION, Bindings, Counted, Table
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library.sets import BY_ORDER
from searchkit.compiler.lower.emit.builder import Constants
from searchkit.compiler.lower.emit.flow import Paths
from searchkit.compiler.refusal import NO_LINKS, Lesson, Note, Place, Reasons, Refusal
from searchkit.compiler.types.facts import Fact, Learning, Reader
from searchkit.compiler.types.shapes import NEVER, Shape, Site

_IF_HOT = "if it is called for most states, look its answers up in a table made in __init__"
_FOR_ORDER = "the order of a set needs it too, which a loop over sorted(...) avoids"
_MOST_WRITINGS = 40
_MOST_INLINED = 5000
"""The lines that inlining a function may add to optimised code."""
_LATE = re.compile(r"«(\d+)»")

_COUNTED = """\
define internal i64 @{one.name}({one.parameters}) nounwind {{
%depth = load i64, ptr %scratch.end
%shallow = icmp ult i64 %depth, {most}
br i1 %shallow, label %call, label %stop
call:
%deeper = add i64 %depth, 1
store i64 %deeper, ptr %scratch.end
%code = call i64 @{one.name}.body({one.parameters})
store i64 %depth, ptr %scratch.end
ret i64 %code
stop:
ret i64 {code}
}}
"""
"""A way into a recursive function that counts the depth, in the word after the scratch memory."""

Cell = tuple[int, str]
"""A word of the workspace: its offset, and its LLVM type."""


class Summary(NamedTuple):
    """What a caller needs to know of a function."""

    result: Shape = NEVER
    changes: tuple[tuple[Site, bool], ...] = ()
    """The lists that it changes, each with whether that may put new memory into it."""
    mistakes: tuple[Refusal, ...] = ()
    effects: frozenset[Effect] = frozenset()
    cells: tuple[Cell, ...] = ()
    """The words of the workspace that it uses."""

    @property
    def keeps_memory(self) -> bool:
        return not self.result.is_flat or any(grows for _, grows in self.changes)


class Routine(Reader):
    """One LLVM function."""

    parameters: str
    linkage = "internal "
    is_cold = False
    copies_cells = False
    """Whether it keeps the words of the workspace in variables, until it returns."""

    def __init__(self, unit: Unit, name: str) -> None:
        self.unit = unit
        self.name = name
        self.path = unit.paths.setdefault((0, self), len(unit.paths) + 1)
        self.summary = Fact[Summary | None](unit, Summary())
        """None if it cannot be a function, and must be inlined."""
        self.text = ""
        self.callees: Counter[Routine] = Counter()
        self.call_outs: list[tuple[Place | None, str]] = []
        """The place and the name of each call into Python."""
        self.mistakes: list[Refusal] = []
        self.has_unseen_code = False
        """Whether some of the user's code was left out of it, and so may have side effects."""
        self.frames = 0
        """The most of Python's frames that lie between it and a function that it calls."""
        self.is_open = False
        self._writings = 0

    def write(self) -> tuple[str, Summary | None]:
        """The text of its body, and its summary."""
        raise NotImplementedError

    def first_frames(self) -> list[Any]:
        """The call for which it was first written, then that of its caller, and so on."""
        return []

    def refresh(self) -> None:
        """Write it until it is not stale."""
        outer, self.unit.reader, self.is_open = self.unit.reader, self, True
        try:
            while self.stale:
                self._writings += 1
                if self._writings > _MOST_WRITINGS:
                    raise Refusal("a state or a list nests without bound", NO_LINKS)
                self.stale = self.has_unseen_code = False
                self.callees, self.call_outs = Counter(), []
                try:
                    self.text, summary = self.write()
                except Refusal as refusal:
                    if not self.unit.learns_from(refusal, self):
                        raise
                    self._writings = 0
                else:
                    self.summary.set(summary)
        except Refusal:
            self.stale, self._writings = True, 0
            raise
        finally:
            self.unit.reader, self.is_open = outer, False


class Unit(Learning):
    def __init__(self, bindings: Bindings, assumptions: Assumptions) -> None:
        self.bindings = bindings
        self.assumptions = assumptions
        self.has_seen_only_part = False
        """Whether it has guessed the shape of some large data from its first items."""
        self.guessing: set[Hashable] = set()
        """The functions, by their topics, that rely on a guess at what a helper returns."""
        self.bits = Fact[int](self, assumptions.learnt.get(BITS, 64))
        """The width of the widest int so far."""
        self.python_helpers: dict[str, Note] = {}
        """By name, the user's functions that are called in Python, each with its refusal."""
        self.writes_arrays = Fact(self, False)
        self.sees_default_keys = Fact(self, False)
        """Whether it can tell which keys a `defaultdict` of the user's has."""
        self.asks_types = False
        """Whether it takes the `type` of a container that it has not made, which may be frozen."""
        self.collects_refusals = False
        """Whether to go on past a refused statement, for the sake of the other refusals."""
        self.references: dict[int, tuple[object, Source]] = {}
        """By identity, the objects whose addresses are inputs."""
        self.tables: dict[Hashable, tuple[Table, list[Site]]] = {}
        """The caches in the order of their memory, each with its keys, values and index."""
        self.tallies: dict[Counted, Place | None] = {}
        """In the order of their memory, each with the first line that counts in it."""
        self.logs: dict[Counted, Place | None] = {}
        """The lists of the user's that it appends to, each with the first line that does."""
        self.has_effects = Fact(self, False)
        """Whether it fills a dict of the user's, or has a tally."""
        self.may_drop_links = False
        """Whether Python will rebuild each state that it shows, and with that the links in it."""
        self.frames_a_call = 0
        """Once it is linked: the most of Python's frames that one turn of a recursion may take."""
        self.deep_copies = Fact(self, False)
        self.pause: Callable[[], None] = lambda: None
        """Called between any two statements. It may wait, or raise."""
        self.constants = Constants()
        self.reasons = Reasons()
        if IN_ORDER:
            self.reasons.lessons[BY_ORDER] = IN_ORDER
        self.paths: Paths = {}
        self.sites: dict[int, Site] = {}
        self.routines: dict[Hashable, list[Routine]] = {}
        self.inlined: set[Hashable] = set()
        self.large: set[object] = set()
        """The library's functions that came to much code where they were inlined."""
        self.called: set[object] = set()
        """The Python functions that have been compiled."""
        self.depth = 0
        """How many functions are being written at once, each for a call in the one before."""
        self.changed = defaultdict[type, Fact[frozenset[str]]](lambda: Fact(self, frozenset()))
        """By class, the attributes that are set on its objects after their `__init__`."""
        self.lazy_fields = defaultdict[type, Fact[dict[str, Any]]](lambda: Fact(self, {}))
        """Those that its stored objects lack, each with the function that works it out."""
        self._stored: dict[Hashable, Fact[Shape]] = {}
        self._lessons: dict[Hashable, Fact[Any]] = {}
        self._late: list[Callable[[], object]] = []
        size = self.late(lambda: bindings.given_size)
        self.given = f"ptr noalias readonly dereferenceable({size}) %given"
        """The parameter that points to the inputs."""

    def lesson(self, topic: Hashable) -> Fact[Any]:
        """What is known on a topic that may be learnt in the middle of a translation, or None."""
        if topic not in self._lessons:
            self._lessons[topic] = Fact(self, self.assumptions.learnt.get(topic))
        return self._lessons[topic]

    def learns_from(self, refusal: Refusal, within: Routine | None = None) -> bool:
        """Whether it has found a way round `refusal`, and made stale the functions that need it.

        `within` is the function whose writing was cut short. It must be one of those.
        """
        return False

    def stored(self, key: Hashable, first: Shape = NEVER) -> Fact[Shape]:
        """The shape of what is kept in a part of the workspace."""
        if key not in self._stored:
            self._stored[key] = Fact(self, first)
        return self._stored[key]

    def doubt_of_scratch(self, name: str) -> Lesson | None:
        """The lesson that a method which sets `name` may just be changing a new object."""
        lesson = (name, NO_SCRATCH), True
        return None if lesson in self.assumptions.lessons else lesson

    def lazy_names(self) -> frozenset[str]:
        return frozenset(name for fields in self.lazy_fields.values() for name in fields.value)

    def late(self, operand: Callable[[], object]) -> str:
        """Stands for an operand that is asked for only when the program is linked."""
        self._late.append(operand)
        return f"«{len(self._late) - 1}»"

    def settle(self, entries: Sequence[Routine]) -> None:
        """Write until nothing is stale. Callers go first, as they may cease to call."""
        for entry in cycle(entries):
            if not any(one.stale for one in _reached(entries, {})):
                break
            while stale := [one for one in _reached([entry], {}) if one.stale]:
                stale[-1].refresh()
        for entry in () if self.collects_refusals else entries:
            for mistake in (entry.summary.value or Summary()).mistakes:
                if not self.learns_from(mistake):
                    raise mistake
                return self.settle(entries)

    def call_out_notes(self, entries: Sequence[Routine]) -> list[Note]:
        """For each call into Python that can be reached from `entries`, why it is one."""
        notes = []
        calls = (call for one in self.in_use(entries) for call in one.call_outs)
        for place, name in dict.fromkeys(calls):
            if why := self.python_helpers.get(name):
                notes.append((f"{why[0]}, so all of {name} runs in Python", *why[1:]))
            elif name == "hash()":
                what = "hash() of a string, a float or None has no compiled version"
                notes.append((what, _FOR_ORDER, place))
            else:
                notes.append((f"{name} has no compiled version", _IF_HOT, place))
        return notes

    def in_use(self, entries: Sequence[Routine]) -> list[Routine]:
        return list(_reached(entries, {}))

    def link(self, entries: Sequence[Routine]) -> str:
        recursive: dict[Routine, int] = {}
        texts, sizes = [], dict[Routine, int]()
        routines = list(_reached(entries, recursive))
        self.frames_a_call = max(recursive.values(), default=0)
        uses = sum((one.callees for one in routines), Counter[Routine]())
        for one in routines:
            inlined = (sizes.get(callee, 0) * calls for callee, calls in one.callees.items())
            size = one.text.count("\n") + sum(inlined)
            is_small = (
                size * (uses[one] - 1) < _MOST_INLINED
                and one not in recursive
                and one not in entries
                and not one.is_cold
            )
            sizes[one] = size * is_small
            texts.append(self._definition(one, is_small, one in recursive))
        code = _LATE.sub(lambda found: str(self._late[int(found[1])]()), "".join(texts))
        return self.constants.text(code) + code

    def _definition(self, one: Routine, is_small: bool, is_recursive: bool) -> str:
        name, hint = one.name + ".body" * is_recursive, " inlinehint" * is_small
        hint += " noinline cold" * one.is_cold
        text = (
            f"define {one.linkage}i64 @{name}({one.parameters}) nounwind{hint} {{\n{one.text}\n}}\n"
        )
        if is_recursive:
            code = self.reasons.code("a recursion went hundreds of calls deep")
            text += _COUNTED.format(one=one, most=DEEPEST_RECURSION, code=code)
        return text


def _reached(entries: Sequence[Routine], recursive: dict[Routine, int]) -> Iterator[Routine]:
    """Each function after its callees. One of every cycle first goes into `recursive`, with the
    frames of that cycle."""
    seen: set[Routine] = set()
    path: dict[Routine | None, Iterator[Routine]] = {None: iter(entries)}
    while path:
        callee = next(next(reversed(path.values())), None)
        if callee is None:
            if finished := path.popitem()[0]:
                yield finished
        elif callee not in seen:
            seen.add(callee)
            path[callee] = iter(callee.callees)
        elif callee in path:
            ring = list(path)[list(path).index(callee) :]
            frames = sum(one.frames for one in ring if one)
            recursive[callee] = max(frames, recursive.get(callee, 0))
