"""The statements and expressions of a syntax tree."""
