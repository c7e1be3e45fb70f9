"""The expressions that compile, after `front.desugar` has rewritten the richer ones."""

import ast
import builtins
import itertools
from enum import Enum
from inspect import CO_VARARGS
from types import CodeType, FunctionType
from typing import Any

from searchkit.compiler.bindings import Method
from searchkit.compiler.effects.lazy_fields import Lazy
from searchkit.compiler.effects.memos import Memo
from searchkit.compiler.effects.misses import WasKept
from searchkit.compiler.front.nodes import ConstantSet, Function, InPlace, InSet, Unsupported
from searchkit.compiler.front.scope import function_parameters
from searchkit.compiler.library.iterators import columns
from searchkit.compiler.library.primitives import AnyOrder, Slice
from searchkit.compiler.library.tables import MemoDict, OpenMemoDict
from searchkit.compiler.lower.data import arrays, outside, sequences, tables
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Closure, Compiler, replaced
from searchkit.compiler.lower.emit.flow import Snapshot
from searchkit.compiler.lower.emit.values import NONE, REST, Value, integer, known, record
from searchkit.compiler.lower.model import attributes, comparisons, operators
from searchkit.compiler.lower.syntax import names
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import is_data, is_inert
from searchkit.compiler.types.shapes import INT, Union

_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Pow: "pow",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.MatMult: "matmul",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
}
_ALONE = "max() or min() was given one argument, and an empty *rest"
_ORDER_BLIND = (len, any, all, min, max, sorted, set, frozenset)


def evaluate(c: Compiler, node: ast.expr) -> Value:
    if type(node) is ast.Name:
        return names.read(c, node.id)
    if type(node) is ast.Constant:
        return known(node.value)
    with c.within(node):
        return _compound(c, node)


def _compound(c: Compiler, node: ast.expr) -> Value:
    match node:
        case ast.Attribute(owner, name) if _is_super(c, owner):
            return _inherited(c, owner, name)
        case ast.Attribute(owner, name):
            return attributes.attribute(c, evaluate(c, owner), name)
        case ast.Call():
            return _call(c, node)
        case InPlace(left=ast.Attribute(), op=ast.Add(), right=ast.Constant(1)) if (
            c.frame.dialect.counts_are_bounded
        ):
            return _incremented(c, evaluate(c, node.left))
        case ast.BinOp(left, op, right):
            a, b = evaluate(c, left), evaluate(c, right)
            return operators.binary(c, _OPERATORS[type(op)], a, b, isinstance(node, InPlace))
        case ast.Compare(left, [op], [right]):
            a, b = evaluate(c, left), evaluate(c, right)
            if isinstance(node, InSet) and any(joins.can_change(one.shape) for one in (a, b)):
                b = c.library(set, b)  # Such a value may have no hash.
            return _compare(c, op, a, b)
        case ast.Subscript(whole, index):
            a, b = evaluate(c, whole), evaluate(c, index)
            return c.split(a, lambda option: _any_item(c, option, b))
        case ast.Tuple(items):
            return _tuple([evaluate(c, item) for item in items])
        case ast.UnaryOp(ast.Not(), operand):
            return operators.negation(c, evaluate(c, operand))
        case ast.UnaryOp(sign, operand):
            return operators.unary(c, _OPERATORS[type(sign)], evaluate(c, operand))
        case ast.IfExp(test, yes, no):
            return _either(c, test, yes, no)
        case ast.NamedExpr(target, source):
            value = evaluate(c, source)
            names.write(c, target.id, value)
            return value
        case ast.Yield(item):
            assert c.frame.yields
            c.frame.yields(evaluate(c, item) if item else NONE)
            return NONE
        case Function():
            return _closure(c, node)
        case Memo():
            return _memo(c, node.value)
        case Lazy():
            return evaluate(c, node.value)
        case WasKept():
            return known(bool(c.miss and c.miss.is_real))
        case ConstantSet():
            return _constant_set(c, node)
    what = node.what if isinstance(node, Unsupported) else "this kind of expression"
    raise Refusal(f"{what} does not compile", "write it out with plain statements")


def _memo(c: Compiler, node: ast.expr) -> Value:
    """The dict that `node` names, in the lines that fill it. It may be one of the method's own."""
    with replaced(c, wants_memo=True):
        value = evaluate(c, node)
    if value.shape.kind is MemoDict:
        return record(OpenMemoDict, value.inner(), value.shape.names)
    source = outside.origin(c, value)
    tables.require_unread(c, c.bindings.fetch(source) if source else value.constant)
    return value


def _constant_set(c: Compiler, node: ConstantSet) -> Value:
    """Where order matters, the frozenset in the function's code, whose order Python's set takes."""
    items = evaluate(c, node.items)
    if not (node.is_folded and items.is_known and c.unit.assumptions.sets_have_order):
        return items
    source = c.bindings.objects.name(c.frame.function).attribute("__code__")
    waiting = [(source, c.frame.function.__code__)]
    for way, code in waiting:
        for number, constant in enumerate(code.co_consts):
            if isinstance(constant, CodeType):
                waiting.append((way.attribute("co_consts").item(number), constant))
            elif isinstance(constant, frozenset) and constant == frozenset(items.constant):
                return outside.take(c, way.attribute("co_consts").item(number))
    return items


def _incremented(c: Compiler, counter: Value) -> Value:
    if counter.shape != INT:
        return operators.binary(c, "add", counter, known(1))
    return integer(c.op(f"add nsw i64 {counter.only}, 1"))


def _either(c: Compiler, test: ast.expr, yes: ast.expr, no: ast.expr) -> Value:
    before = set(c.variables)

    def arm(node: ast.expr) -> Value:
        value = evaluate(c, node)
        for name in c.variables.keys() - before:
            if name[0] == c.frame.number and name[1].startswith("'"):
                del c.variables[name]
        return value

    return c.choose(operators.truth(c, evaluate(c, test)), lambda: arm(yes), lambda: arm(no))


def _tuple(items: list[Value]) -> Value:
    constants = tuple(item.constant for item in items)
    is_constant = all(item.is_known for item in items) and is_data(constants)
    return known(constants) if is_constant else record(tuple, items)


def _compare(c: Compiler, op: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(op, ast.Eq | ast.NotEq):
        return comparisons.equal(c, left, right, _OPERATORS[type(op)])
    if type(op) in _OPERATORS:
        return comparisons.order(c, _OPERATORS[type(op)], left, right)
    if isinstance(op, ast.Is | ast.IsNot):
        answer = comparisons.identical(c, left, right)
    else:
        answer = operators.contains(c, right, left)
    return operators.negation(c, answer) if isinstance(op, ast.IsNot | ast.NotIn) else answer


def _any_item(c: Compiler, whole: Value, index: Value) -> Value:
    index = arrays.without_none(c, index) if whole.is_array else index
    return c.split(index, lambda option: _item(c, whole, option))


def _item(c: Compiler, whole: Value, index: Value) -> Value:
    if index.shape.kind is Slice:
        bounds = index.fields()
        cut = slice(*(bounds[name].constant for name in ("start", "stop", "step")))
        if all(isinstance(b.constant, int | None) for b in bounds.values()) and cut.step != 0:
            if isinstance(whole.constant, tuple | str | bytes):
                return known(whole.constant[cut])
            if operators.is_short_tuple(whole):
                return record(tuple, whole.inner()[cut])
    elif whole.is_known and index.is_known:
        if isinstance(kind := whole.constant, type) and not issubclass(kind, Enum):
            if not _is_generic(kind):
                raise Refusal(f"indexing {kind.__name__} does not compile", "use a function")
            return whole
        is_table = isinstance(whole.constant, tuple | list | dict | str | bytes | range | type)
        keys = [*whole.constant] if isinstance(whole.constant, dict) else []
        if is_table and is_inert([index.constant, *keys]):
            table: Any = whole.constant
            try:
                return known(table[index.constant])
            except (LookupError, TypeError) as error:
                raise c.throw(type(error)) from None
    if sequences.is_plain(whole) and index.type is int:
        return sequences.item(c, whole, index)
    return attributes.send(c, whole, "__getitem__", index)


def _is_generic(kind: type) -> bool:
    """Whether `kind[int]` only says what its objects hold."""
    method = getattr(kind, "__class_getitem__", None)
    is_pythons = getattr(method, "__module__", None) in (None, "types", "typing")
    return bool(method) and is_pythons and not hasattr(type(kind), "__getitem__")


def _closure(c: Compiler, node: Function) -> Value:
    pairs = [
        *zip(function_parameters(node)[::-1], node.args.defaults[::-1], strict=False),
        *zip((a.arg for a in node.args.kwonlyargs), node.args.kw_defaults, strict=True),
    ]
    defaults = {name: evaluate(c, default) for name, default in pairs if default}
    if not all(value.is_known for value in defaults.values()):
        raise Refusal("a nested function has a default that is no constant", "pass it instead")
    return known(Closure(node, c.frame, defaults))


def _call(c: Compiler, node: ast.Call) -> Value:
    """A call. A method of a value with several types is called for each of them."""
    method = node.func
    match node:
        case ast.Call(
            ast.Attribute(ast.Call(ast.Name() as name, [number], []), "count"),
            [ast.Constant("1")],
            [],
        ):
            if evaluate(c, name).constant is bin:
                return attributes.send(c, evaluate(c, number), "bit_count")
    if not isinstance(method, ast.Attribute) or _is_super(c, method.value):
        return _call_of(c, evaluate(c, method), node)
    return c.split(
        evaluate(c, method.value),
        lambda owner: _call_of(c, attributes.attribute(c, owner, method.attr), node),
    )


def _is_super(c: Compiler, node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("super"), [] | [_, _]):
            return names.read(c, "super").constant is super
    return False


def _inherited(c: Compiler, call: Any, name: str) -> Value:
    if call.args:
        home, first = (evaluate(c, argument) for argument in call.args)
    elif (parameters := function_parameters(c.frame.tree)) and not c.frame.tree.stateless:
        first = names.read(c, parameters[0])
        home = outside.outer_name(c, c.frame.function, "__class__")
    else:
        what = "a bare super() in a comprehension or a nested function does not compile"
        raise Refusal(what, "give it the class and self")

    def find(one: Value) -> Value:
        if home.constant not in one.type.__mro__:
            raise c.mistyped("super() of {}", one)
        return attributes.attribute(c, one, name, after=home.constant)

    return c.split(first, find)


def _call_of(c: Compiler, callee: Value, node: ast.Call) -> Value:
    if any(keyword.arg is None for keyword in node.keywords):
        raise Refusal("passing **keywords does not compile", "name them")
    arguments: list[Value] = []
    for position, argument in enumerate(node.args):
        if isinstance(argument, ast.Starred):
            value = evaluate(c, argument.value)
            if callee.constant is zip and len(node.args) == 1 and not _is_row(value):
                return c.library(columns, value)
            is_rest = position == len(node.args) - 1 and not (_is_row(value) or node.keywords)
            if is_rest and (answer := _with_rest(c, callee, arguments, value)):
                return answer
            others = len(arguments) + len(node.args) - position - 1 + len(node.keywords)
            arguments += _spread(c, callee, value, others)
        elif len(node.args) == 1 and not node.keywords:
            arguments.append(_sole_argument(c, callee, argument))
        else:
            arguments.append(evaluate(c, argument))
    keywords = {str(keyword.arg): evaluate(c, keyword.value) for keyword in node.keywords}
    return c.call(callee, arguments, keywords)


def _with_rest(c: Compiler, callee: Value, arguments: list[Value], rest: Value) -> Value | None:
    """A call that ends in `*rest` of any length, if the callee has a use for that."""

    def call_option(one: Value) -> Value:
        answer = _with_rest(c, one, arguments, rest)
        return answer or c.call(one, arguments + _spread(c, one, rest, len(arguments)), {})

    if isinstance(callee.shape, Union):
        return c.split(callee, call_option)
    function, first = callee.constant, []
    if callee.shape.kind is Method:
        function, first = callee.inner()[0].constant, callee.inner()[1:]
    if function is itertools.chain and not arguments:
        return c.library(itertools.chain.from_iterable, c.library(tuple, rest))
    if (function is max or function is min) and arguments:
        row = operators.binary(c, "add", record(tuple, arguments), c.library(tuple, rest))
        c.check(c.op(f"icmp ugt i64 {sequences.view(c, row).parts[1]}, 1"), _ALONE)
        return c.library(function, row)
    if not isinstance(function, FunctionType):
        return None
    room = function.__code__.co_argcount - len(first + arguments)
    if function.__code__.co_flags & CO_VARARGS:
        if room:
            return None
        return c.call(callee, arguments, {REST: c.library(tuple, rest)})
    counts = range(max(room - len(function.__defaults__ or ()), 0), room + 1)
    if len(counts) < 2:
        return None
    return _with_any_of(c, callee, arguments, c.library(tuple, rest), counts)


def _with_any_of(
    c: Compiler, callee: Value, arguments: list[Value], row: Value, counts: range
) -> Value:
    """A call with the items of `row`, and defaults for the rest. An unfit count declines."""

    def with_fewest() -> Value:
        before = Snapshot(c)
        try:
            return c.call(callee, arguments + _as_arguments(c, row, counts[0]), {})
        except DeadEnd:
            before.take_mistakes()
            raise

    if len(counts) == 1:
        return with_fewest()
    is_fewest = comparisons.equal(c, c.library(len, row), known(counts[0]))
    return c.choose(
        is_fewest, with_fewest, lambda: _with_any_of(c, callee, arguments, row, counts[1:])
    )


def _sole_argument(c: Compiler, callee: Value, node: ast.expr) -> Value:
    """An argument. A list comprehension may run over a set if the callee is blind to order."""
    match node:
        case ast.Call(ast.Constant(builtins.list), [ast.Call(Function()) as items]):
            if callee.constant is sum:
                return evaluate(c, items)
            if any(callee.constant is function for function in _ORDER_BLIND):
                return c.library(list, record(AnyOrder, [evaluate(c, items)], ["items"]))
    return evaluate(c, node)


def _is_row(value: Value) -> bool:
    return isinstance(value.constant, tuple) or operators.is_short_tuple(value)


def _spread(c: Compiler, callee: Value, value: Value, others: int) -> list[Value]:
    """The items of `*value`. If their number is not known, it is what the callee still needs."""
    if value.is_known and _is_row(value):
        return [known(item) for item in value.constant]
    if _is_row(value):
        return c.opened(value).inner()
    if callee.shape.kind is Method:
        callee, others = callee.inner()[0], others + 1
    target = callee.constant
    if isinstance(target, FunctionType):
        wanted = target.__code__.co_argcount
    elif isinstance(target, type) and hasattr(target, "__match_args__"):
        wanted = len(target.__match_args__)
    else:
        raise Refusal("passing a *sequence of unknown length does not compile", "unpack it first")
    return _as_arguments(c, value, max(wanted - others, 0))


def _as_arguments(c: Compiler, row: Value, count: int) -> list[Value]:
    """Another count is left to Python, which may have defaults for it, or raise TypeError."""
    with c.uncaught(ValueError):
        return names.unpacked(c, row, count)
