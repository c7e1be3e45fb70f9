"""Print what the compiler makes of one function.

    python -m searchkit.compiler jugs.py:Jugs.result --stage effects
    python -m searchkit.compiler "jugs.py:Jugs((3, 5), 4).result" "(0, 5)" "('fill', 0)"

The stages after the source depend on types, which are taken from example arguments. Where those
are left out, a method of a problem gets the initial state, and the first action from there.
"""

import argparse
import inspect
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module, util
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any

from searchkit.compiler import stages
from searchkit.compiler.refusal import Refusal
from searchkit.problem import Problem

_STAGES = ("source", "effects", "shapes", "llvm")

_parser = argparse.ArgumentParser(
    "python -m searchkit.compiler", None, __doc__, formatter_class=argparse.RawTextHelpFormatter
)
_parser.add_argument("target", help="FILE.py:FUNCTION or MODULE:FUNCTION; the file is run")
_parser.add_argument("argument", nargs="*", default=[], help="an expression, read in that file")
_parser.add_argument("--stage", choices=_STAGES, action="append", help="all, by default")


def main(words: Sequence[str] | None = None) -> None:
    options = _parser.parse_intermixed_args(words)
    wanted, trial = options.stage or _STAGES, None
    if not (target := re.fullmatch(r"(.+?\.py|[\w.]+):(.+)", options.target)):
        _parser.error("name a function, as in my.py:Class.method")
    home, name = target.groups()
    space = _attempt(f"loading {home}", _load, home)
    callee = _attempt(name, eval, name, space)
    function = inspect.unwrap(getattr(callee, "__func__", callee))
    if not isinstance(function, FunctionType):
        _parser.error(f"{name} is not a function that is written in Python")
    try:
        for stage in wanted:
            if stage != "source" and not trial:
                callee = _with_instance(callee, name, space)
                trial = stages.translated(callee, _arguments(callee, options.argument, space))
            text = stages.source(function) if stage == "source" else getattr(trial, stage)()
            print(f"== {stage} ==\n{text}\n" if len(wanted) > 1 else text, flush=True)
    except Refusal as refusal:
        sys.exit(f"{name} does not compile: {refusal}")
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _attempt(what: str, action: Callable[..., Any], *arguments: Any, advice: str = "") -> Any:
    """Run some of the user's code."""
    try:
        return action(*arguments)
    except (Exception, SystemExit) as error:
        _parser.error(f"{what} failed with {type(error).__name__}: {error}{advice}")


def _load(home: str) -> dict[str, Any]:
    if not home.endswith(".py"):
        return vars(import_module(home))
    sys.path.append(str(Path(home).resolve().parent))
    spec: Any = util.spec_from_file_location("__compiled__", home)
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)


def _with_instance(callee: Any, name: str, space: dict[str, Any]) -> Any:
    """For `Class.method`, the method of `Class()`."""
    owner, _, method = name.rpartition(".")
    kind = eval(owner, space) if owner.replace(".", "").isidentifier() else None
    if isinstance(kind, type) and inspect.getattr_static(kind, method, None) is callee:
        advice = f"; give it arguments, as in {owner}(...).{method}"
        return MethodType(callee, _attempt(f"{owner}()", kind, advice=advice))
    return callee


def _arguments(callee: Any, texts: list[str], space: dict[str, Any]) -> list[Any]:
    arguments = [_attempt(f"the argument {text}", eval, text, space) for text in texts]
    signature, problem = inspect.signature(callee), getattr(callee, "__self__", None)
    needed = sum(one.default is one.empty for one in signature.parameters.values())
    if isinstance(problem, Problem) and needed and not arguments:
        arguments.append(_attempt("initial()", problem.initial))
    if isinstance(problem, Problem) and needed > len(arguments) == 1:
        actions = _attempt("actions()", lambda: iter(problem.actions(arguments[0])))
        arguments.append(_attempt("taking the first action", next, actions))
    advice = "; give an example of each argument after the function"
    _attempt("the call", signature.bind, *arguments, advice=advice)
    return arguments


if __name__ == "__main__":
    main()
