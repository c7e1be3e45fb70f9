"""Branches that a search may never take. What is refused there hands the search back, if met.

if self.verbose:       compiles, with a decline in place of the `print`
    print(state)
"""

import ast
from collections.abc import Callable

from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.refusal import Fault, Refusal


class Output(Refusal):
    """Of a `print` or the like, which people keep behind a test."""


def branch(c: Compiler, block: list[ast.stmt], write: Callable[[], None], is_handler: bool) -> None:
    if c.frame.is_own or c.unit.goes_on or not block:
        return write()
    entry, blocks, mistakes = c.block, len(c.blocks), len(c.mistakes)
    written, is_rare = len(entry.lines), is_handler or isinstance(block[-1], ast.Raise)
    c.go(c.new_block())
    try:
        return write()
    except Refusal as refusal:
        if refusal.lesson or isinstance(refusal, Fault):
            raise
        if not (is_rare := is_rare or isinstance(refusal, Output)):
            raise
        c.located(refusal)
        c.discard(blocks)
        del entry.lines[written:]
        c.block, c.place, c.routine.has_unseen_code = entry, refusal.place, True
        raise c.decline(str(Refusal(refusal.what, refusal.advice))) from None
    finally:
        if is_rare and c.mistakes[mistakes:]:  # Each has left a decline.
            c.routine.has_unseen_code = True
            del c.mistakes[mistakes:]
