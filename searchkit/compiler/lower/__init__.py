"""From syntax trees to LLVM text.

The tree is run symbolically: each expression yields a `Value`, which is a shape and the registers
that hold it, and every call is inlined. Whatever is not understood here is refused.
"""
