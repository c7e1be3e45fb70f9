"""The strategies that find a path to a goal."""
