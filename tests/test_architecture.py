"""Two rules of docs/architecture.md that import-linter cannot hold."""

import ast

from searchkit.families.family import FAMILIES
from tests.conftest import ROOT

SOURCES = {
    path.relative_to(ROOT / "searchkit").as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in (ROOT / "searchkit").rglob("*.py")
}
KINDS = {family.name for family in FAMILIES} - {"Problem"}
KINDS |= {"GameResult", "LocalResult"}


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}


def assigns_to_a_run(node):
    is_assigned = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    return is_assigned and bool(names_in(node.value) & {"run", "_run", "incumbent", "budget"})


def asks_for_a_family(node):
    match node:
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kinds]) | ast.MatchClass(kinds):
            return bool(names_in(kinds) & KINDS)
        case ast.Dict(keys):
            return any(
                isinstance(key, ast.Name | ast.Attribute) and names_in(key) & KINDS for key in keys
            )
    return False


def files_with(test):
    return {name for name, tree in SOURCES.items() if any(map(test, ast.walk(tree)))}


def test_only_the_run_package_assigns_to_a_run():
    assert {name.split("/")[0] for name in files_with(assigns_to_a_run)} == {"run"}


def test_each_layer_asks_for_a_family_in_one_table():
    assert files_with(asks_for_a_family) == {
        "families/family.py",
        "families/losses.py",
        "plans.py",
        "strategies/games/monte_carlo.py",
        "strategies/games/rules.py",
        "engines/native/probes.py",
        "visual/families.py",
        "visual/trace.py",
        "testing/families.py",
        "cli/families.py",
    }
