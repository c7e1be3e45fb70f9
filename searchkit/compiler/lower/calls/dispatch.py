"""Calls: what is called, with which arguments, and whether it is inlined.

self.is_goal(state)    ->  a call of the function that `functions.py` writes for these shapes
sum(x for x in xs)     ->  the body of the library's version, with the generator's inside it
"""

from collections.abc import Collection, Sequence
from functools import _lru_cache_wrapper, partial
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import FunctionType
from typing import Any, NewType

from searchkit.compiler.bindings import Held, Method
from searchkit.compiler.effects import foreign
from searchkit.compiler.front.desugar import collecting
from searchkit.compiler.front.nodes import Function
from searchkit.compiler.front.scope import function_parameters, scope_of
from searchkit.compiler.front.source import is_foreign
from searchkit.compiler.library.primitives import REPLACEMENTS
from searchkit.compiler.lower.calls import caches, functions, logs, python_helpers, trial_moves
from searchkit.compiler.lower.calls.advice import QUIET, advice_on
from searchkit.compiler.lower.data import call_outs, numpy_calls, outside, sequences
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import WRITERS, Closure, Compiler, Frame, Generator
from searchkit.compiler.lower.emit.dialect import dialect_of
from searchkit.compiler.lower.emit.flow import Merge
from searchkit.compiler.lower.emit.values import NONE, REST, Keywords, Value, known, record
from searchkit.compiler.lower.model import attributes, iteration, objects, operators
from searchkit.compiler.lower.syntax import recovery, statements
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.shapes import Union
from searchkit.support.origin import is_ours

_LARGE = 60
"""A function of ours whose inlined code took more names than this is called from then on, unless
it returns a list."""
_MOST_SELF_INLINED = 8


class FunctionCompiler(Compiler):
    def call(self, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
        before = self.hand_backs
        try:
            return _call(self, callee, arguments, keywords)
        except DeadEnd:  # What follows the call is not compiled, though Python may run it.
            if self.hand_backs > before and self.frame.dialect.runs_in_python:
                self.routine.has_unseen_code = True
            raise


def _call(c: Compiler, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if isinstance(callee.shape, Union):
        return c.split(callee, lambda option: _call(c, option, arguments, keywords))
    if callee.shape.kind is Method:
        function, receiver = callee.inner()
        return c.split(receiver, lambda one: c.call(function, [one, *arguments], keywords))
    target = callee.constant
    is_callable = callable(target) or isinstance(target, Closure)
    if not callee.is_known or isinstance(target, Held) or not is_callable:
        return c.call(attributes.attribute(c, callee, "__call__"), arguments, keywords)
    if isinstance(target, Closure):
        parent = target.parent
        return _enter(c, target.tree, parent.function, parent, arguments, keywords, target.defaults)
    if isinstance(target, NewType) and len(arguments) == 1:
        return arguments[0]
    if type(target) is partial:
        return _call_partial(c, target, arguments, keywords)
    if target in WRITERS:
        if not _accepts(WRITERS[target], len(arguments) + 1, keywords):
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
        return caches.cached(c, target, arguments, keywords)
    if isinstance(target, type) and (built := objects.construct(c, target, arguments, keywords)):
        return built
    if logs.is_silent(c, target, arguments):
        return NONE
    if not isinstance(target, FunctionType) or is_foreign(target):
        return _call_foreign(c, target, arguments, keywords)
    tree, defaults = functions.tree_for(target), functions.defaults_of(c, target)
    is_unfit = is_ours(target) and _bind(tree, arguments, keywords, defaults) is None
    may_misname = keywords and is_ours(target) and c.place and c.frame.dialect.runs_in_python
    if is_unfit or may_misname:
        if original is target and arguments and not isinstance(arguments[0].shape, Union):
            original = getattr(arguments[0].visible_type, target.__name__, None)
        if not is_unfit and foreign.rejects(original, keywords.keys() - {REST}):
            raise c.mistake(f"these keywords to {original.__name__}() do not compile")
        # The library has only the usual form.
        if is_unfit and foreign.can_call_out(original, len(arguments), keywords):
            return call_outs.of_standard(c, original, arguments, keywords)
    if c.unit.lesson(python_helpers.topic_of(target)).read():
        return python_helpers.call(c, target, arguments, keywords)
    bound = _bind(tree, arguments, keywords, defaults) if c.unit.assumptions.trial_moves else None
    if bound and c.place is None and not tree.args.vararg:
        return _from_kernel(c, tree, target, bound)
    return _enter(c, tree, target, None, arguments, keywords, defaults)


def _from_kernel(c: Compiler, tree: Function, function: FunctionType, bound: Keywords) -> Value:
    """A generator that tries moves runs to its end at once, as it does for a kernel in Python."""
    tries_moves = trial_moves.topic_of(function) in c.unit.assumptions.learnt
    tree = collecting(tree) if tries_moves and scope_of(tree).is_generator else tree
    return trial_moves.call(
        c, function, bound, lambda named: _enter(c, tree, function, None, [], {}, named)
    )


def _call_partial(
    c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    source = c.bindings.objects.name(target)
    c.bindings.guard(f"len({source.text}.args) == {len(target.args)}")
    c.bindings.guard(f"[*{source.text}.keywords] == {[*target.keywords]!r}")
    first = [source.attribute("args").item(place) for place in range(len(target.args))]
    named = {name: source.attribute("keywords").item(name) for name in target.keywords}
    given = [outside.take_constant(c, one) for one in first]
    keywords = {name: outside.take_constant(c, one) for name, one in named.items()} | keywords
    return c.call(outside.part(c, target, "func"), [*given, *arguments], keywords)


def _call_foreign(
    c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    """A call of something whose source is not compiled."""
    name, owner = getattr(target, "__name__", ""), getattr(target, "__objclass__", None)
    if owner and arguments:

        def apply(first: Value) -> Value:
            first = sequences.base_of(c, first)
            if first.type is owner and (found := attributes.of_library(c, first, name)):
                return c.call(found, arguments[1:], keywords)
            return _call_out(c, target, [first, *arguments[1:]], keywords)

        return c.split(arguments[0], apply)
    return _call_out(c, target, arguments, keywords)


def _call_out(c: Compiler, target: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if answer := numpy_calls.compiled(c, target, arguments, keywords):
        return answer
    if foreign.can_call_out(target, len(arguments), keywords):
        return call_outs.of_standard(c, target, arguments, keywords)
    name, advice = getattr(target, "__name__", "this function"), advice_on(target)
    if name in ("__init__", "__call__"):
        name = target.__qualname__.partition(".")[0]
    kind = recovery.OutputRefusal if advice == QUIET else Refusal
    raise kind(f"a call to {name}() does not compile", advice)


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
    is_users_generator = scope_of(tree).is_generator and not dialect_of(function).prefers_inlining
    if is_users_generator and _recurses(c, tree):
        return iteration.run_ahead(
            c, lambda: _enter(c, collecting(tree), function, parent, arguments, keywords, defaults)
        )
    with c.within(tree) as number:
        frame = Frame(number, tree, function, parent, getattr(c, "frame", None))
        frame.arguments = bound
        if answer := functions.call(c, frame, bound):
            return answer
        if c.active.count(tree) > (_MOST_SELF_INLINED if frame.dialect.prefers_inlining else 0):
            raise Refusal(
                f"{tree.name}() calls itself, and takes a lambda or a generator",
                "pass a function of the module, or a list",
            )
        frame.returns, frame.shuffled = Merge(c, closes=True), c.shuffled
        c.variables |= {(number, name): value for name, value in {"": NONE, **bound}.items()}
        if frame.scope.is_generator:
            c.variables.pop((number, "'spent"), None)
            check = iteration.require_same_sizes(c, frame)
            return known(Generator(frame, c.loops, statements.function_body, check))
        before = c.size
        answer = statements.function_body(c, frame)
        if c.size - before > _LARGE and not answer.shape.sites:
            c.unit.large.add(function)
        return answer


def _recurses(c: Compiler, generator: Function) -> bool:
    return generator in c.active or functions.is_within(c, collecting(generator))


def _bind(
    tree: Function, arguments: Sequence[Value], keywords: Keywords, defaults: Keywords
) -> Keywords | None:
    positional = function_parameters(tree)
    names = [*positional, *(argument.arg for argument in tree.args.kwonlyargs)]
    bound = dict(zip(positional, arguments, strict=False))
    extra, keywords = arguments[len(positional) :], dict(keywords)
    rest = keywords.pop(REST, None) or record(tuple, extra)
    open_to_keywords = names[max(len(bound), len(tree.args.posonlyargs)) :]
    clash = (extra and not tree.args.vararg) or any(k not in open_to_keywords for k in keywords)
    bound = defaults | bound | keywords
    if clash or len(bound) < len(names):
        return None
    if tree.args.vararg:
        bound[tree.args.vararg.arg] = rest
    return bound


def _accepts(writer: Any, positional: int, keywords: Collection[str]) -> bool:
    """Whether `writer` can be called with so many arguments, and these keywords."""
    writer = getattr(writer, "__wrapped__", writer)
    code = writer.__code__
    least = code.co_argcount - len(writer.__defaults__ or ())
    most = positional if code.co_flags & CO_VARARGS else code.co_argcount
    return least <= positional <= most and bool(not keywords or code.co_flags & CO_VARKEYWORDS)
