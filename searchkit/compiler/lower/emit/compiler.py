"""The state of one function that is being written. The rest of `lower` is handed it as `c`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import wraps
from types import FunctionType, NoneType
from typing import Any, NamedTuple, TypeVar, cast

from searchkit.compiler.cache.sources import Source
from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.front.nodes import Function
from searchkit.compiler.front.scope import scope_of
from searchkit.compiler.library.sets import BY_ORDER
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.dialect import dialect_of
from searchkit.compiler.lower.emit.flow import Flow, Merge, Variable, Variables
from searchkit.compiler.lower.emit.unit import Cell, Routine, Unit
from searchkit.compiler.lower.emit.values import Keywords, Transient, Value, known
from searchkit.compiler.refusal import NO_ROOM, Fault, Place, Refusal, SideEffect
from searchkit.compiler.types.shapes import Shape, Site, Union
from searchkit.signals import pass_on_signal

F = TypeVar("F", bound=Callable[..., Any])

WRITERS: dict[object, Callable[..., Any]] = {}
"""The functions whose code is written directly, with no source to compile. Each writer takes the
compiler and the arguments, and returns a value or None."""

_LIMITS, _OUTGREW = (NO_ROOM, BY_ORDER), "an integer outgrew"
"""Reasons to decline that are limits of compiled code. At these, Python would not raise."""


def implements(*functions: object) -> Callable[[F], F]:
    def register(writer: F) -> F:
        WRITERS.update(dict.fromkeys(functions, writer))
        return writer

    return register


def for_each_type(write: F) -> F:
    """`write(c, ...)` is given no union: it is called for each option of a positional argument."""

    @wraps(write)
    def split(c: Compiler, /, *arguments: Any, **keywords: Any) -> Any:
        for at, one in enumerate(arguments):
            if type(one) is Value and type(one.shape) is Union:
                before, after = arguments[:at], arguments[at + 1 :]
                return c.split(one, lambda option: split(c, *before, option, *after, **keywords))  # noqa: B023
        return write(c, *arguments, **keywords)

    return cast(F, split)


@contextmanager
def replaced(owner: object, **attributes: object) -> Iterator[None]:
    """Within this, `owner` has these values for some of its attributes."""
    outer = {name: getattr(owner, name) for name in attributes}
    for name, value in attributes.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name, value in outer.items():
            setattr(owner, name, value)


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
    """The frame that called it; for a generator, the one that loops over it."""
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
        self.dialect = dialect_of(self.function)

    def with_callers(self) -> list[Frame]:
        return [self, *self.caller.with_callers()] if self.caller else [self]

    def enclosing(self) -> list[Frame]:
        """The frames of the functions that it is nested in, from the inside out."""
        return [self.parent, *self.parent.enclosing()] if self.parent else []

    @property
    def python_frames(self) -> int:
        """How many frames Python would need to get here from the start of the routine."""
        is_called_back = self.caller is not None and not self.caller.dialect.runs_in_python
        own = 1 + is_called_back if self.dialect.runs_in_python else 0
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
    write_body: Callable[[Compiler, Frame], Value]
    before_start: Callable[[], None]
    """Writes what is to be checked when it is first looped over."""


class ReorderedLoop(NamedTuple):
    """A loop of `frame` that takes items in another order, or earlier, than Python."""

    why: str
    frame: Frame
    shuffled: int
    variables: Variables
    """The variables that existed before it."""


@dataclass
class Miss:
    """The code that runs when a key is not in a cache, which a later hit will leave out."""

    variables: Variables
    """The variables that existed before it."""
    is_real: bool
    """False until the dict is known to be the user's, and not one that the method has made."""


class Handler(NamedTuple):
    """Where the exceptions of some `kinds` go; nowhere, if they are left to Python."""

    kinds: tuple[type, ...]
    merge: Merge | None
    shuffled: int


class Compiler(Flow, ABC):
    def __init__(self, unit: Unit, routine: Routine) -> None:
        super().__init__(unit.constants, unit.reasons, unit.paths)
        self.unit = unit
        self.routine = routine
        self.path = routine.path
        self.bindings = unit.bindings
        self.changed: dict[Site, bool] = {}
        """The lists that this function changes, each with whether it may grow."""
        self.effects: list[Effect] = []
        """The effects of the code so far, in order."""
        self.writes: list[Site | Variable] = []
        """The lists that it has changed, and the variables of other frames, in order."""
        self.reordered: list[ReorderedLoop] = []
        self.miss: Miss | None = None
        self.frame: Frame
        self.active: list[Function] = []
        self.handlers: tuple[Handler, ...] = ()
        """The `except` clauses around this code, the nearest first."""
        self.origins: dict[tuple[str, ...], tuple[Shape, Source]] = {}
        """By their registers, where the inputs that have been read come from."""
        self.wants_memo = False
        self.hand_backs = 0
        """How many declines the library has written, after which Python may well go on."""
        self.hashing = False
        """Whether this code works out a hash that Python never sees, and so may be another."""
        self.rounds = False
        """Whether this code hands values to a function that may round, as NumPy's sums do."""
        self.shuffled = 0
        """How many loops over sets are around this code."""
        self.reads: list[Hashable] = []
        """The variables and the lists' sites that have been read, in order."""
        self.read_ahead: list[Hashable] = []
        """The `reads` that a running generator has made earlier than Python would."""
        self.cells: dict[Cell, tuple[str, str]] = {}
        """For each that it uses, the address that this code goes by, and that in the workspace."""

    @abstractmethod
    def call(self, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
        """Write `callee(*arguments, **keywords)`, and return its value."""

    def library(self, function: object, *arguments: Value) -> Value:
        """Write a call of a built-in, a primitive or a function of the library."""
        return self.call(known(function), arguments, {})

    @contextmanager
    def entered(
        self, frame: Frame, active: list[Function], place: Place | None = None
    ) -> Iterator[None]:
        """Within this, the code belongs to `frame`."""
        outer = getattr(self, "frame", frame), self.active, self.place
        self.frame, self.active, self.place = frame, active, place or self.place
        try:
            yield
        except Refusal as refusal:
            self.located(refusal)
            raise
        except (DeadEnd, RecursionError, MemoryError):
            raise
        except Exception as error:  # Whatever surprises the compiler can still run in Python.
            pass_on_signal(error)
            raise Fault(f"the compiler failed here with {error!r}", self.place) from error
        finally:
            self.frame, self.active, self.place = outer

    def uncaught(self, kind: type = BaseException) -> AbstractContextManager[None]:
        """Within this, such exceptions are left to Python, unless a new `try` takes them."""
        barrier = Handler((kind,), None, 0)
        return replaced(self, handlers=(barrier, *self.handlers) if self.handlers else ())

    def located(self, refusal: Refusal) -> Refusal:
        """`refusal`, with this line and the calls around it, unless it has its own."""
        refusal.place = refusal.place or self.place
        if not refusal.within:
            frames = filter(None, [getattr(self, "frame", None), *self.routine.first_frames()])
            refusal.within = [(self, one) for frame in frames for one in frame.with_callers()]
        return refusal

    def mistake(self, what: str, advice: str = "", kind: type[Refusal] = Refusal) -> DeadEnd:
        """Refuse an operation on these shapes, unless they widen to some that allow it."""
        self.mistakes.append(self.located(kind(what, advice)))
        return self.decline(what)

    def leave_to_python(self, why: str) -> DeadEnd:
        """Decline, where what Python goes on to do has not been shown to be harmless."""
        self.routine.has_unseen_code = True
        return self.decline(why)

    def mistyped(self, what: str, *values: Value, advice: str = "") -> DeadEnd:
        """Refuse `what`, filled in with the types of `values`. With None, Python raises too."""
        kinds = [object if isinstance(value.shape, Union) else value.type for value in values]
        text = what.format(*(f"a value of type {kind.__name__}" for kind in kinds))
        if NoneType in kinds:
            return self.decline(f"{text} fails")
        return self.mistake(f"{text} does not compile", advice or "see the list of what compiles")

    def side_effect(self, what: str, advice: str = "change a copy") -> DeadEnd:
        """Refuse a write to the user's data; or decline at it, if the value may also be a copy."""
        self.routine.has_unseen_code = True
        return self.mistake(f"this changes {what}", advice, SideEffect)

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
        """The address of a word of the workspace, or of the variable that stands for it."""
        if (offset, llvm_type) not in self.cells:
            variable = at = self.name()
            self.prologue.append(f"{at} = getelementptr inbounds i8, ptr %work, i64 {offset}")
            if self.routine.copies_cells:
                variable, first = self.variable(llvm_type), self.name()
                self.prologue += [
                    f"{first} = load {llvm_type}, ptr {at}",
                    f"store {llvm_type} {first}, ptr {variable}",
                ]
            self.cells[offset, llvm_type] = variable, at
        return self.cells[offset, llvm_type][0]

    @contextmanager
    def lending(self, cells: Sequence[Cell]) -> Iterator[None]:
        """Within this, another function may use these words in the workspace."""
        for cell in cells:
            self._move(cell[1], self.cell(*cell), self.cells[cell][1])
        yield
        for cell in cells:
            self._move(cell[1], self.cells[cell][1], self.cell(*cell))

    def leave(self, code: str) -> None:
        for (_, llvm_type), (variable, at) in self.cells.items():
            self._move(llvm_type, variable, at)
        self.do(f"ret i64 {code}")

    def _move(self, llvm_type: str, source: str, target: str) -> None:
        if source != target:
            self.do(f"store {llvm_type} {self.op(f'load {llvm_type}, ptr {source}')}, ptr {target}")
