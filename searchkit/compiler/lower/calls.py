"""Calls: what is called, with which arguments, and whether it is inlined.

self.is_goal(state)    ->  a call of the function that `functions.py` writes for these shapes
sum(x for x in xs)     ->  the body of the library's version, with the generator's inside it
"""

import heapq
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from functools import _lru_cache_wrapper
from types import FunctionType, NoneType
from typing import Any

from searchkit.compiler.bindings import Held
from searchkit.compiler.front.desugar import Function
from searchkit.compiler.front.scope import function_parameters
from searchkit.compiler.front.source import is_own
from searchkit.compiler.library.primitives import REPLACEMENTS
from searchkit.compiler.lower import attributes, functions, objects, operators, outside, statements
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Closure, Compiler, Frame, Generator, tree_for
from searchkit.compiler.lower.flow import Merge, is_transient
from searchkit.compiler.lower.registry import WRITERS, accepts
from searchkit.compiler.lower.values import NONE, Value, inner, known, opened, record
from searchkit.compiler.refusal import Fault, Place, Refusal
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import List, Record, Scalar, Seq, Union

Keywords = dict[str, Value]

_LARGE = 60
_CHANGERS = (heapq.heappush, heapq.heappop, heapq.heapify)
_ADVICE = {
    "builtins.print": "take it out, or pass progress= to watch the search",
    "random": "draw the numbers in __init__ and keep them in a field",
    "time": "pass time_limit= instead",
}


def type_of(value: Value) -> type:
    """The Python type of a value that is not a union."""
    shape = value.shape
    if value.is_known:
        constant = value.constant
        return type(constant.value if isinstance(constant, Held | objects.Draft) else constant)
    assert isinstance(shape, Scalar | Record | Seq | List)
    if isinstance(shape, Scalar) and shape.dtype:
        return sys.modules["numpy"].dtype(shape.dtype).type  # type: ignore[no-any-return]
    return getattr(shape.kind, "_type", shape.kind)


def mistyped(c: Compiler, what: str, *values: Value, advice: str = "") -> DeadEnd:
    """Refuse `what`, with the types of `values` filled in. With None, Python would raise too."""
    kinds = [object if isinstance(value.shape, Union) else type_of(value) for value in values]
    text = what.format(*(f"a value of type {kind.__name__}" for kind in kinds))
    if NoneType in kinds:
        return c.decline(f"{text} fails")
    return c.mistake(f"{text} does not compile", advice or "see the list of what compiles")


def plain(c: Compiler, value: Value) -> Value:
    """`value` at run time; and if it is of an IntEnum or a StrEnum, the number or the string."""
    kind = type(value.constant) if value.is_known else getattr(value.shape, "kind", object)
    if issubclass(kind, Enum) and issubclass(kind, int | str | float | tuple | bytes):
        if has_own(kind):
            raise mistyped(c, "an operator on {}", value, advice="use a method, or a plain Enum")
        value = attributes.attribute(c, value, "_value_")
    return opened(c, value)


def is_generated(function: object) -> bool:
    """Whether `function` is one of the methods that `dataclass` writes."""
    return isinstance(function, FunctionType) and (
        function.__code__.co_filename == "<string>"
        and "__create_fn__" in function.__code__.co_qualname
    )


def library(c: Compiler, function: Any, *arguments: Value) -> Value:
    return call(c, known(function), arguments, {})


def call(c: Compiler, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    return c.split(callee, lambda option: _call(c, option, arguments, keywords))


def _call(c: Compiler, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if isinstance(callee.shape, Record) and callee.shape.kind is outside.Method:
        function, receiver = inner(callee)
        return c.split(receiver, lambda one: call(c, function, [one, *arguments], keywords))
    target = callee.constant
    if (
        not callee.is_known
        or isinstance(target, Held)
        or not (callable(target) or isinstance(target, Closure))
    ):
        return call(c, attributes.attribute(c, callee, "__call__"), arguments, keywords)
    if isinstance(target, Closure):
        parent = target.parent
        return _enter(c, target.tree, parent.function, parent, arguments, keywords, target.defaults)
    if target in WRITERS:
        if not accepts(WRITERS[target], len(arguments) + 1, keywords):
            raise c.mistake(f"these arguments to {target.__name__}() do not compile")
        return WRITERS[target](c, *arguments, **keywords) or NONE
    if target in REPLACEMENTS:
        may_fold = not keywords and target not in _CHANGERS
        if may_fold and (answer := operators.folded(c, target, *arguments)):
            return answer
        target = REPLACEMENTS[target]
    if isinstance(target, _lru_cache_wrapper):
        return _cached(c, target, arguments, keywords)
    if isinstance(target, type) and (built := objects.construct(c, target, arguments, keywords)):
        return built
    module = getattr(target, "__module__", None) or type(getattr(target, "__self__", 0)).__module__
    package = module.lstrip("_").partition(".")[0]
    if not isinstance(target, FunctionType) or _is_foreign(package, target):
        name = getattr(target, "__name__", "this function")
        advice = _ADVICE.get(f"{module}.{name}") or _ADVICE.get(package, "write it out as a loop")
        raise Refusal(f"a call to {name}() does not compile", advice)
    return _enter(c, tree_for(target), target, None, arguments, keywords, _defaults(c, target))


def _cached(c: Compiler, wrapper: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    """A call of a function with a cache, which is left out where no caller could tell."""
    function, name = outside.part(c, wrapper, "__wrapped__"), wrapper.__name__
    if functions.is_within(c, function.constant):
        raise Refusal(f"{name}() has a cache and calls itself", "fill a table in __init__")
    answer = call(c, function, arguments, keywords)
    if is_transient(answer.shape) or answer.shape.sites:
        raise Refusal(f"{name}() caches something that can change", "return a tuple")
    return answer


def _is_foreign(package: str, function: FunctionType) -> bool:
    """Whether `function` is Python's or NumPy's, whose insides would mean nothing to the user."""
    return package == "numpy" or (
        package in sys.stdlib_module_names
        and function.__code__.co_filename.startswith((sys.base_prefix, "<frozen"))
    )


def _defaults(c: Compiler, function: FunctionType) -> Keywords:
    positional = function_parameters(tree_for(function))[::-1]
    count, named = len(function.__defaults__ or ()), function.__kwdefaults__ or {}
    if is_own(function):
        given = zip(positional, (function.__defaults__ or ())[::-1], strict=False)
        return {name: known(value) for name, value in (*given, *named.items())}
    source = c.bindings.objects.name(function)
    c.bindings.pin(source.attribute("__code__"), function.__code__)
    sources = {positional[n]: source.attribute("__defaults__").item(~n) for n in range(count)}
    sources |= {name: source.attribute("__kwdefaults__").item(name) for name in named}
    return {name: outside.take(c, origin, constant=True) for name, origin in sources.items()}


def _enter(
    c: Compiler,
    tree: Function,
    function: FunctionType,
    parent: Frame | None,
    arguments: Sequence[Value],
    keywords: Keywords,
    defaults: Keywords,
) -> Value:
    c.unit.called.add(function)
    bound = _bind(c, tree, arguments, keywords, defaults)
    with c.within(tree) as number:
        frame = Frame(number, tree, function, parent, getattr(c, "frame", None))
        if answer := functions.call(c, frame, bound):
            return answer
        if c.active.count(tree) > (8 if frame.is_own else 0):
            raise Refusal(
                f"{tree.name}() calls itself, and yields, takes a lambda or uses nonlocal",
                "return a list or a total instead",
            )
        frame.returns, frame.shuffled = Merge(c, closes=True), c.shuffled
        c.variables |= {(number, name): value for name, value in {"": NONE, **bound}.items()}
        if frame.scope.is_generator:
            c.variables.pop((number, "'spent"), None)
            return known(Generator(frame, c.loops))
        before = c.size
        answer = run(c, frame)
        if c.size - before > _LARGE:
            c.unit.large.add(function)
        return answer


def run(c: Compiler, frame: Frame) -> Value:
    """Write the body of `frame`, and return what it returns."""
    assert frame.returns
    with entered(c, frame, [*c.active, frame.tree]):
        frame.returns.after(lambda: statements.block(c, frame.tree.body))
    return frame.returns.land()


@contextmanager
def entered(
    c: Compiler, frame: Frame, active: list[Function], place: Place | None = None
) -> Iterator[None]:
    outer = getattr(c, "frame", frame), c.active, c.place
    c.frame, c.active, c.place = frame, active, place or c.place
    try:
        yield
    except Refusal as refusal:
        refusal.place = refusal.place or c.place
        raise
    except (DeadEnd, RecursionError, MemoryError):
        raise
    except Exception as error:  # Whatever surprises the compiler can still run in Python.
        raise Fault(f"the compiler failed here with {error!r}", c.place) from error
    finally:
        c.frame, c.active, c.place = outer


def _bind(
    c: Compiler, tree: Function, arguments: Sequence[Value], keywords: Keywords, defaults: Keywords
) -> Keywords:
    if tree.args.kwarg:
        raise Refusal(f"{tree.name}() takes **{tree.args.kwarg.arg}", "name its parameters")
    positional = function_parameters(tree)
    names = [*positional, *(argument.arg for argument in tree.args.kwonlyargs)]
    bound = dict(zip(positional, arguments, strict=False))
    extra = arguments[len(positional) :]
    clash = (extra and not tree.args.vararg) or any(k in bound or k not in names for k in keywords)
    bound = defaults | bound | keywords
    if clash or len(bound) < len(names):
        raise c.mistake(f"these arguments to {tree.name.strip('_')}() do not compile")
    if tree.args.vararg:
        bound[tree.args.vararg.arg] = record(tuple, extra)
    return bound
