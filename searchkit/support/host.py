"""What the program that has loaded searchkit can do. It need not be a plain Python."""

import os
import re
import sys

_PYTHON = re.compile(r"pythonw?[\d.]*[a-z]?(_d)?(\.exe)?", re.IGNORECASE)


def can_start_python() -> bool:
    """Whether `sys.executable` is a Python. In QGIS, uWSGI or a frozen program, it is that."""
    name = os.path.basename(sys.executable or "")
    return not getattr(sys, "frozen", False) and bool(_PYTHON.fullmatch(name))
