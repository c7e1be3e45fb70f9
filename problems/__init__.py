"""The puzzles that ship with searchkit. They use its public API alone.

A founding puzzle is built up class by class: `rules.py` is the puzzle alone, `heuristics.py` guides
the search, `display.py` shows it, and `puzzle.py` adds the ways to make an instance. A small one
has fewer steps.
"""

__shipped__ = True
"""Tells searchkit that this package comes with it, so that no checkpoint depends on its code."""
