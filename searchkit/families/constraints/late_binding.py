"""Noticing predicates that share a loop's variable, and so all see only its last value.

Where `constraints` yields them, the variable is seen to change between two. Where they are handed
over once the loop has ended, only their source can tell.
"""

import ast
import dis
import linecache
import sys
import traceback
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from searchkit.errors import ProblemError

_UNSET = object()
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_LOOPS = ast.For, ast.While, *_COMPREHENSIONS
_EXITS = ast.Break, ast.Return, ast.Yield
_FUNCTIONS = ast.Lambda, ast.FunctionDef


class _Use(NamedTuple):
    """A function that reads a variable from outside, and what that held when it was handed over."""

    function: Any
    value: object


class SharedVariables:
    """The variables that predicates read from the scopes around them."""

    def __init__(self) -> None:
        self._uses: dict[tuple[int, str], list[_Use]] = defaultdict(list)
        """By the `id` of the variable's cell or module, and its name."""

    def note(self, predicate: object) -> None:
        """Call this as soon as `predicate` is handed over."""
        for function in _functions_in(predicate, set()):
            for name in _outer_names(function.__code__):
                home, value = _look_up(function, name)
                if value is not _UNSET:
                    self._uses[id(home), name].append(_Use(function, value))

    def check(self) -> None:
        """Call this after the last `note`, and before any predicate is called."""
        for (_, name), uses in self._uses.items():
            function, first = uses[0]
            is_changed = _differ(first, _look_up(function, name)[1])
            sharers: dict[CodeType, set[FunctionType]] = defaultdict(set)
            for use in uses:
                sharers[use.function.__code__].add(use.function)
            in_loop = (
                _outlives_loop(code, name)
                for code, made in sharers.items()
                if is_changed or len(made) > 1
            )
            if any(_differ(first, use.value) for use in uses) or any(in_loop):
                raise ProblemError(_message(function, name))
            if is_changed:  # With no loop and no second value, the last one may be what is meant.
                warnings.warn(_message(function, name), stacklevel=1)


def _message(function: FunctionType, name: str) -> str:
    code = function.__code__
    return (
        f"the predicate at {code.co_filename}:{code.co_firstlineno} uses the variable {name}, "
        "which changes after the predicate is made, as that of a loop does. So it sees only its "
        f"last value: bind it as a default, as in lambda a, b, {name}={name}: ..."
    )


def _differ(one: Any, other: Any) -> bool:
    with suppress(ValueError):  # Arrays do not say yes or no.
        return one is not other and bool(one != other)
    return True


def _functions_in(value: object, seen: set[int]) -> Iterator[FunctionType]:
    """`value` if it is a function, and the helpers that it holds."""
    held: list[object] = []
    if isinstance(value, partial):
        held = [value.func, *value.args, *value.keywords.values()]
    elif isinstance(value, FunctionType) and id(value) not in seen:
        seen.add(id(value))
        yield value
        held = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        held += [_look_up(value, name)[1] for name in value.__code__.co_freevars]
    for each in filter(callable, held):
        yield from _functions_in(each, seen)


@lru_cache(maxsize=256)
def _outer_names(code: CodeType) -> tuple[str, ...]:
    return *code.co_freevars, *sorted(_global_names(code))


def _global_names(code: CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names.union(*map(_global_names, inner))


def _look_up(function: FunctionType, name: str) -> tuple[object, object]:
    """The cell or the module that holds a variable, and its value."""
    names = function.__code__.co_freevars
    if function.__closure__ is None or name not in names:
        return function.__globals__, function.__globals__.get(name, _UNSET)
    cell = function.__closure__[names.index(name)]
    try:
        return cell, cell.cell_contents
    except ValueError:
        return cell, _UNSET


def _outlives_loop(code: CodeType, name: str) -> bool:
    """Whether the function `code` was made in a loop that has since given `name` other values.

    A loop that is still at work is a sweep, which makes and searches one problem in each turn.
    """
    loops = _loops_around(code, code.co_filename, name)
    return bool(loops) and all(loop and not _is_running(loop, code.co_filename) for loop in loops)


def _is_running(loop: Any, file: str) -> bool:
    first, last = (loop.lineno, loop.col_offset), (loop.end_lineno, loop.end_col_offset)
    for top in sys._current_frames().values():
        for frame, _ in traceback.walk_stack(top):
            if frame.f_code.co_filename == file:
                place = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
                if place[0] and first <= (place[0], place[2] or 0) < last:
                    return True
    return False


@lru_cache(maxsize=256)
def _loops_around(code: CodeType, file: str, name: str) -> list[ast.AST | None]:
    """For each function in the source that may be `code`, the loop that changes `name`, if any."""
    return [
        _changing_loop(lineage, name)
        for lineage in _functions_of("".join(linecache.getlines(file)))[code.co_firstlineno]
        if name in _names(lineage[-1], ast.Load) and not _binds(lineage[-1], name)
    ]


@lru_cache(maxsize=4)
def _functions_of(source: str) -> dict[int, list[list[ast.AST]]]:
    """By its first line, each function with the nodes that lead down to it."""
    found: dict[int, list[list[ast.AST]]] = defaultdict(list)
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        waiting: list[list[ast.AST]] = [[ast.parse(source)]]
        while waiting:
            lineage = waiting.pop()
            if isinstance(node := lineage[-1], _FUNCTIONS):
                first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
                found[first].append(lineage)
            waiting += [[*lineage, child] for child in ast.iter_child_nodes(node)]
    return found


def _changing_loop(lineage: list[ast.AST], name: str) -> ast.AST | None:
    """Looks outwards from the function, as far as the scope that `name` belongs to."""
    is_outer = False
    for node in reversed(lineage[:-1]):
        if isinstance(node, _LOOPS) and name in _varying(node):
            # An inner loop may have made all the predicates, in a turn that this one has left.
            is_left = is_outer and any(isinstance(each, _EXITS) for each in _in_scope(node))
            return None if is_left else node
        if isinstance(node, _FUNCTIONS) and _binds(node, name):
            return None
        is_outer = is_outer or isinstance(node, _LOOPS)
    return None


def _varying(loop: ast.AST) -> set[str]:
    """The variables that `loop` counts with, and those that it works out from them."""
    varying: set[str] = set()
    assignments: list[tuple[set[str], set[str]]] = []
    for node in _in_scope(loop):
        match node:
            case ast.For(target, ast.List([value]) | ast.Tuple([value])) | ast.comprehension(
                target, ast.List([value]) | ast.Tuple([value])
            ) if not isinstance(value, ast.Starred):
                assignments.append((_names(target, ast.Store), _names(value, ast.Load)))
            case ast.For(target) | ast.comprehension(target) | ast.AugAssign(target):
                varying |= _names(target, ast.Store)
            case ast.FunctionDef(name):
                varying.add(name)
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr() if node.value:
                stored, loaded = _names(node, ast.Store), _names(node.value, ast.Load)
                assignments.append((stored, loaded))
                if stored & loaded or _takes_next(node.value):
                    varying |= stored
    while (
        more := {n for stored, loaded in assignments if loaded & varying for n in stored} - varying
    ):
        varying |= more
    return varying


def _takes_next(value: ast.AST) -> bool:
    called = (node.func for node in ast.walk(value) if isinstance(node, ast.Call))
    names = {getattr(each, "attr", None) or getattr(each, "id", None) for each in called}
    return not names.isdisjoint({"next", "pop", "popleft", "popitem", "heappop"})


def _binds(function: Any, name: str) -> bool:
    """Whether `name` is a parameter or a local variable of `function`."""
    if any(isinstance(node, ast.arg) and node.arg == name for node in ast.walk(function.args)):
        return True
    nodes = list(_in_scope(function))
    if any(isinstance(node, ast.Global | ast.Nonlocal) and name in node.names for node in nodes):
        return False
    return any(
        isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        for node in nodes
    )


def _in_scope(root: ast.AST) -> Iterator[ast.AST]:
    """The nodes of `root`, less the insides of the functions and comprehensions within it."""
    yield root
    for child in ast.iter_child_nodes(root):
        if isinstance(child, _FUNCTIONS + _COMPREHENSIONS):
            yield child
        else:
            yield from _in_scope(child)


def _names(root: ast.AST, context: type) -> set[str]:
    """The variables that `root` loads, or stores. Those of its comprehensions are their own."""
    names = [node for node in ast.walk(root) if isinstance(node, ast.Name)]
    loops = [node for node in ast.walk(root) if isinstance(node, ast.comprehension)]
    own = {
        node.id for loop in loops for node in ast.walk(loop.target) if isinstance(node, ast.Name)
    }
    return {node.id for node in names if isinstance(node.ctx, context)} - own
