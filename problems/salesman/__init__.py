"""Find a short round trip through a set of cities."""

from problems.salesman.rules import Salesman

__all__ = ["Salesman"]
