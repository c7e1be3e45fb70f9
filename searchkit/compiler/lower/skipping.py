"""Going on past a statement that is refused, so that all of a function's refusals are found.

noise = random.random()     refused; `noise` stays unset
total = noise + 1           passed over in silence, since its fault lies above
print(state)                refused
"""

import ast
from collections.abc import Callable
from contextlib import suppress

from searchkit.compiler.front.scope import own_nodes
from searchkit.compiler.lower import names, statements
from searchkit.compiler.lower.builder import DeadEnd
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.flow import Merge
from searchkit.compiler.refusal import Refusal

_LEAVING = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def attempt(c: Compiler, node: ast.stmt, write: Callable[[], None]) -> None:
    variables, place, known = dict(c.variables), c.place, len(c.mistakes)
    c.block, spare = c.fork("undef")
    try:
        return write()
    except Refusal as refusal:
        c.place = place
        c.mistakes.append(c.located(refusal))
    except DeadEnd:
        if len(c.mistakes) == known and any(isinstance(n, _LEAVING) for n in own_nodes(node)):
            raise
    c.block, c.variables, c.place = spare, variables, place
    stored = (n for n in own_nodes(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
    names.forget(c, [name.id for name in stored])
    if isinstance(node, _LEAVING):
        raise DeadEnd
    for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
        _aside(c, block)


def _aside(c: Compiler, block: list[ast.stmt]) -> None:
    """Look through the inside of a statement whose head was refused."""
    onward, variables = Merge(c), dict(c.variables)
    c.block, spare = c.fork("undef")

    def leave() -> None:
        raise onward.jump()

    with statements.turns(c, leave, leave), suppress(DeadEnd):
        statements.block(c, block)
    c.block, c.variables = spare, variables
