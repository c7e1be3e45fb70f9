import json
import os
import subprocess
import sys

import pytest

from benchmarks.release import FIRST_RELEASE, LAST_RELEASE, MissingRelease, unpack
from tests.conftest import ROOT


def unpacked(commit, folders):
    try:
        return unpack(commit, folders.mktemp(commit))
    except MissingRelease as why:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(why))


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder that holds the last release, whose manual this source is held to."""
    return unpacked(LAST_RELEASE, tmp_path_factory)


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """A folder that holds the first release. Only the files that it wrote must still open."""
    return unpacked(FIRST_RELEASE, tmp_path_factory)


def manual(release):
    """The pages that a release has for its users."""
    pages = [release / "README.md", *sorted(release.glob("docs/**/*.md"))]
    return [page for page in pages if page.name != "architecture.md"]


def importing_from(source):
    """The arguments that make a subprocess import searchkit from the folder `source`."""
    variables = os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"}
    return {"env": variables, "cwd": source, "encoding": "utf-8"}


def run_with(source, script, *arguments):
    """What a script in this folder prints as JSON, when it imports searchkit from `source`."""
    done = subprocess.run(
        [sys.executable, "-P", ROOT / "tests/release" / script, *arguments],
        capture_output=True,
        **importing_from(source),
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
