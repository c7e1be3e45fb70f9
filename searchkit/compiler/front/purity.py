"""What a function's text shows of its effects, with nothing known of its types.

def turned(rows):
    out = list(rows)     `out` is new, so it may be changed
    out.reverse()        changes_only_its_own(...) is True; `rows.reverse()` would not be
    return out
"""

import ast
import sys
from collections import defaultdict

from searchkit.compiler.front.source import Definition
from searchkit.compiler.pure import changes_its_object

_NEVER = (ast.Global, ast.Import, ast.ImportFrom, ast.ClassDef, ast.Await, ast.AsyncFunctionDef)
_DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
_MAKERS = (
    *("list", "set", "dict", "sorted", "bytearray", "deque", "Counter", "defaultdict", "copy"),
    *("deepcopy", "array", "zeros", "ones", "full", "zeros_like"),
    *("len", "int", "float", "Fraction"),
)
CHANGE_THEIR_FIRST = ("heappush", "heappop", "heapify", "heappushpop", "heapreplace", "insort")


def changes_only_its_own(function: Definition, outer: tuple[str, ...]) -> bool:
    """Whether all that it changes was made by it. `outer` names the variables of its closure."""
    nodes = list(ast.walk(function))
    changes = [_depth_of(part) for node in nodes for part in _changed_by(node)]
    depths = _fresh_depths(function, nodes)
    for name, depth in changes:  # What is put in at one depth may be old, and so is not entered.
        depths[name] = min(depths[name], depth + 1)
    return all(depth < depths[name] for name, depth in changes) and not any(
        isinstance(node, _NEVER)
        or (isinstance(node, ast.Nonlocal) and set(node.names) & set(outer))
        or (isinstance(node, ast.keyword) and node.arg in ("out", None))
        for node in nodes
    )


def _depth_of(node: ast.expr) -> tuple[str, int]:
    """`rows[0][1]` is 2 deep in `rows`. The name is "" for what is in no variable."""
    if isinstance(node, ast.Subscript | ast.Attribute):
        name, depth = _depth_of(node.value)
        return name, depth + 1
    return getattr(node, "id", ""), 0


def _changed_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(whole, ctx=ast.Store() | ast.Del()):
            return [whole]
        case ast.Attribute(whole, name, ctx) if (
            changes_its_object(name) or type(ctx) is not ast.Load
        ):
            return [whole]
        case ast.AugAssign(ast.Subscript(_, index)) if _has_slice(index):
            return []  # That is a copy, or a view of what the subscript itself changes.
        case ast.AugAssign(target, op, value) if _may_work_in_place(op, value):
            return [target]
        case ast.Call(function, [first, *_]) if called_name(function) in CHANGE_THEIR_FIRST:
            return [first]
    return []


def _has_slice(index: ast.expr) -> bool:
    return any(isinstance(part, ast.Slice) for part in getattr(index, "elts", [index]))


def _may_work_in_place(op: ast.operator, value: ast.expr) -> bool:
    is_number = isinstance(value, ast.Constant) and isinstance(value.value, int | float)
    is_arithmetic = isinstance(op, ast.FloorDiv | ast.Mod | ast.RShift | ast.LShift | ast.Div)
    is_plain = is_arithmetic or (is_number and not isinstance(op, ast.Mult))
    return "numpy" in sys.modules or not is_plain


def called_name(node: ast.expr) -> str:
    return getattr(node, "id", getattr(node, "attr", ""))


def _fresh_depths(function: Definition, nodes: list[ast.AST]) -> dict[str, int]:
    """For each variable, how many levels of each of its values are new."""
    values: dict[int, ast.expr] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)) if len(targets) == len(parts):
                values |= zip(map(id, targets), parts, strict=True)
            case ast.Assign([target], value) | ast.AnnAssign(target, value=ast.expr() as value):
                values[id(target)] = value
    kept = {id(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    found: dict[str, list[int]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and id(node) not in kept:
            found[node.id].append(_newness(values.get(id(node))))
        elif isinstance(node, ast.arg):
            is_made = getattr(function, "name", "") in ("__init__", "__post_init__")
            found[node.arg].append(is_made and node is function.args.args[0])
        elif isinstance(node, ast.MatchAs | ast.MatchStar | ast.ExceptHandler) and node.name:
            found[node.name].append(0)
    return defaultdict(int, {name: min(levels) for name, levels in found.items()})


def _newness(node: ast.expr | None) -> int:
    match node:
        case ast.Constant():
            return sys.maxsize
        case ast.Call(function) if called_name(function) in _MAKERS:
            return sys.maxsize if called_name(function) == "deepcopy" else 1
        case (
            ast.ListComp(item) | ast.DictComp(value=item) | ast.BinOp(ast.List([item]), ast.Mult())
        ):
            return 1 + _newness(item)
    return int(isinstance(node, (*_DISPLAYS, ast.BinOp, ast.UnaryOp, ast.Compare)))
