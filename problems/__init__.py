"""The puzzles that ship with searchkit. They use its public API alone.

A founding puzzle is built up class by class: `rules.py` is the puzzle alone, `heuristics.py` guides
the search, `display.py` shows it, and `puzzle.py` adds the ways to make an instance. A small one
has fewer steps.

Checkpoints and cached tables know each by its class's `__shipped__`: a name, a version, and the
attributes that follow from the others. Raise the version if its states or their order change.
"""

__shipped__ = True
