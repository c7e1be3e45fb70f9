"""From syntax trees to LLVM text.

The tree is run symbolically: each expression yields a `Value`, which is a shape and the registers
that hold it. Whatever is not understood is refused. Each package imports only those before it:

    emit, data, model, syntax, calls

Any operation may turn out to be a call, as `a + b` may be of `__add__`. The earlier packages ask
for one through the abstract method `Compiler.call`, which `calls/dispatch.py` implements.
"""
