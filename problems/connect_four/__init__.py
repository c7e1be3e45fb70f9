"""Connect Four, on bitboards, with the hooks that let `AlphaBeta` solve it."""

from problems.connect_four.rules import ConnectFour

__all__ = ["ConnectFour"]
