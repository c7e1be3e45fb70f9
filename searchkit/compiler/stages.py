"""Each stage of the translation of one function, as text for `python -m searchkit.compiler`."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from types import FunctionType
from typing import Any

from searchkit.compiler.assumptions import SEE_ALL, Assumptions
from searchkit.compiler.bindings import Bindings, Held, Slot
from searchkit.compiler.cache.sources import PROBLEM, START, Roots
from searchkit.compiler.effects.foreign import Gives
from searchkit.compiler.front.nodes import Function, InPlace
from searchkit.compiler.front.source import copied
from searchkit.compiler.lower.calls import functions, python_helpers
from searchkit.compiler.lower.calls.dispatch import FunctionCompiler
from searchkit.compiler.lower.data import outside
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, Generator
from searchkit.compiler.lower.emit.unit import Routine, Summary, Unit
from searchkit.compiler.lower.emit.values import Value
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import is_data
from searchkit.compiler.types.shapes import NEVER, Known, List, Record, Scalar, Seq, Shape, options
from searchkit.problem import Problem
from searchkit.support.origin import is_our_module

_IN_PYTHON = {
    Gives.NEW: "allowed; its result is new",
    Gives.ALIAS: "allowed; its result may share parts with an argument",
    None: "allowed; its result may share parts with data that it reads",
}


def source(function: FunctionType) -> str:
    """The rewritten function. Comprehensions and lambdas follow it, as numbered functions."""
    trees = [copied(functions.tree_for(function))]

    class Printable(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            if isinstance(node, Function):
                node.name = f"{node.name.strip('<>')}'{len(trees)}"
                trees.append(node)
                return ast.Name(node.name)
            if isinstance(node, ast.Constant) and callable(node.value):
                return ast.Name(getattr(node.value, "__name__", "primitive"))
            self.generic_visit(node)
            if isinstance(node, InPlace):
                plain = ast.BinOp(node.left, node.op, node.right)
                return ast.Call(ast.Name("InPlace"), [plain], [])
            if type(node).__module__.startswith(__package__):  # One of the compiler's own nodes.
                fields = (field for _, field in ast.iter_fields(node))
                parts: Any = [x if isinstance(x, ast.AST) else ast.Constant(x) for x in fields]
                return ast.Call(ast.Name(type(node).__name__), parts, [])
            return node

    define: Any = ast.FunctionDef
    bodies = (Printable().generic_visit(tree) for tree in trees)
    return "\n\n".join(ast.unparse(define(**vars(one), decorator_list=[])) for one in bodies)


def translated(callee: Any, arguments: list[Any]) -> "Trial":
    """Raises `Refusal`, once no lesson gets the translation any further."""
    assumptions: Assumptions | None = Assumptions((SEE_ALL,))
    while assumptions:
        trial = Trial(Roots(callee, None, arguments), assumptions)
        try:
            trial.unit.settle([trial])
            return trial
        except Refusal as refusal:
            last = refusal
            assumptions = assumptions.taught(refusal.lesson or python_helpers.lesson_for(refusal))
    raise last


class Trial(Routine):
    """One call, which is never run: of the root `problem`, with the arguments in `start`."""

    linkage = ""

    def __init__(self, roots: Roots, assumptions: Assumptions) -> None:
        super().__init__(Unit(Bindings(roots, {}, Problem), assumptions), "trial")

    def write(self) -> tuple[str, Summary]:
        c, result = FunctionCompiler(self.unit, self), Value(NEVER)
        self.parameters = f"{self.unit.given}, ptr %top, ptr %scratch.end"
        with suppress(DeadEnd):
            result = c.call(outside.take(c, PROBLEM), self._arguments(c), {})
            if isinstance(result.constant, Generator):
                result = c.library(tuple, result)
            c.leave("0")
        return c.text({}), Summary(result.shape, (), tuple(c.mistakes), frozenset(c.effects))

    def _arguments(self, c: Compiler) -> list[Value]:
        return [outside.take(c, START.item(n)) for n in range(len(c.bindings.roots.start))]

    def _data(self) -> dict[str, Shape]:
        """What it reads besides its arguments: inputs, and constants that are compiled in."""
        bindings = self.unit.bindings
        known = [Slot(way, Known(one), 0) for way, one in bindings.taken.items() if is_data(one)]
        found = {}
        for way, shape, _ in (*known, *bindings.inputs.values()):
            owner = bindings.objects.named.get(way.text.partition(".")[0])
            is_library = is_our_module(getattr(owner, "__name__", ""))
            if way.name and not is_library and not way.text.startswith((START.text, "id(")):
                found[way.name] = shape
        return found

    def effects(self) -> str:
        assert self.summary.value
        lines = [f"reads: {', '.join(self._data()) or 'only its arguments'}"]
        lines += sorted(effect.value for effect in self.summary.value.effects)
        lines += [
            f"calls into Python: {Refusal(*note)}" for note in self.unit.call_out_notes([self])
        ]
        # The analysis may read more data than compiled code does, so it gets a unit of its own.
        apart = Trial(self.unit.bindings.roots, self.unit.assumptions)
        c = FunctionCompiler(apart.unit, apart)
        outcome = python_helpers.effects_of(c, outside.take(c, PROBLEM), self._arguments(c), {})
        verdict = _IN_PYTHON[outcome.gives] if outcome else "not allowed; it may have side effects"
        return "\n".join([*lines, f"as a call into Python: {verdict}"])

    def shapes(self) -> str:
        assert self.summary.value
        arguments = (one.shape for one in self._arguments(FunctionCompiler(self.unit, self)))
        lines = [f"arguments: {_listed(arguments)}", f"result: {_text(self.summary.value.result)}"]
        lines += [f"data {name}: {_text(shape)}" for name, shape in self._data().items()]
        for one in reversed(self.unit.in_use([self])):
            if isinstance(one, functions.Specialisation) and one.summary.value:
                given = _listed(one.signature.values(), (name for _, name in one.signature))
                lines.append(f"@{one.name}({given}) -> {_text(one.summary.value.result)}")
        return "\n".join(lines)

    def llvm(self) -> str:
        return self.unit.link([self])


def _listed(shapes: Iterable[Shape], names: Iterable[str] = ()) -> str:
    labels = (f"{name}: " for name in names)
    return ", ".join(next(labels, "") + _text(shape) for shape in shapes)


def _text(shape: Shape) -> str:
    match shape:
        case Known(Held() as held):
            return f"<{type(held.value).__name__}>"
        case Known(value) if value is None or is_data(value):
            return repr(value)
        case Known(value):
            return f"<{getattr(value, '__name__', type(value).__name__)}>"
        case Scalar(kind, bits):
            return shape.dtype or kind.__name__ + str(bits) * (bits != 64)
        case Record(kind, items, names):
            return f"{kind.__name__}({_listed(items, names)})"
        case Seq(kind, item):
            return f"{kind.__name__}[{_text(item)}, ...]"
        case List(kind):
            return f"own {kind.__name__}[{_text(shape.item)}, ...]"
    return " | ".join(map(_text, options(shape))) or "never"
