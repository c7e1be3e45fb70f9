"""The puzzles that ship with searchkit. They use its public API alone.

Checkpoints and cached tables know each by its class's `__shipped__`: a name, a version, and the
attributes that follow from the others. Raise the version if its states or their order change.
"""

__shipped__ = True
