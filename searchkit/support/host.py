"""What the program that has loaded searchkit can do. It need not be a plain Python."""

import re
import sys
from pathlib import Path

_PYTHON = re.compile(r"pythonw?[\d.]*[a-z]?(_d)?(\.exe)?", re.IGNORECASE)


def can_start_python() -> bool:
    """Whether `sys.executable` is a Python. In QGIS, uWSGI or a frozen program, it is that."""
    name = Path(sys.executable or "").name
    return not getattr(sys, "frozen", False) and bool(_PYTHON.fullmatch(name))
