"""The user's cache folder. What is in it can always be made again, so no fault here is an error."""

import hashlib
import os
import tempfile
from pathlib import Path

from searchkit.signals import tolerating

_CHECK_BYTES = 32


def folder() -> Path:
    """`SEARCHKIT_CACHE` if it is set, or else the system's place for caches."""
    from platformdirs import user_cache_dir

    return Path(os.environ.get("SEARCHKIT_CACHE") or user_cache_dir("searchkit", appauthor=False))


def recall(name: str) -> bytes | None:
    """What was stored under `name`, unless it is missing or damaged."""
    with tolerating(OSError), open(folder() / name, "rb") as file:
        check, data = file.read(_CHECK_BYTES), file.read()
        if check == _check(name, data):
            return data
    return None


def store(name: str, data: bytes) -> None:
    """Keep `data` under `name`. A reader sees all of it or none."""
    with tolerating(OSError):
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        handle, draft = tempfile.mkstemp(dir=folder(), suffix=".part")
        try:
            with open(handle, "wb") as file:
                file.write(_check(name, data))
                file.write(data)
            os.replace(draft, folder() / name)
        finally:
            Path(draft).unlink(missing_ok=True)


def _check(name: str, data: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(data)
    return digest.digest()
