"""NumPy's arrays, and the part of NumPy that code for boards needs.

A function here returns None for arguments of types that it does not take, and NumPy's own is then
called. At values that it does not take, it declines with `NEEDS_NUMPY`, and in the next translation
that line calls NumPy.
"""
