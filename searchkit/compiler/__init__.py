"""A subset of Python to machine code, through LLVM.

`front` turns functions into simplified syntax trees, `lower` turns those into LLVM text, and
`library` is the part of Python that is itself written in the compiled subset. `types` describes
and lays out data, `backend` turns the text into code, and `cache` keeps that from going stale.
"""
