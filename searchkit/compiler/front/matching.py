"""Rewrites `match` as `if`, for patterns of values, names, alternatives, sequences and classes.

match move:                  m = move
    case ("fill", jug): A    if isinstance(m, Sequence) and not isinstance(m, _TEXTS)
    case _: B                    and len(m) == 2 and m[0] == "fill" and (jug := m[1], True)[1]: A
                             else: B
"""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

_TEXTS = str, bytes, bytearray


def as_ifs(node: ast.Match, name: str) -> list[ast.stmt]:
    """Statements that do what `node` does, with the subject in `name`; none if it cannot be."""
    patterns = (part for case in node.cases for part in ast.walk(case.pattern))
    if any(isinstance(part, ast.MatchMapping) for part in patterns):
        return []
    rest: list[ast.stmt] = []
    for case in reversed(node.cases):
        subject = ast.Name(name, ast.Load())
        tests = [_test(case.pattern, subject)]
        for captured, value in _captures(case.pattern, subject).items():
            bind = ast.NamedExpr(ast.Name(captured, ast.Store()), value)
            tests.append(_item(ast.Tuple([bind, _constant(True)], ast.Load()), 1))
        tests += [case.guard] if case.guard else []
        test = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]
        rest = [ast.copy_location(ast.If(test, case.body, rest), case.pattern)]
    first = ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], node.subject), node)
    return [first, *map(ast.fix_missing_locations, rest)]


def _test(pattern: ast.pattern, subject: ast.expr) -> ast.expr:
    match pattern:
        case ast.MatchValue(value):
            return ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(constant):
            return ast.Compare(subject, [ast.Is()], [_constant(constant)])
        case ast.MatchOr(options):
            return ast.BoolOp(ast.Or(), [_test(option, subject) for option in options])
        case ast.MatchAs(inner):
            return _test(inner, subject) if inner else _constant(True)
        case ast.MatchSequence(items):
            size = _call(len, subject)
            stars = sum(isinstance(item, ast.MatchStar) for item in items)
            enough = ast.GtE() if stars else ast.Eq()
            tests: list[ast.expr] = [
                _call(isinstance, subject, _constant(Sequence)),
                ast.UnaryOp(ast.Not(), _call(isinstance, subject, _constant(_TEXTS))),
                ast.Compare(size, [enough], [_constant(len(items) - stars)]),
            ]
        case ast.MatchClass(kind):
            tests = [_call(isinstance, subject, kind)]
            tests += [_call(hasattr, subject, name) for name in _attributes(pattern)]
    return ast.BoolOp(ast.And(), [*tests, *(_test(*pair) for pair in _parts(pattern, subject))])


def _parts(pattern: ast.pattern, subject: ast.expr) -> Iterator[tuple[ast.pattern, ast.expr]]:
    """The patterns within that of a sequence or a class, each with what it is to match."""
    if isinstance(pattern, ast.MatchSequence):
        items, first = pattern.patterns, 0
        for index, item in enumerate(items):
            if isinstance(item, ast.MatchStar):
                first = -len(items)
                cut = ast.Slice(_constant(index), _constant(first + index + 1 or None))
                rest = _call(list, ast.Subscript(subject, cut, ast.Load()))
                yield ast.MatchAs(None, item.name), rest
            else:
                yield item, _item(subject, first + index)
    elif isinstance(pattern, ast.MatchClass):
        values = (_call(getattr, subject, name) for name in _attributes(pattern))
        yield from zip([*pattern.patterns, *pattern.kwd_patterns], values, strict=True)


def _attributes(pattern: ast.MatchClass) -> list[ast.expr]:
    """The names of those that `pattern` looks at."""
    names = ast.Attribute(pattern.cls, "__match_args__", ast.Load())
    positional = (_item(names, index) for index in range(len(pattern.patterns)))
    return [*positional, *map(_constant, pattern.kwd_attrs)]


def _captures(pattern: ast.pattern, subject: ast.expr) -> dict[str, ast.expr]:
    """What each name is set to, which happens only once the whole pattern has matched."""
    found: dict[str, ast.expr] = {}
    match pattern:
        case ast.MatchAs(inner, name):
            found |= _captures(inner, subject) if inner else {}
            found |= {name: subject} if name else {}
        case ast.MatchSequence() | ast.MatchClass():
            for pair in _parts(pattern, subject):
                found |= _captures(*pair)
        case ast.MatchOr(options):
            for option in reversed(options):
                for name, value in _captures(option, subject).items():
                    test, later = _test(option, subject), found.get(name)
                    found[name] = ast.IfExp(test, value, later) if later else value
    return found


def _constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def _call(function: object, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_constant(function), list(arguments), [])


def _item(sequence: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(sequence, _constant(index), ast.Load())
