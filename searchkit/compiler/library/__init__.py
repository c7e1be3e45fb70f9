"""Python's built-ins and containers, written in the compiled subset over a few primitives.

This code is only ever compiled. Where it raises, the search goes back to Python.
"""

from searchkit.compiler.library import heaps as heaps
