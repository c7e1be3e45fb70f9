"""Rewrites a function into fewer kinds of syntax.

    [f(x) for x in xs if x]    ->  list(Function(items: for x in items: if x: yield f(x))(xs))
    a < b < c                  ->  b' < c if (t' := a < (b' := b)) else t'
    yield from xs              ->  for x' in xs: yield x'

A `Constant` may hold any object here, so that no name of the user's can shadow a built-in.
"""

import ast
from collections import Counter
from functools import cache, reduce
from itertools import count
from typing import Any

from searchkit.compiler.front.matching import as_ifs
from searchkit.compiler.front.nodes import (
    SIGNS,
    ConstantSet,
    Function,
    InPlace,
    InSet,
    Marked,
    assign,
    call,
    children,
    count_names,
    literal,
    load,
    refused,
    store,
    tuple_of,
)
from searchkit.compiler.front.source import Definition, copied
from searchkit.compiler.library.primitives import caught, imported


def unset() -> Any:
    """In rewritten code, the value that leaves a variable without one."""


def desugar(definition: Definition) -> Function:
    """`definition` rewritten, which uses it up."""
    return _with_lines(_Desugar(definition).function(definition))


def _with_lines(function: Function) -> Function:
    """Each node that has no line gets that of the node around it."""
    nodes: list[Any] = [function]
    for node in nodes:
        for child in children(node):
            vars(child).setdefault("lineno", node.lineno)
            nodes.append(child)
    return function


@cache
def collecting(generator: Function) -> Function:
    """A function that returns a list of all that `generator` yields."""

    class Collect(ast.NodeTransformer):
        def visit_Function(self, node: Function) -> ast.AST:
            return node

        def visit_Yield(self, node: ast.Yield) -> ast.AST:
            add = ast.Attribute(load("'yielded"), "append", ast.Load())
            return ast.copy_location(ast.Call(add, [node.value or literal(None)], []), node)

        def visit_Return(self, node: ast.Return) -> ast.AST:
            return ast.copy_location(ast.Return(load("'yielded")), node)

    statements = [assign("'yielded", call(list)), *generator.body, ast.Return()]
    body = [Collect().visit(copied(statement)) for statement in statements]
    function = ast.copy_location(Function(generator.args, body), generator)  # type: ignore[arg-type,call-arg]
    function.name, function.bound = generator.name, generator.bound
    return _with_lines(function)


def _bound_in(body: list[ast.stmt]) -> frozenset[str]:
    nodes: list[Any] = list(body)
    for node in nodes:
        if isinstance(node, ast.comprehension):
            nodes += [node.iter, *node.ifs]
        elif not isinstance(node, Definition | ast.AsyncFunctionDef | ast.ClassDef):
            nodes += children(node)
    names = {one.id for one in nodes if type(one) is ast.Name and type(one.ctx) is not ast.Load}
    others = (vars(one).get("asname") or vars(one).get("name") for one in nodes)
    return frozenset(filter(None, (*names, *others, *(vars(one).get("rest") for one in nodes))))


class _Desugar(ast.NodeTransformer):
    def __init__(self, root: Definition) -> None:
        nodes = list(ast.walk(root))
        self.declared = declared = [
            n for one in nodes if isinstance(one, ast.Global | ast.Nonlocal) for n in one.names
        ]
        self.uses = count_names(root) + Counter(declared)
        self.rebound = {*declared, *(n.target.id for n in nodes if isinstance(n, ast.NamedExpr))}
        """The variables that may be set in the middle of an expression."""
        self.fresh = (f"'{number}" for number in count())

    def visit(self, node: ast.AST) -> Any:
        if type(node) is ast.Name or type(node) is ast.Constant or type(node).__base__ in SIGNS:
            return node
        new = super().visit(node)
        for part in new if isinstance(new, list) else [new]:
            if part is not node:
                ast.copy_location(part, node)
        return new

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return self.generic_visit(ast.Module(statements, [])).body  # type: ignore[attr-defined,no-any-return]

    def named(self, node: ast.expr) -> tuple[ast.expr, ast.expr]:
        """`node` for its first use, and a cheap expression for later ones."""
        if isinstance(node, ast.Constant):
            return node, node
        name = next(self.fresh)
        return ast.NamedExpr(store(name), node), load(name)

    # Functions

    def function(self, node: Definition) -> Function:
        if isinstance(node, ast.Lambda):
            body: list[ast.stmt] = [ast.copy_location(ast.Return(node.body), node.body)]
        else:
            body = node.body
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        bound = _bound_in(body)
        function = Function(self.visit(node.args), self.block(body))  # type: ignore[arg-type,call-arg]
        function.name, function.bound = getattr(node, "name", function.name), bound
        return ast.copy_location(function, node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        return self.function(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        parameters = (one for one in ast.walk(node.args) if isinstance(one, ast.arg))
        notes = filter(None, [node.returns, *(one.annotation for one in parameters)])
        if any(isinstance(one, ast.Call | ast.NamedExpr) for n in notes for one in ast.walk(n)):
            return assign(node.name, refused("a call in an annotation"))
        value = self.function(node) if not node.decorator_list else refused("a local decorator")
        return assign(node.name, value)

    # Comprehensions and displays

    def generator(self, node: ast.AST, item: ast.expr, loops: list[ast.comprehension]) -> ast.expr:
        inside = count_names(node)
        for name in (part.target.id for part in ast.walk(node) if isinstance(part, ast.NamedExpr)):
            if self.uses[name] > inside[name]:
                return refused("using a name outside the comprehension that sets it with :=")
        source, loops[0].iter = self.looped_over(loops[0].iter), load("'items")
        body: ast.stmt = ast.copy_location(ast.Expr(ast.Yield(item)), item)
        for loop in reversed(loops):
            for test in reversed(loop.ifs):
                body = ast.copy_location(ast.If(test, [body], []), test)
            body = ast.copy_location(ast.For(loop.target, loop.iter, [body], []), loop.target)
        parameters = ast.arguments([], [ast.arg("'items")], None, [], [], None, [])
        function = Function(parameters, self.block([body]))  # type: ignore[arg-type,call-arg]
        function.stateless = True
        return ast.Call(function, [source], [])

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        return self.generator(node, node.elt, node.generators)

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        return call(list, self.generator(node, node.elt, node.generators))

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        return call(set, self.generator(node, node.elt, node.generators))

    def visit_DictComp(self, node: ast.DictComp) -> ast.expr:
        pair = ast.copy_location(tuple_of(node.key, node.value), node.key)
        return call(dict, self.generator(node, pair, node.generators))

    def display(self, kind: type, items: list[ast.expr]) -> ast.expr:
        """`kind` of `items`, some of which may be starred."""
        items = [self.visit(item) for item in items]
        whole: ast.expr = tuple_of(*items)
        if any(isinstance(item, ast.Starred) for item in items):
            parts: list[ast.expr] = [
                call(tuple, item.value) if isinstance(item, ast.Starred) else tuple_of(item)
                for item in items
            ]
            whole = reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts)
        return whole if kind is tuple else call(kind, whole)

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        loads = isinstance(node.ctx, ast.Load)
        return self.display(tuple, node.elts) if loads else self.generic_visit(node)

    def visit_List(self, node: ast.List) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            return self.display(list, node.elts)
        return self.generic_visit(ast.Tuple(node.elts, node.ctx))

    def visit_Set(self, node: ast.Set) -> ast.expr:
        if any(isinstance(item, ast.Starred) for item in node.elts):
            rows = [i.value if isinstance(i, ast.Starred) else tuple_of(i) for i in node.elts]
            first, again = self.named(call(set))
            rows = [self.visit(ast.copy_location(row, node)) for row in rows]
            steps = (ast.Call(ast.Attribute(again, "update", ast.Load()), [r], []) for r in rows)
            return ast.Subscript(tuple_of(first, *steps), literal(0), ast.Load())
        if any(isinstance(part, ast.Name) for part in ast.walk(node)):
            return self.display(set, node.elts)
        items = ConstantSet(self.display(tuple, node.elts), len(node.elts) > 2)  # type: ignore[arg-type,call-arg]
        return call(set, items)

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        pairs: list[ast.expr] = [
            tuple_of(key, value)
            if key
            else ast.Starred(ast.Call(ast.Attribute(value, "items", ast.Load()), [], []))
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        return call(dict, self.display(tuple, [ast.copy_location(p, node) for p in pairs]))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        text: ast.expr = literal("")
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                value = self.visit(part.value)
                if part.conversion != -1:
                    value = call({"s": str, "r": repr, "a": ascii}[chr(part.conversion)], value)
                spec = self.visit(part.format_spec) if part.format_spec else literal("")
                part = call(format, value, spec)
            text = ast.BinOp(text, ast.Add(), part)
        return text

    def visit_Slice(self, node: ast.Slice) -> ast.expr:
        bounds = (node.lower, node.upper, node.step)
        return call(slice, *(self.visit(b) if b else literal(None) for b in bounds))

    # Conditions

    def test(self, node: ast.expr) -> ast.expr:
        """`node` where only its truth matters."""
        if isinstance(node, ast.Compare) and len(node.ops) > 1:
            node = self.unchained(node)
        if not isinstance(node, ast.BoolOp):
            return self.visit(node)  # type: ignore[no-any-return]
        *earlier, last = map(self.test, node.values)
        rest: ast.expr = ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), last))
        for value in reversed(earlier):
            both = isinstance(node.op, ast.And)
            arms = (rest, literal(False)) if both else (literal(True), rest)
            rest = ast.IfExp(value, *arms)
        return ast.copy_location(rest, node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        *earlier, rest = (self.visit(value) for value in node.values)
        for value in reversed(earlier):
            first, again = self.named(value)
            arms = (rest, again) if isinstance(node.op, ast.And) else (again, rest)
            rest = ast.IfExp(first, *arms)
        return rest  # type: ignore[no-any-return]

    def unchained(self, node: ast.Compare) -> ast.BoolOp:
        first, again = self.named(node.comparators[0])
        rest = ast.Compare(again, node.ops[1:], node.comparators[1:])
        both = ast.BoolOp(ast.And(), [ast.Compare(node.left, node.ops[:1], [first]), rest])
        return ast.fix_missing_locations(ast.copy_location(both, node))

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if len(node.ops) > 1:
            return self.visit_BoolOp(self.unchained(node))
        operator, right = node.ops[0], node.comparators[0]
        kind = ast.Compare
        if isinstance(operator, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Set):
            kind = InSet if isinstance(right, ast.Set) else kind
            right = ast.copy_location(tuple_of(*right.elts), right)
        return kind(self.visit(node.left), [operator], [self.visit(right)])

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        rewrite = self.test if isinstance(node.op, ast.Not) else self.visit
        return ast.UnaryOp(node.op, rewrite(node.operand))

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        return ast.IfExp(self.test(node.test), self.visit(node.body), self.visit(node.orelse))

    def visit_If(self, node: ast.If) -> ast.stmt:
        return ast.If(self.test(node.test), self.block(node.body), self.block(node.orelse))

    def visit_While(self, node: ast.While) -> ast.stmt:
        return ast.While(self.test(node.test), self.block(node.body), self.block(node.orelse))

    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        statements = as_ifs(node, next(self.fresh))
        return self.block(statements or [ast.Expr(refused("this kind of pattern"))])

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        failure = ast.Raise(call(AssertionError, *map(self.visit, filter(None, [node.msg]))))
        return ast.If(self.test(node.test), [], [failure]) if __debug__ else ast.Pass()

    def visit_Raise(self, node: ast.Raise) -> ast.stmt:
        if not isinstance(node.cause, ast.Name | ast.Constant | None):
            return ast.Raise()  # This is left to Python.
        return ast.Raise(node.exc and self.visit(node.exc))

    def visit_Try(self, node: ast.Try) -> ast.AST:
        inside = (part for statement in node.body for part in ast.walk(statement))
        vars(node)["yields"] = any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inside)
        return self.generic_visit(node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        """Python unsets the name on every way out. So the handler gets another in its place."""
        self.generic_visit(node)
        if node.name:
            alias = node.name + next(self.fresh)
            parts: list[Any] = list(node.body)
            for part in parts:
                parts += [] if isinstance(part, Function) else children(part)
                if isinstance(part, ast.Name) and part.id == node.name:
                    part.id = alias
            is_shared = node.name in self.declared
            error = refused("`as` with a shared variable") if is_shared else call(caught)
            node.body[:0] = assign(alias, error), assign(node.name, call(unset))
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for one in node.names:
            module = one.name if one.asname else one.name.partition(".")[0]
            statements.append(assign(one.asname or module, call(imported, literal(module))))
        return statements

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        relative = refused("a relative import inside a function")
        module = relative if node.level else call(imported, literal(node.module))
        return [
            assign(one.asname or one.name, ast.Attribute(module, one.name, ast.Load()))
            for one in node.names
        ]

    # Other statements

    def visit_For(self, node: ast.For) -> ast.AST:
        target, items = self.visit(node.target), self.looped_over(node.iter)
        return ast.For(target, items, self.block(node.body), self.block(node.orelse))

    def looped_over(self, node: ast.expr) -> ast.expr:
        """`node` after the `in` of a loop or a comprehension, where Python makes no list or set."""
        if isinstance(node, ast.List):
            node = ast.copy_location(tuple_of(*node.elts), node)
        match rewritten := self.visit(node):
            case ast.Call(args=[ConstantSet() as items]) if isinstance(node, ast.Set):
                items.is_folded = True
                return ast.copy_location(call(frozenset, items), node)
        return rewritten  # type: ignore[no-any-return]

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if not isinstance(node.value, ast.YieldFrom):
            return self.generic_visit(node)
        name = next(self.fresh)
        body: list[ast.stmt] = [ast.Expr(ast.Yield(load(name)))]
        return ast.For(store(name), self.visit(node.value.value), body, [])

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:  # Python works out the `a` and the `b` of `a[b]: int`.
            parts = children(node.target)
            return self.generic_visit(ast.Expr(tuple_of(*parts))) if parts else ast.Pass()
        return self.generic_visit(ast.Assign([node.target], node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        target, steps = self.visit(node.target), []
        for field in ("value", "slice"):
            part = getattr(target, field, load(""))
            if not isinstance(part, ast.Name | Marked) or getattr(part, "id", "") in self.rebound:
                name = next(self.fresh)
                steps.append(assign(name, part))
                setattr(target, field, load(name))
        old = copied(target)
        old.ctx = ast.Load()
        return [*steps, ast.Assign([target], InPlace(old, node.op, self.visit(node.value)))]
