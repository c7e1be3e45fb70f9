"""Each pass of the compiler, by itself."""

import ast
import struct
from textwrap import dedent

import pytest

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.front.desugar import desugar
from searchkit.compiler.front.matching import as_ifs
from searchkit.compiler.front.nodes import Function, Unsupported
from searchkit.compiler.front.order import totals_of
from searchkit.compiler.front.scope import scope_of
from searchkit.compiler.front.source import tree_of
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import shape_of
from searchkit.compiler.types.joins import join, storable
from searchkit.compiler.types.packing import fitted, packed_size
from searchkit.compiler.types.shapes import BOOL, FLOAT, INT, Known, Record, Seq, options
from searchkit.compiler.types.unmarshal import Reader

from .probe import load


def simplified(body):
    lines = dedent(body).strip().replace("\n", "\n    ")
    return desugar(ast.parse(f"def f(xs, a):\n    {lines}").body[0])


def kinds(tree):
    return {type(node) for node in ast.walk(tree)}


def test_source_tells_two_lambdas_on_a_line_apart(tmp_path):
    module = load(tmp_path, "up, down = lambda n: n + 1, lambda n: n - 1\n")
    assert ast.unparse(tree_of(module.up).body) == "n + 1"
    assert ast.unparse(tree_of(module.down).body) == "n - 1"


def test_source_finds_a_decorated_method(tmp_path):
    module = load(tmp_path, "class A:\n    @staticmethod\n    def f():\n        return 7\n")
    assert ast.unparse(tree_of(module.A.f).body) == "return 7"


def test_source_refuses_a_function_without_a_file():
    with pytest.raises(Refusal, match="put it in a file"):
        tree_of(eval(compile("lambda: 1", "<nowhere>", "eval")))


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("return [x for x in xs if x]", ast.ListComp),
        ("return {x: a for x in xs}", ast.DictComp),
        ("return sum(x for x in xs)", ast.GeneratorExp),
        ("return (*xs, a)", ast.Starred),
        ("return 0 < a < 9 or xs", ast.BoolOp),
        ("return xs[1:]", ast.Slice),
        ("return f'{a}!'", ast.JoinedStr),
        ("yield from xs", ast.YieldFrom),
        ("xs[a] += 1", ast.AugAssign),
        ("assert a", ast.Assert),
    ],
)
def test_desugar_leaves_fewer_kinds_of_syntax(text, gone):
    assert gone in kinds(ast.parse(text))
    assert not {gone, Unsupported} & kinds(simplified(text))


def test_source_mangles_private_names(tmp_path):
    module = load(tmp_path, "class Board:\n    def f(__a):\n        return __a.__size\n")
    assert ast.unparse(tree_of(module.Board.f).body) == "return _Board__a._Board__size"


def test_source_gives_each_caller_a_tree_of_its_own(tmp_path):
    module = load(tmp_path, "def f(n):\n    return n + 1\n")
    tree_of(module.f).body.clear()
    assert ast.unparse(tree_of(module.f).body) == "return n + 1"


def test_desugar_marks_what_it_cannot_rewrite():
    assert Unsupported in kinds(simplified("return [(y := x) for x in xs], y"))
    assert Unsupported in kinds(simplified("from . import a"))


def test_patterns_become_a_chain_of_ifs():
    (node,) = ast.parse("match m:\n case 1 | None: a\n case 2 if b: c\n case _: d").body
    assert "\n".join(map(ast.unparse, as_ifs(node, "s"))) == (
        "s = m\nif s == 1 or s is None:\n    a\nelif s == 2 and b:\n    c\nelif True:\n    d"
    )
    assert as_ifs(ast.parse("match m:\n case {'a': 1}: pass").body[0], "s") == []


def test_scope_carries_only_what_a_later_turn_reads():
    tree = simplified("t = 0\nfor x in xs:\n    y = x * K\n    t += y\nreturn t")
    scope = scope_of(tree)
    assert sorted(scope.dead_before_turn[tree.body[1]]) == ["a", "x", "y"]
    assert (scope.free, scope.is_generator) == ({"K"}, False)


@pytest.mark.parametrize(
    ("test", "is_carried"),
    [
        ("(y := x) > 0", False),
        ("0 < (y := x) < a", False),
        ("(y := x) and y > a", False),
        ("a and (y := x)", True),
        ("y < (y := x)", True),
        ("(y := y + x)", True),
    ],
)
def test_scope_carries_the_target_of_a_walrus_only_if_its_old_value_may_be_read(test, is_carried):
    tree = simplified(f"y = 0\nfor x in xs:\n    if {test}:\n        a += 1\n    a += y")
    assert ("y" not in scope_of(tree).dead_before_turn[tree.body[1]]) == is_carried


def test_scope_keeps_what_a_closure_may_read_later():
    tree = simplified("later = lambda: a\nb = 1\nreturn later")
    assert isinstance(tree.body[0].value, Function)
    assert sorted(scope_of(tree).dead_after[tree.body[1]]) == ["b", "xs"]


@pytest.mark.parametrize(
    ("body", "totals"),
    [
        ("a += x; a -= 1", {"a": "+"}),
        ("a = max(a, x)", {"a": "max"}),
        ("a.add(x)", {"a": "add"}),
        ("if x: return True", {}),
        ("a = x", None),
        ("a += x * a", None),
        ("a += x; a ^= x", None),
        ("a.add(len(a))", None),
        ("if x: return x", None),
        ("if x: break", None),
        ("yield x", None),
    ],
)
def test_order_knows_when_a_loop_is_blind_to_it(body, totals):
    tree = simplified(f"for x in xs:\n    {body}\nreturn a")
    assert totals_of(tree.body[0], scope_of(tree)) == totals


def test_joins_keep_types_apart_and_let_tuples_grow():
    assert join(Known(1), Known(2)) == INT
    assert set(options(join(Known(1), Known(1.0)))) == {INT, FLOAT}
    assert join(INT, BOOL) == join(BOOL, INT) != INT
    assert join(Record(tuple, (INT,)), Record(tuple, (INT, INT))) == Seq(tuple, INT)


def layout_for(*samples, width=0):
    return fitted(storable(shape_of(samples)), samples, Assumptions(width=width))


def test_packing_is_as_narrow_as_the_samples_and_the_assumptions_allow():
    tiles = tuple(range(16))
    assert packed_size(layout_for(tiles)) == 16
    assert packed_size(layout_for((*tiles[1:], 300))) == 32
    assert packed_size(layout_for(tiles, width=2)) == 128


def test_packing_reads_back_a_tuple_that_grows():
    layout = layout_for((1,), (1, 2, 3))
    data = struct.pack("=i2b", 2, 7, -8).ljust(packed_size(layout), b"\0")
    assert list(Reader(layout, []).all_in(data, 1)) == [(7, -8)]
