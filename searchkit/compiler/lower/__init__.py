"""From syntax trees to LLVM text.

The tree is run symbolically: each expression yields a `Value`, which is a shape and the registers
that hold it. A function is written once for each signature (`functions.py`), and again only when a
fact that it relied on changes (`unit.py`). Whatever is not understood here is refused.
"""
