"""Calls: what is called, with which arguments, and whether it is inlined.

self.is_goal(state)    ->  a call of the function that `functions.py` writes for these shapes
sum(x for x in xs)     ->  the body of the library's version, with the generator's inside it
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from functools import _lru_cache_wrapper, partial
from types import FunctionType, NoneType
from typing import Any, NewType

from searchkit.compiler.bindings import Held, Method
from searchkit.compiler.effects import foreign
from searchkit.compiler.front.desugar import Function, collecting
from searchkit.compiler.front.scope import function_parameters, scope_of
from searchkit.compiler.front.source import is_foreign, is_own, package_of
from searchkit.compiler.library import cells
from searchkit.compiler.library.primitives import REPLACEMENTS
from searchkit.compiler.lower import (
    arrays,
    attributes,
    call_outs,
    functions,
    iteration,
    logs,
    objects,
    operators,
    outside,
    outsourcing,
    rarities,
    statements,
    subclasses,
    tables,
)
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Closure, Compiler, Frame, Generator, tree_for
from searchkit.compiler.lower.flow import Merge
from searchkit.compiler.lower.registry import WRITERS, accepts
from searchkit.compiler.lower.values import NONE, Value, inner, known, opened, record
from searchkit.compiler.refusal import Fault, Place, Refusal
from searchkit.compiler.types.inference import has_own
from searchkit.compiler.types.shapes import List, Record, Scalar, Seq, Union
from searchkit.signals import pass_on_signal

Keywords = dict[str, Value]

REST = "*"
"""As a keyword, the tuple for `*args`."""

_LARGE = 60
_QUIET = "take it out, or pass progress= to watch the search"
_ADVICE = {
    **dict.fromkeys(("builtins.print", "logging", "pprint", "warnings"), _QUIET),
    "random": "draw the numbers in __init__ and keep them in a field",
    "time": "pass time_limit= instead",
}
_ANY_ADVICE = "it is not known to be pure; call it in __init__ if you can, and keep the answer"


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


def visible_type(value: Value) -> type:
    """As `type_of`, also for an array."""
    return sys.modules["numpy"].ndarray if arrays.is_array(value) else type_of(value)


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


def library(c: Compiler, function: Any, *arguments: Value) -> Value:
    return call(c, known(function), arguments, {})


def call(c: Compiler, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    return c.split(callee, lambda option: _call(c, option, arguments, keywords))


def _call(c: Compiler, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if isinstance(callee.shape, Record) and callee.shape.kind is Method:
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
    if isinstance(target, NewType) and len(arguments) == 1:
        return arguments[0]
    if type(target) is partial:
        return _call_partial(c, target, arguments, keywords)
    if target in WRITERS:
        if not accepts(WRITERS[target], len(arguments) + 1, keywords):
            raise c.mistake(f"these arguments to {target.__name__}() do not compile")
        return WRITERS[target](c, *arguments, **keywords) or NONE
    original = target
    if target in REPLACEMENTS:
        effects = foreign.described(target, len(arguments))
        may_fold = effects and not (keywords or effects.changes_first)
        if may_fold and (answer := operators.folded(c, target, *arguments)):
            return answer
        target = REPLACEMENTS[target]
    if isinstance(target, _lru_cache_wrapper):
        return tables.cached(c, target, arguments, keywords)
    if isinstance(target, type) and (built := objects.construct(c, target, arguments, keywords)):
        return built
    if logs.is_silent(c, target, arguments):
        return NONE
    if not isinstance(target, FunctionType) or is_foreign(target):
        return _call_foreign(c, target, arguments, keywords)
    tree, defaults = tree_for(target), defaults_of(c, target)
    if is_own(target) and _bind(tree, arguments, keywords, defaults) is None:
        if original is target and arguments and not isinstance(arguments[0].shape, Union):
            original = getattr(visible_type(arguments[0]), target.__name__, None)
        if foreign.can_cross(original, len(arguments), keywords):  # The library has the usual form.
            return call_outs.of_standard(c, original, arguments, keywords)
    if outsourcing.topic_of(target) in c.unit.lessons:
        return outsourcing.call(c, target, arguments, keywords)
    return _enter(c, tree, target, None, arguments, keywords, defaults)


def _call_partial(
    c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    source = c.bindings.objects.name(target)
    first = [source.attribute("args").item(place) for place in range(len(target.args))]
    named = {name: source.attribute("keywords").item(name) for name in target.keywords}
    given = [outside.take(c, one, constant=True) for one in first]
    keywords = {name: outside.take(c, one, constant=True) for name, one in named.items()} | keywords
    return call(c, outside.part(c, target, "func"), [*given, *arguments], keywords)


def _call_foreign(
    c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    """A call of something whose source is not compiled."""
    name, owner = getattr(target, "__name__", ""), getattr(target, "__objclass__", None)
    if owner and arguments:

        def apply(first: Value) -> Value:
            first = subclasses.contents(c, first)
            if type_of(first) is owner and (found := attributes.of_library(c, first, name)):
                return call(c, found, arguments[1:], keywords)
            return _call_out(c, target, [first, *arguments[1:]], keywords)

        return c.split(arguments[0], apply)
    return arrays.compiled(c, target, [*arguments, *keywords.values()]) or _call_out(
        c, target, arguments, keywords
    )


def _call_out(c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if foreign.can_cross(target, len(arguments), keywords):
        return call_outs.of_standard(c, target, arguments, keywords)
    name, package = getattr(target, "__name__", "this function"), package_of(target)
    advice = _ADVICE.get(f"{package}.{name}") or _ADVICE.get(package, _ANY_ADVICE)
    kind = rarities.Output if advice == _QUIET else Refusal
    raise kind(f"a call to {name}() does not compile", advice)


def defaults_of(c: Compiler, function: FunctionType) -> Keywords:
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
    if tree.args.kwarg:
        raise Refusal(f"{tree.name}() takes **{tree.args.kwarg.arg}", "name its parameters")
    bound = _bind(tree, arguments, keywords, defaults)
    if bound is None:
        raise c.mistake(f"these arguments to {tree.name.strip('_')}() do not compile")
    if scope_of(tree).is_generator and not is_own(function) and _recurses(c, tree):
        return iteration.run_ahead(
            c, lambda: _enter(c, collecting(tree), function, parent, arguments, keywords, defaults)
        )
    with c.within(tree) as number:
        frame = Frame(number, tree, function, parent, getattr(c, "frame", None))
        frame.arguments = bound
        if answer := functions.call(c, frame, bound):
            return answer
        if c.active.count(tree) > (8 if frame.is_own else 0):
            raise Refusal(
                f"{tree.name}() calls itself, and takes a lambda or a generator",
                "pass a function of the module, or a list",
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


def _recurses(c: Compiler, generator: Function) -> bool:
    return generator in c.active or functions.is_within(c, collecting(generator))


def run(c: Compiler, frame: Frame) -> Value:
    """Write the body of `frame`, and return what it returns."""
    assert frame.returns
    with entered(c, frame, [*c.active, frame.tree]):
        for name in frame.scope.cells:
            given = [c.variables[frame.number, name]] if name in frame.scope.parameters else []
            with c.within(name):
                c.variables[frame.number, name] = library(c, cells.holding, *given)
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
        c.located(refusal)
        raise
    except (DeadEnd, RecursionError, MemoryError):
        raise
    except Exception as error:  # Whatever surprises the compiler can still run in Python.
        pass_on_signal(error)
        raise Fault(f"the compiler failed here with {error!r}", c.place) from error
    finally:
        c.frame, c.active, c.place = outer


def _bind(
    tree: Function, arguments: Sequence[Value], keywords: Keywords, defaults: Keywords
) -> Keywords | None:
    positional = function_parameters(tree)
    names = [*positional, *(argument.arg for argument in tree.args.kwonlyargs)]
    bound = dict(zip(positional, arguments, strict=False))
    extra, keywords = arguments[len(positional) :], dict(keywords)
    rest = keywords.pop(REST, None) or record(tuple, extra)
    clash = (extra and not tree.args.vararg) or any(k in bound or k not in names for k in keywords)
    bound = defaults | bound | keywords
    if clash or len(bound) < len(names):
        return None
    if tree.args.vararg:
        bound[tree.args.vararg.arg] = rest
    return bound
