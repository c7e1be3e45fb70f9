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
    return [each.explain() for each in found]


def test_nothing_public_is_broken(release):
    assert breaks(release, ROOT) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("searchkit/verbs.py", "shortest: bool", "cheapest: bool"),
        ("searchkit/strategies/beam.py", "width: int = 100", "width: int = 50"),
        ("searchkit/__init__.py", "import Trace, record", "import Trace"),
        ("problems/maze/rules.py", "def between", "def from_to"),
    ],
)
def test_a_break_is_noticed(release, tmp_path, file, old, new):
    broken = shutil.copytree(release, tmp_path / "broken")
    (broken / file).write_text((broken / file).read_text("utf-8").replace(old, new), "utf-8")
    assert breaks(release, broken)
