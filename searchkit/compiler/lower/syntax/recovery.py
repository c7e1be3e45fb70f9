"""Two ways to go on after a statement of the user's has been refused.

A branch that a search may never take hands the search back to Python, if it is taken:

    if self.verbose:
        print(state)            compiles, with a decline in place of the `print`

For `explain`, every refused statement is noted and skipped, so that all refusals are found:

    noise = random.random()     refused; `noise` stays unset
    total = noise + 1           skipped in silence, since its fault lies above
"""

import ast
from collections.abc import Callable
from contextlib import suppress

from searchkit.compiler.front.scope import own_nodes
from searchkit.compiler.lower.emit.builder import DeadEnd
from searchkit.compiler.lower.emit.compiler import Compiler, replaced
from searchkit.compiler.lower.emit.flow import Merge, Snapshot
from searchkit.compiler.lower.syntax import names
from searchkit.compiler.refusal import Fault, Refusal

_LEAVING = (ast.Return, ast.Raise, ast.Continue, ast.Break)


class OutputRefusal(Refusal):
    """Of a `print` or the like. People keep those behind a test, so its branch counts as rare."""


def decline_if_rare(c: Compiler, write_branch: Callable[[], None], is_rare: bool) -> None:
    before = Snapshot(c)
    c.go(c.new_block())
    try:
        write_branch()
    except Refusal as refusal:
        is_rare |= isinstance(refusal, OutputRefusal)
        if refusal.lesson or isinstance(refusal, Fault) or not is_rare:
            raise
        c.located(refusal)
        before.roll_back()
        c.place, c.routine.has_unseen_code = refusal.place, True
        raise c.decline(str(Refusal(refusal.what, refusal.advice))) from None
    finally:
        if is_rare and before.take_mistakes():  # Each has left a decline.
            c.routine.has_unseen_code = True


def skip_if_refused(
    c: Compiler,
    node: ast.stmt,
    write: Callable[[ast.stmt], None],
    write_block: Callable[[list[ast.stmt]], None],
) -> None:
    mistakes, bypass = len(c.mistakes), _bypass(c)
    try:
        return write(node)
    except Refusal as refusal:
        c.place = bypass.place
        c.mistakes.append(c.located(refusal))
    except DeadEnd:
        if len(c.mistakes) == mistakes and any(isinstance(n, _LEAVING) for n in own_nodes(node)):
            raise
    bypass.resume()
    stored = (n for n in own_nodes(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
    names.forget(c, [name.id for name in stored])
    if isinstance(node, _LEAVING):
        raise DeadEnd
    for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
        bypass, leave = _bypass(c), Merge(c).leave
        with replaced(c.frame, turns=(leave, leave)), suppress(DeadEnd):
            write_block(block)
        bypass.resume()


def _bypass(c: Compiler) -> Snapshot:
    """Fork, and return the start of the path that goes around the code that is written next."""
    onward, c.block = c.fork("undef")
    bypass, c.block = Snapshot(c), onward
    return bypass
