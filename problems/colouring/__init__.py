"""Colour the nodes of a graph so that no edge joins two of one colour."""

from problems.colouring.rules import Colouring, Fewest

__all__ = ["Colouring", "Fewest"]
