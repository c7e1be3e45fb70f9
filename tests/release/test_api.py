"""Every public name of the release is still there, and takes the same arguments."""

import re
import shutil

import griffe
import pytest

from tests.conftest import ROOT


def load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    for package in ("searchkit", "problems"):
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def breaks(release, source):
    """How `source` breaks the names that the release's manual lists as public."""
    listed = re.findall(r"^::: (\S+)", (release / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    old, new = load(release), load(source)
    found = []
    for name in {path.rpartition(".")[0] for path in listed}:
        for member in old[name].members.values():
            member.public = member.path in listed
        found += griffe.find_breaking_changes(old[name], new[name])
    lost = {each for path in listed for each in keywords(old[path], path)}
    lost -= {each for path in listed for each in keywords(lookup(new, path), path)}
    lost |= ancestry(old, listed) - ancestry(new, listed)
    return [*(each.explain() for each in found if matters(each)), *lost]


def matters(breakage):
    """Griffe takes a base class that moved to another file for gone: `ancestry` judges those."""
    return breakage.kind is not griffe.BreakageKind.CLASS_REMOVED_BASE and not is_private(breakage)


def ancestry(collection, listed):
    """What each public class inherits from, among the public classes and those of Python."""
    classes = {
        path: each for path in listed if (each := lookup(collection, path)) and each.is_class
    }
    names = {each.canonical_path: path for path, each in classes.items()}
    found = set()
    for path, each in classes.items():
        for ancestor in (each, *each.mro()):
            for base in ancestor.bases:
                if not base.canonical_path.startswith(("searchkit.", "problems.")):
                    found.add(f"{path} is a {base.canonical_path}")
            if ancestor.canonical_path in names:
                found.add(f"{path} is a {names[ancestor.canonical_path]}")
    return found


def is_private(breakage):
    parameter = breakage.old_value or breakage.new_value
    return isinstance(parameter, griffe.Parameter) and parameter.name.startswith("_")


def lookup(collection, path):
    module, _, name = path.rpartition(".")
    return collection[module].members.get(name)


def keywords(member, path):
    """Griffe lets a parameter go unmissed where `**options` would swallow its name."""
    if member is not None and member.is_function:
        for parameter in member.parameters:
            if parameter.kind is griffe.ParameterKind.keyword_only:
                yield f"{path}({parameter.name}=)"
    elif member is not None and member.is_class:
        for name, inner in member.all_members.items():
            if inner.is_public:
                yield from keywords(inner, f"{path}.{name}")


def test_nothing_public_is_broken(release):
    assert breaks(release, ROOT) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("searchkit/verbs.py", "shortest: bool", "cheapest: bool"),
        ("searchkit/strategies/beam.py", "width: int = 100", "width: int = 50"),
        ("searchkit/errors.py", "(SearchError, ValueError)", "(SearchError)"),
        ("searchkit/strategies/backtracking.py", "(Backtracking)", "(WalkingStrategy)"),
        ("searchkit/__init__.py", "import Trace, record", "import Trace"),
        ("problems/maze/rules.py", "def between", "def from_to"),
    ],
)
def test_a_break_is_noticed(release, tmp_path, file, old, new):
    broken = shutil.copytree(release, tmp_path / "broken")
    (broken / file).write_text((broken / file).read_text("utf-8").replace(old, new), "utf-8")
    assert breaks(release, broken)
