import json
import os
import subprocess
import sys

import pytest

from benchmarks.release import MissingRelease, unpack
from tests.conftest import ROOT


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder that holds the released source."""
    try:
        return unpack(tmp_path_factory.mktemp("release"))
    except MissingRelease as why:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(why))


def run_with(source, script, *arguments):
    """What a script in this folder prints as JSON, when it imports searchkit from `source`."""
    done = subprocess.run(
        [sys.executable, "-P", ROOT / "tests/release" / script, *arguments],
        env=os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        cwd=source,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
