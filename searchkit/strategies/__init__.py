"""The built-in strategies, one algorithm a file."""
