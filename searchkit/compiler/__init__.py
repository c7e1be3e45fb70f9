"""A subset of Python to machine code, through LLVM.

`front` turns functions into simplified syntax trees, `lower` turns those into LLVM text, and
`library` is the part of Python that is itself written in the compiled subset. The files beside
them describe data, lay it out, and turn the text into code.
"""
