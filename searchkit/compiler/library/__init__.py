"""Python's built-ins and containers, written in the compiled subset over a few primitives.

This code is only ever compiled. It raises just where Python does, so that a user's `except` may
catch that. At any other trouble it declines.
"""
