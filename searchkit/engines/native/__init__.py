"""The native engine: a kernel and the user's methods, compiled together through LLVM.

`front` turns functions into simplified syntax trees, `lower` turns those into LLVM text, and
`library` is the part of Python that is itself written in the compiled subset. The files beside
them compile that text, hand it its data, and run it.
"""
