"""From a function object to a small, annotated syntax tree, in three passes."""
