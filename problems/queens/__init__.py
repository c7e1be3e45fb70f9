"""Place n queens on an n×n board so that none attacks another."""

from problems.queens.rules import Queens

__all__ = ["Queens"]
