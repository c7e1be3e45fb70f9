"""Rewrites `match` as `if`, for patterns of values, names, alternatives and sequences.

match move:                  m = move
    case ("fill", jug): A    if isinstance(m, (tuple, list)) and len(m) == 2
    case _: B                    and m[0] == "fill" and (jug := m[1], True)[1]: A
                             else: B
"""

import ast
from typing import Any


class _TooRich(Exception):
    pass


def as_ifs(node: ast.Match, name: str) -> list[ast.stmt]:
    """Statements that do what `node` does, with the subject in `name`; none if it cannot be."""
    rest: list[ast.stmt] = []
    try:
        for case in reversed(node.cases):
            subject = ast.Name(name, ast.Load())
            tests = [_test(case.pattern, subject)]
            for captured, value in _captures(case.pattern, subject).items():
                bind = ast.NamedExpr(ast.Name(captured, ast.Store()), value)
                tests.append(_item(ast.Tuple([bind, _constant(True)], ast.Load()), 1))
            tests += [case.guard] if case.guard else []
            test = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]
            rest = [ast.copy_location(ast.If(test, case.body, rest), case.pattern)]
    except _TooRich:
        return []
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
            kinds = _constant((tuple, list, range))
            size = ast.Call(_constant(len), [subject], [])
            tests: list[ast.expr] = [
                ast.Call(_constant(isinstance), [subject, kinds], []),
                ast.Compare(size, [ast.Eq()], [_constant(len(items))]),
                *(_test(item, _item(subject, index)) for index, item in enumerate(items)),
            ]
            return ast.BoolOp(ast.And(), tests)
    raise _TooRich


def _captures(pattern: ast.pattern, subject: ast.expr) -> dict[str, ast.expr]:
    """What each name is set to, which happens only once the whole pattern has matched."""
    found: dict[str, ast.expr] = {}
    match pattern:
        case ast.MatchAs(inner, name):
            found |= _captures(inner, subject) if inner else {}
            found |= {name: subject} if name else {}
        case ast.MatchSequence(items):
            for index, item in enumerate(items):
                found |= _captures(item, _item(subject, index))
        case ast.MatchOr(options):
            for option in reversed(options):
                for name, value in _captures(option, subject).items():
                    later = found.get(name)
                    found[name] = (
                        ast.IfExp(_test(option, subject), value, later) if later else value
                    )
    return found


def _constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def _item(sequence: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(sequence, _constant(index), ast.Load())
