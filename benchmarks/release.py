"""The released source, to which the tests hold this one's behaviour and the bench its speed."""

import io
import subprocess
import zipfile
from pathlib import Path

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
