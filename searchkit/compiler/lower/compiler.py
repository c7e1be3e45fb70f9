"""The state of one function being written, which every other file here is handed as `c`."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from searchkit.compiler.bindings import Bindings
from searchkit.compiler.front.desugar import Function, desugar
from searchkit.compiler.front.scope import Scope, scope_of
from searchkit.compiler.front.source import is_own, tree_of
from searchkit.compiler.lower.builder import Constants
from searchkit.compiler.lower.flow import Facts, Flow, Merge, Transient
from searchkit.compiler.lower.values import Value
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Shape


@dataclass(eq=False)
class Frame:
    """One inlined call."""

    number: int
    tree: Function
    function: FunctionType
    """The Python function whose text this is, or is nested in."""
    parent: Frame | None
    returns: Merge | None = None
    yields: Callable[[Value], None] | None = None
    turns: tuple[Callable[[], None], Callable[[], None]] | None = None
    """What `continue` and `break` do."""
    any_order: bool = False
    shuffled: int = 0

    @property
    def scope(self) -> Scope:
        return scope_of(self.tree)

    @property
    def is_own(self) -> bool:
        return is_own(self.function)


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


class Compiler(Flow):
    def __init__(
        self,
        constants: Constants,
        reasons: list[str],
        facts: Facts,
        bindings: Bindings,
        fit: Callable[[Any, Shape], Shape],
    ) -> None:
        super().__init__(constants, reasons, facts)
        self.bindings = bindings
        self.fit = fit
        """Gives the layout in which an array keeps items of a shape."""
        self.frame: Frame
        self.active: list[Function] = []
        self.hashing = 0
        self.shuffled = 0
        """How many loops over sets are around this code."""
        self.reads: list[Hashable] = []
        """The variables and the lists' sites that have been read, in order."""
        self.read_ahead: list[Hashable] = []
        """Those that a running generator has read earlier than Python would."""
        self.cached: dict[tuple[int, str], tuple[str, str]] = {}
        """By offset and type, the variable for a word of the workspace, and the word's address."""

    def will_change(self, what: Hashable) -> None:
        if what in self.read_ahead:
            raise Refusal(
                "this changes what zip() or pairwise() is still reading", "loop over a copy"
            )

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


def tree_for(function: FunctionType) -> Function:
    """The simplified tree of `function`."""
    return _tree(function.__code__, function)


@lru_cache(maxsize=2048)
def _tree(code: CodeType, function: FunctionType) -> Function:
    *outer, _ = code.co_qualname.split(".")
    pairs = zip(outer, [*outer[1:], ""], strict=False)
    classes = [name for name, following in pairs if "<locals>" not in (name, following)]
    return desugar(tree_of(function), classes[-1] if classes else "")
