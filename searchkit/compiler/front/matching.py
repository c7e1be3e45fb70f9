"""Rewrites `match` as `if`, for patterns of values, names, alternatives, sequences and classes.

match move:                  m = move
    case ("fill", jug): A    if isinstance(m, Sequence) and not isinstance(m, _TEXTS)
    case _: B                    and len(m) == 2 and m[0] == "fill" and (jug := m[1], True)[1]: A
                             else: B
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from searchkit.compiler.front.nodes import call, literal, load, store

_TEXTS = str, bytes, bytearray

Captures = dict[str, ast.expr]
"""What each name is set to, which happens only once the whole pattern has matched."""


def attribute_if_any(subject: object, name: str) -> Any:
    """In rewritten code, the attribute; or else the value that leaves a variable unset."""


def is_set(value: object) -> Any:
    """In rewritten code, whether `attribute_if_any` has found one."""


def as_ifs(node: ast.Match, name: str) -> list[ast.stmt]:
    """Statements that do what `node` does, with the subject in `name`; none if it cannot be."""
    patterns = (part for case in node.cases for part in ast.walk(case.pattern))
    if any(isinstance(part, ast.MatchMapping) for part in patterns):
        return []
    rest: list[ast.stmt] = []
    fresh = (f"{name}.{number}" for number in count())
    for case in reversed(node.cases):
        captures: Captures = {}
        tests = [*_tests(case.pattern, load(name), captures, fresh)]
        tests += [_setting(*pair) for pair in captures.items()]
        tests += [case.guard] if case.guard else []
        rest = [ast.copy_location(ast.If(_all(tests), case.body, rest), case.pattern)]
    first = ast.copy_location(ast.Assign([store(name)], node.subject), node)
    return [first, *map(ast.fix_missing_locations, rest)]


def _tests(
    pattern: ast.pattern, subject: ast.expr, captures: Captures, fresh: Iterator[str]
) -> Iterator[ast.expr]:
    """All must hold, in this order. Each attribute is read once, since it may be a property."""
    parts: list[tuple[ast.pattern, ast.expr]] = []
    match pattern:
        case ast.MatchValue(value):
            yield ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(constant):
            yield ast.Compare(subject, [ast.Is()], [literal(constant)])
        case ast.MatchOr(options):
            suffix, ways = next(fresh), []
            for option in options:
                own: Captures = {}
                tests = [*_tests(option, subject, own, fresh)]
                ways.append(_all(tests + [_setting(name + suffix, own[name]) for name in own]))
                captures |= {name: load(name + suffix) for name in own}
            yield ast.BoolOp(ast.Or(), ways)
        case ast.MatchAs(inner, name):
            parts += [(inner, subject)] if inner else []
            captures |= {name: subject} if name else {}
        case ast.MatchSequence(items):
            stars = sum(isinstance(item, ast.MatchStar) for item in items)
            enough = ast.GtE() if stars else ast.Eq()
            yield call(isinstance, subject, literal(Sequence))
            yield ast.UnaryOp(ast.Not(), call(isinstance, subject, literal(_TEXTS)))
            yield ast.Compare(call(len, subject), [enough], [literal(len(items) - stars)])
            parts += _items(items, subject)
        case ast.MatchClass(kind, positional, keywords, named):
            yield call(isinstance, subject, _named(home := next(fresh), kind))
            order = ast.Attribute(load(home), "__match_args__", ast.Load())
            names = [*(_item(order, n) for n in range(len(positional))), *map(literal, keywords)]
            for attribute, part in zip(names, [*positional, *named], strict=True):
                found = call(attribute_if_any, subject, attribute)
                yield call(is_set, _named(variable := next(fresh), found))
                parts.append((part, load(variable)))
    for part, value in parts:
        yield from _tests(part, value, captures, fresh)


def _items(items: list[ast.pattern], subject: ast.expr) -> Iterator[tuple[ast.pattern, ast.expr]]:
    """The patterns within that of a sequence, each with what it is to match."""
    first = 0
    for index, item in enumerate(items):
        if isinstance(item, ast.MatchStar):
            first = -len(items)
            cut = ast.Slice(literal(index), literal(first + index + 1 or None))
            yield ast.MatchAs(None, item.name), call(list, ast.Subscript(subject, cut, ast.Load()))
        else:
            yield item, _item(subject, first + index)


def _all(tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0] if tests else literal(True)


def _setting(name: str, value: ast.expr) -> ast.expr:
    """A test that sets a variable, and holds."""
    return _item(ast.Tuple([_named(name, value), literal(True)], ast.Load()), 1)


def _named(name: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(store(name), value)


def _item(sequence: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(sequence, literal(index), ast.Load())
