"""Each name that the release's manual shows is still there, and takes the same arguments."""

import re
import shutil

import griffe
import pytest

from tests.conftest import ROOT
from tests.release.conftest import manual

PROTOCOLS = {"__init__", "__bool__", "__len__", "__iter__", "__getitem__"}


def load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    for package in ("searchkit", "problems"):
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def breaks(release, source):
    """How `source` breaks the names that the release's manual lists as public."""
    text = "\n".join(page.read_text("utf-8") for page in manual(release))
    listed = re.findall(r"^::: (\S+)", text, re.MULTILINE)
    old, new = load(release), load(source)
    found = []
    for name in {path.rpartition(".")[0] for path in listed}:
        for member in old[name].members.values():
            member.public = member.path in listed
        found += griffe.find_breaking_changes(old[name], new[name])
    shown = shown_names(release, old, listed)
    lost = {each for path in listed for each in keywords(old[path], path, shown)}
    lost -= {each for path in listed for each in keywords(lookup(new, path), path, shown)}
    lost |= ancestry(old, listed) - ancestry(new, listed)
    return [*(each.explain() for each in found if matters(each, shown)), *lost]


def shown_names(release, collection, listed):
    """The names that the manual shows: in its text, or by a docstring on the API page."""
    text = "".join(page.read_text("utf-8") for page in manual(release))
    names = PROTOCOLS | {*re.findall(r"(?:[.`]|def )([A-Za-z]\w*)", text)}
    for each in (collection[path] for path in listed):
        if each.is_class:
            docstring = each.docstring.value if each.docstring else ""
            names |= {*re.findall(r"(?m)(?:`|^ +(?=\w+:))([A-Za-z]\w*)", docstring)}
            own = each.members.items()
            names |= {name for name, member in own if member.docstring and name[0] != "_"}
    return names


def matters(breakage, shown):
    member, kind = breakage.obj, breakage.kind
    if kind is griffe.BreakageKind.CLASS_REMOVED_BASE:
        return False  # Griffe takes a base that moved to another file for gone: see `ancestry`.
    if kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
        return member.name in shown and "class-attribute" in member.labels
    return is_shown(member, shown) and not is_private(breakage)


def is_shown(member, shown):
    if member.path.endswith(".Distances.__init__"):
        return False  # The API page hides this one signature.
    return member.name in shown or not member.parent.is_class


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


def keywords(member, path, shown):
    """Griffe lets a parameter go unmissed where `**options` would swallow its name."""
    if member is not None and member.is_function:
        for parameter in member.parameters:
            if parameter.kind is griffe.ParameterKind.keyword_only:
                yield f"{path}({parameter.name}=)"
    elif member is not None and member.is_class:
        for name, inner in member.all_members.items():
            if is_shown(inner, shown):
                yield from keywords(inner, f"{path}.{name}", shown)


def test_nothing_public_is_broken(release):
    assert breaks(release, ROOT) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("searchkit/verbs.py", "shortest: bool", "cheapest: bool"),
        ("searchkit/strategies/paths/beam.py", "width: int = 100", "width: int = 50"),
        ("searchkit/errors.py", "(SearchError, ValueError)", "(SearchError)"),
        ("searchkit/strategies/paths/backtracking.py", "(Backtracking)", "(WalkingStrategy)"),
        ("searchkit/__init__.py", "import Trace, record", "import Trace"),
        ("problems/maze/puzzle.py", "def between", "def from_to"),
    ],
)
def test_a_break_is_noticed(release, tmp_path, file, old, new):
    assert breaks(release, edited(release, tmp_path, file, old, new))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("searchkit/run/solver.py", "def why_unfit", "def why_not"),
        ("problems/maze/puzzle.py", "def __options__", "def options"),
    ],
)
def test_what_the_manual_does_not_show_may_change(release, tmp_path, file, old, new):
    assert breaks(release, edited(release, tmp_path, file, old, new)) == []


def edited(release, folder, file, old, new):
    copy = shutil.copytree(release, folder / "edited")
    text = (copy / file).read_text("utf-8")
    assert old in text
    (copy / file).write_text(text.replace(old, new), "utf-8")
    return copy
