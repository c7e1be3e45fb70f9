"""Each function is written once for each signature, and may call itself."""

import pytest

from searchkit import AlphaBeta, BreadthFirst, NotCompilable, solve
from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.backend.codegen import OPTIMISED, QUICK
from searchkit.compiler.cache.sources import Roots
from searchkit.compiler.lower.calls import dispatch
from searchkit.compiler.lower.data import integers
from searchkit.compiler.refusal import Declined, FaultWarning, Refusal
from searchkit.engines.native.probes import ShapeProbe
from searchkit.engines.native.session import Session
from searchkit.engines.native.translate import Translator
from tests.samples.chess import Chess
from tests.samples.jugs import WaterJugs
from tests.samples.layered import with_helpers

from .probe import Probe, in_python, load, natively, subject

PRELUDE = """\
from tests.compiler.world import digits, evens, grow, merged

def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

def is_odd(n):
    return n != 0 and is_even(n - 1)

def is_even(n):
    return n == 0 or is_odd(n - 1)

def halved(n):
    return n if n < 2 else halved(n / 2)

def total(tree):
    return sum(total(branch) for branch in tree) if isinstance(tree, tuple) else tree

def fill(out, n):
    if n:
        out.append([n])
        fill(out, n - 1)

def nested(value, n):
    return nested((value,), n - 1) if n else 0
"""


@pytest.mark.parametrize("tier", [QUICK, pytest.param(OPTIMISED, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "body",
    [
        "return [fibonacci(n) for n in self.items] + [fibonacci(9)]",
        "return [is_odd(n) for n in self.items]",
        "return [halved(n) for n in self.items]",
        "return [total((1, (self.items, 2), ((3,),)))]",
        "return merged(self.items) + merged([n / 2 for n in self.items]) + [*digits(1000)]",
        "out = []\nfill(out, 40)\nreturn [row[0] for row in out]",
        "a, b = evens(self.items), evens((2, 4))\na.append(0.5)\ngrow(b, None)\nreturn a + b",
        """
        seen, side = set(), len(self.items)
        def inside(n):
            return 0 <= n < side * side
        def flood(n):
            if n in seen or not inside(n):
                return 0
            seen.add(n)
            return 1 + sum(flood(n + step) for step in (2, -2, side))
        return flood(1), flood(0), len(seen)
        """,
        """
        def down(n):
            return step(n) + down(n - 1) if n else 0
        found = []
        for k in (2, 3):
            step = lambda n, k=k: n * k
            found.append(down(len(self.items)))
        step = lambda n: -n
        return *found, down(len(self.items))
        """,
        """
        kept = 0
        for n in range(300_000):
            row = evens(self.items)
            row.extend(range(40))
            kept += len(row)
        return [kept]
        """,
    ],
)
def test_calls_give_pythons_values(body, tier, tmp_path):
    problem = subject(tmp_path, body, PRELUDE)
    assert natively(problem, tier) == in_python(problem)


@pytest.mark.parametrize("function", ["int", "abs", "round"])
def test_the_library_keeps_one_version_for_each_type(function, tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "_LARGE", -1)  # Inlined at its first call alone.
    body = f"""
    first, second = self.items[:2]
    found = [{function}(n) for n in self.items]
    found += [{function}(first > second), {function}(first / 3), {function}(second)]
    return [*found, {function}(first if second else None)]
    """
    problem = subject(tmp_path, body)
    assert natively(problem) == in_python(problem)


def test_a_deep_recursion_is_left_to_python(tmp_path):
    with pytest.raises(Declined, match="calls deep"):
        natively(subject(tmp_path, "return [is_odd(-len(self.items))]", PRELUDE))


def test_a_recursion_whose_types_grow_is_refused(tmp_path):
    with pytest.raises(Refusal, match="without bound"):
        natively(subject(tmp_path, "return [nested(1, len(self.items))]", PRELUDE))


def test_a_recursion_loses_no_assignment_to_a_variable_further_out(tmp_path):
    body = """
        last = 0
        def note(n):
            nonlocal last
            last = n
        def walk():
            def down(n):
                note(n)
                return n and down(n - 1)
            return down(len(self.items))
        return walk(), last
    """
    problem = subject(tmp_path, body)
    assert natively(problem) == in_python(problem)


def test_a_decline_within_the_library_names_the_line_of_each_caller(tmp_path):
    body = "a = self.items.index(self.first)\nb = self.items.index(self.second)\nreturn a, b"
    problem = subject(tmp_path, body)
    for line, (problem.first, problem.second) in (4, (7, 8)), (5, (8, 7)):
        with pytest.raises(Declined, match=f"line {line}:"):
            natively(problem)


def test_a_decline_in_the_test_of_a_loop_names_that_line(tmp_path):
    body = "n, last = 0, None\nwhile self.items[n] >= 0:\n    n, last = n + 1, n\nreturn [last]"
    with pytest.raises(Declined, match="line 5: IndexError"):  # `last` needs a second try.
        natively(subject(tmp_path, body))


def test_the_program_grows_with_the_source(tmp_path):
    def size(helpers):
        module = load(tmp_path, with_helpers(helpers).replace("(Problem)", ""))
        module.Layered.values = lambda self: self.result(self.cells, 1)
        problem = module.Layered()
        problem.cells = problem.initial()
        assert natively(problem) == in_python(problem)
        return len(Session(problem, 0).program(Probe()).translation.text)

    assert size(30) < 2.2 * size(15)


@pytest.mark.slow
def test_chess_compiles():
    native, python = (solve(Chess(), AlphaBeta(depth=3), engine=e) for e in ("native", "python"))
    assert (native.line, native.stats.expanded) == (python.line, python.stats.expanded)
    assert native.stats.engine == "native"


def test_a_crash_of_the_compiler_is_called_ours(tmp_path, monkeypatch):
    problem = load(tmp_path, with_helpers(1)).Layered()
    divide = integers._divide
    monkeypatch.setattr(
        integers, "_divide", lambda c, *rest: [][0] if c.place else divide(c, *rest)
    )
    message = r"line \d+: the compiler failed here with IndexError.*bug in searchkit"
    with pytest.warns(FaultWarning, match=message), pytest.raises(NotCompilable, match=message):
        solve(problem, BreadthFirst(), engine="native")


def test_the_shapes_of_a_plain_problem_are_found_without_the_kernel():
    """A probe that is refused changes no answer, but has the kernel translated twice."""
    problem = WaterJugs((3, 5), 4)
    translator = Translator(Roots(problem, Probe(), problem.initial()), {}, Assumptions())
    assert list(map(type, translator._type_sampled_methods())) == [ShapeProbe]
