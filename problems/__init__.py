"""The puzzles that ship with searchkit. They use its public API alone."""
