"""Find a path in a graph that is given whole."""

from problems.graph.rules import Graph

__all__ = ["Graph"]
