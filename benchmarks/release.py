"""The released source, to which the tests hold this one's behaviour and the bench its speed."""

import io
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Skipped

COMMIT = "3ef0432"


class MissingRelease(Exception):
    """This copy of the repository lacks the released commit."""


def unpack(folder: Path) -> Path:
    """Put the files of the release into `folder`, and return it."""
    command = ["git", "archive", "--format=zip", COMMIT]
    try:
        done = subprocess.run(
            command, cwd=Path(__file__).parent.parent, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise MissingRelease(f"needs git, and a clone that has commit {COMMIT}") from None
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


@contextmanager
def released() -> Iterator[Path]:
    """A folder with the release in it, for a row that is skipped without one."""
    with TemporaryDirectory() as folder:
        try:
            unpack(Path(folder))
        except MissingRelease as why:
            raise Skipped(str(why)) from None
        yield Path(folder)
