"""Writing LLVM text: blocks, values, branches and loops, and the state of a translation."""
