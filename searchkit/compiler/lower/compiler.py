"""The state of one function being written, which every other file here is handed as `c`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FunctionType
from typing import NamedTuple

from searchkit.compiler.cache.sources import Source
from searchkit.compiler.effects.memos import mark_memos
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.front.desugar import Function, desugar
from searchkit.compiler.front.scope import scope_of
from searchkit.compiler.front.source import is_own, tree_of
from searchkit.compiler.library.sets import BY_ORDER
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.flow import Flow, Merge, Transient, Variable, Variables
from searchkit.compiler.lower.unit import Routine, Unit
from searchkit.compiler.lower.values import Value
from searchkit.compiler.refusal import NO_ROOM, Refusal
from searchkit.compiler.types.shapes import Shape, Site

_LIMITS, _OUTGREW = (NO_ROOM, BY_ORDER), "an integer outgrew"
"""Reasons to decline that are limits of compiled code. At these, Python would not raise."""


@dataclass(eq=False)
class Frame:
    """One call: that of the function being written, or one that is inlined into it."""

    number: int
    tree: Function
    function: FunctionType
    """The Python function whose text this is, or is nested in."""
    parent: Frame | None
    """The frame in whose text it is nested."""
    caller: Frame | None = None
    """For a generator, the frame that loops over it."""
    returns: Merge | None = None
    yields: Callable[[Value], None] | None = None
    turns: tuple[Callable[[], None], Callable[[], None]] | None = None
    """What `continue` and `break` do."""
    any_order: bool = False
    shuffled: int = 0
    changeable: frozenset[Variable] = frozenset()
    """For a generator, the variables that the loop over it assigns."""
    arguments: dict[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.scope = scope_of(self.tree)
        self.is_own = is_own(self.function)

    @property
    def python_frames(self) -> int:
        """How deep it lies in its routine, as Python counts: a built-in that calls back counts."""
        own = 0 if self.is_own else 2 if self.caller and self.caller.is_own else 1
        return own + (self.caller.python_frames if self.caller else 0)


@dataclass(eq=False)
class Closure(Transient):
    """A nested function or lambda."""

    tree: Function
    parent: Frame
    defaults: dict[str, Value]


@dataclass(eq=False)
class Generator(Transient):
    """A call of a generator function. Its body is written where it is looped over."""

    frame: Frame
    loops: tuple[int, ...]


class Watch(NamedTuple):
    """A loop of `frame` that takes items in another order, or earlier, than Python."""

    why: str
    frame: Frame
    shuffled: int
    variables: Variables
    """Those that were there before it."""


@dataclass
class Miss:
    """The code that runs when a key is not in a cache, which a later hit will leave out."""

    variables: Variables
    """Those that were there before it."""
    is_real: bool
    """False until the dict is known to be the user's, and not one that the method has made."""


class Handler(NamedTuple):
    """Where the exceptions of some `kinds` go; nowhere, if they are left to Python."""

    kinds: tuple[type, ...]
    merge: Merge | None
    shuffled: int


class Compiler(Flow):
    def __init__(self, unit: Unit, routine: Routine) -> None:
        super().__init__(unit.constants, unit.reasons, unit.paths)
        self.unit = unit
        self.routine = routine
        self.path = routine.path
        self.bindings = unit.bindings
        self.changed: dict[Site, bool] = {}
        """The lists that this function changes, each with whether it may grow."""
        self.effects: list[Effect] = []
        """Those of the code so far, in order."""
        self.writes: list[Site | Variable] = []
        """The lists that it has changed, and the variables of other frames, in order."""
        self.watches: list[Watch] = []
        self.misses: list[Miss] = []
        self.frame: Frame
        self.active: list[Function] = []
        self.handlers: tuple[Handler, ...] = ()
        """The `except` clauses around this code, the nearest first."""
        self.origins: dict[tuple[str, ...], tuple[Shape, Source]] = {}
        """By their registers, where the inputs that have been read come from."""
        self.wants_memo = False
        self.hashing = 0
        self.shuffled = 0
        """How many loops over sets are around this code."""
        self.reads: list[Hashable] = []
        """The variables and the lists' sites that have been read, in order."""
        self.read_ahead: list[Hashable] = []
        """Those that a running generator has read earlier than Python would."""
        self.cached: dict[tuple[int, str], tuple[str, str]] = {}
        """By offset and type, the variable for a word of the workspace, and the word's address."""

    def located(self, refusal: Refusal) -> Refusal:
        """`refusal`, with this line and the calls around it, unless it has its own."""
        refusal.place = refusal.place or self.place
        if not refusal.within:
            frames = [getattr(self, "frame", None), *self.routine.first_frames()]
            refusal.within = [(self, one) for frame in frames for one in _with_callers(frame)]
        return refusal

    def mistake(self, what: str, advice: str = "") -> DeadEnd:
        """Refuse an operation on these shapes, unless they widen to some that allow it."""
        self.mistakes.append(self.located(Refusal(what, advice)))
        return self.decline(what)

    def side_effect(self, what: str) -> DeadEnd:
        """A mistake. Where the value may also be a copy, only the run can show which it is."""
        self.routine.has_unseen_code = True
        return self.mistake(f"this changes {what}", "change a copy")

    def exit(self, why: str | int) -> str:
        is_limit = not isinstance(why, str) or why in _LIMITS or why.startswith(_OUTGREW)
        self.effects += [] if is_limit else [Effect.FAILS]
        return super().exit(why)

    def check(self, condition: str, why: str | int | type[Exception]) -> None:
        """Go on if `condition`. Otherwise decline, leave with a code, or raise."""
        if not isinstance(why, type):
            return super().check(condition, why)
        if not self._handler(why):
            return super().check(condition, f"{why.__name__} was raised")
        onward, self.block = self.fork(condition)
        self.throw(why)
        self.block = onward

    def throw(self, kind: type[BaseException]) -> DeadEnd:
        """Do as Python does at an exception, or let it. Raise what this returns."""
        merge = self._handler(kind)
        return merge.jump() if merge else self.decline(f"{kind.__name__} was raised")

    def _handler(self, kind: type[BaseException]) -> Merge | None:
        """None also within a loop over a set, where the order decides what is raised first."""
        nearest = next((one for one in self.handlers if issubclass(kind, one.kinds)), None)
        return nearest.merge if nearest and nearest.shuffled == self.shuffled else None

    def cell(self, offset: int, llvm_type: str) -> str:
        """A variable that stands for a word of the workspace until the function returns."""
        if (offset, llvm_type) not in self.cached:
            variable, at, first = self.variable(llvm_type), self.name(), self.name()
            self.prologue += [
                f"{at} = getelementptr inbounds i8, ptr %work, i64 {offset}",
                f"{first} = load {llvm_type}, ptr {at}",
                f"store {llvm_type} {first}, ptr {variable}",
            ]
            self.cached[offset, llvm_type] = variable, at
        return self.cached[offset, llvm_type][0]

    def leave(self, code: str) -> None:
        for (_, llvm_type), (variable, at) in self.cached.items():
            self.do(f"store {llvm_type} {self.op(f'load {llvm_type}, ptr {variable}')}, ptr {at}")
        self.do(f"ret i64 {code}")


def _with_callers(frame: Frame | None) -> list[Frame]:
    return [frame, *_with_callers(frame.caller)] if frame else []


def tree_for(function: FunctionType) -> Function:
    """The simplified tree of `function`."""
    return _tree(function.__code__, function)


@lru_cache(maxsize=2048)
def _tree(code: CodeType, function: FunctionType) -> Function:
    *outer, _ = code.co_qualname.split(".")
    pairs = zip(outer, [*outer[1:], ""], strict=False)
    classes = [name for name, following in pairs if "<locals>" not in (name, following)]
    tree = tree_of(function)
    if isinstance(tree, ast.FunctionDef) and not is_own(function):
        mark_memos(tree)
    return desugar(tree, classes[-1] if classes else "")
