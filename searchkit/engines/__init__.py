"""The engines that run a kernel, in Python or compiled. Here is all that a kernel is made of."""

from searchkit.engines.containers import Cache, Groups, Heap, Holds, Nodes, Stack, Trail
from searchkit.engines.kernel import DONE, FOUND, PAUSED, Kernel

__all__ = [
    "DONE",
    "FOUND",
    "PAUSED",
    "Cache",
    "Groups",
    "Heap",
    "Holds",
    "Kernel",
    "Nodes",
    "Stack",
    "Trail",
]
