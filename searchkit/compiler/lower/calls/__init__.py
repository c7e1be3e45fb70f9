"""Calls: what is called, and whether it is inlined, a function, or left to Python."""

# Nothing calls into these by name. Importing them registers what they implement or replace.
import searchkit.compiler.library.bisection
import searchkit.compiler.library.heaps
import searchkit.compiler.library.operators
import searchkit.compiler.lower.model.intrinsics  # noqa: F401
