"""From LLVM text to machine code that is loaded into this process."""
