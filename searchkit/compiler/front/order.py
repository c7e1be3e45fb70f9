"""Decides whether the order of a loop's items can matter, so that a set may be looped over.

for box in boxes:                     only adds to `total`: order cannot matter
    total += distance(box)
for box in boxes:                     keeps the last: it can
    chosen = box
"""

import ast

from searchkit.compiler.front.nodes import InPlace, count_names
from searchkit.compiler.front.scope import Scope, own_nodes

_COMMUTING = {ast.Add: "+", ast.Sub: "+", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^"}


def totals_of(loop: ast.For, scope: Scope) -> dict[str, str] | None:
    """The variables in which `loop` gathers a result, and how; None if the order may matter.

    That they hold ints or sets, and that the loop changes no other list, is for the caller to see.
    """
    nodes = [node for part in (loop.target, *loop.body) for node in own_nodes(part)]
    answers = {ast.dump(node) for node in nodes if isinstance(node, ast.Return)}
    if len(answers) > 1 or any(map(_is_ordered, nodes)) or scope.shares:
        return None
    names = [node for node in nodes if isinstance(node, ast.Name)]
    uses = count_names(loop.target, *loop.body)
    written = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    written |= {name for name in uses if any(_gathering(node, name) == "add" for node in nodes)}
    totals = {}
    for name in sorted(written - set(scope.dead_before_turn[loop])):
        steps = [way for node in nodes if (way := _gathering(node, name))]
        if len(set(steps)) != 1 or uses[name] != (1 if "add" in steps else 2) * len(steps):
            return None
        totals[name] = steps[0]
    return totals


def _is_ordered(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return not isinstance(node.value, ast.Constant | None)
    return isinstance(node, ast.Break | ast.Yield | ast.Try)


def _gathering(node: ast.AST, name: str) -> str | None:
    """How `node` gathers into `name`, if it is `name += x`, `name.add(x)` or the like."""
    match node:
        case ast.Assign([ast.Name(target)], InPlace(left=ast.Name(old), op=operator)):
            return _COMMUTING.get(type(operator)) if target == old == name else None
        case ast.Assign([ast.Name(target)], ast.Call(ast.Name("min" | "max" as way), [a, b], [])):
            given = [part.id for part in (a, b) if isinstance(part, ast.Name)]
            return way if target == name and name in given else None
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(target), "add" | "update"))):
            return "add" if target == name else None
    return None
