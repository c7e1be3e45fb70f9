"""`python -m searchkit`."""

import os
import sys

from searchkit.app.catalog import file_of
from searchkit.cli import main

if __name__ == "__main__":
    # Python looks in the working folder first, where a problems.py would hide the shipped puzzles.
    # A puzzle that is named by its file needs none of those, and may import that very module.
    if sys.path[0] == os.getcwd() and not any(map(file_of, sys.argv[2:3])):
        sys.path.append(sys.path.pop(0))
    sys.exit(main())
