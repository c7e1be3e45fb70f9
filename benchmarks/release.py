"""The source of a release, with which the tests and the benchmarks compare this one."""

import io
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Skipped

FIRST_RELEASE = "3ef0432"
"""The benchmarks' targets are relative to this one."""
LAST_RELEASE = "990a68e"


class MissingRelease(Exception):
    """This copy of the repository lacks the released commit."""


def unpack(commit: str, folder: Path) -> Path:
    """Put the files of `commit` into `folder`, and return it."""
    command = ["git", "archive", "--format=zip", commit]
    try:
        done = subprocess.run(
            command, cwd=Path(__file__).parent.parent, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise MissingRelease(f"needs git, and a clone that has commit {commit}") from None
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


@contextmanager
def released(commit: str = FIRST_RELEASE) -> Iterator[Path]:
    """A folder with a release in it, for a row that is skipped without one."""
    with TemporaryDirectory() as folder:
        try:
            unpack(commit, Path(folder))
        except MissingRelease as why:
            raise Skipped(str(why)) from None
        yield Path(folder)
