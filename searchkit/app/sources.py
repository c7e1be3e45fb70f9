"""The user's own files, read and never run: what they import, and the line of an error."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from searchkit import registry
from searchkit.app.catalog import file_and_class, file_of
from searchkit.support.origin import is_ours

Stack = Sequence[tuple[str, int]]
"""The file and line number of each call, the innermost last."""

_NEAREST_CALLS = 3


class Sources:
    """Some files as they are now.

    Args:
        puzzle: The name of the puzzle's class; "" if it was not given, and None if it is elsewhere.
        others: Further files whose lines may be named, but which will not be run again.
    """

    def __init__(
        self, files: Iterable[Path], puzzle: str | None, others: Iterable[Path] = ()
    ) -> None:
        self.files = list(dict.fromkeys(files))
        self._names = list(map(str, dict.fromkeys([*self.files, *others])))
        self._puzzle = puzzle

    @classmethod
    def of(cls, puzzle: str, specs: Iterable[str], kinds: Iterable[type]) -> "Sources":
        """The files that `puzzle` and `specs` name, with their neighbours; and those of `kinds`."""
        named = filter(None, map(file_of, [puzzle, *specs]))
        files = [each for file in named for each in with_neighbours(file.resolve())]
        members = (each for kind in kinds if not is_ours(kind) for each in vars(kind).values())
        others = (Path(each.__code__.co_filename) for each in members if inspect.isfunction(each))
        name = file_and_class(puzzle)[1] if file_of(puzzle) else None
        return cls(files, name, (file for file in others if file.suffix == ".py"))

    def line_in(self, stack: Stack) -> str:
        """The innermost line of `stack` that is in these files, with its place; or nothing."""
        own = [(file, number) for file, number in stack if file in self._names]
        return _quoted(*own[-1]) if own else ""

    def blame(self, stack: Stack, message: str = "", *, or_class: bool = True) -> str:
        """The line to mend. That of a method which returned something wrong is not in `stack`.

        So failing that, it is the method that `message` names, or that was called last;
        and failing that, with `or_class`, the puzzle's class.
        """
        if line := self.line_in(stack):
            return line
        names = re.findall(r"\b[A-Z]\w*\.\w+|\w+(?=\()", message)
        for file, number in reversed(stack[-_NEAREST_CALLS:]):
            names += re.findall(r"(?:problem|game)\.(\w+)", linecache.getline(file, number))
        names += ["class"] if or_class else []
        return next((self._places[name] for name in names if name in self._places), "")

    @cached_property
    def _places(self) -> dict[str, str]:
        """The line of each `Class.method`; for the puzzle, of each `method` and of its `class`."""
        classes = {
            node.name: (file, node)
            for file in reversed(self._names)
            for node in ast.walk(_tree(Path(file)))
            if isinstance(node, ast.ClassDef)
        }
        places = {
            f"{name}.{method.name}": _quoted(file, method.lineno)
            for name, (file, node) in classes.items()
            for method in _methods(node)
        }
        lineage = [name for name, (_, node) in classes.items() if self._may_be_the_puzzle(node)]
        for name in lineage:
            file, node = classes[name]
            places.setdefault("class", _quoted(file, node.lineno))
            for method in _methods(node):
                places.setdefault(method.name, places[f"{name}.{method.name}"])
            lineage += [base for base in _bases(node) if base in classes and base not in lineage]
        return places

    def _may_be_the_puzzle(self, node: ast.ClassDef) -> bool:
        if self._puzzle == "":
            return any(not base.endswith(("Strategy", "Tuple", "Enum")) for base in _bases(node))
        return node.name == self._puzzle


def located(message: str, line: str) -> str:
    """`message`, and under it the `line` if that is known."""
    return f"{message}\nIn {line}" if line else message


def with_neighbours(file: Path) -> list[Path]:
    """`file`, and the modules and packages in its folder that it imports, directly or not."""
    files = [file]
    for each in files:
        for name in imports_of(each):
            found = [file.with_name(f"{name}.py"), *sorted(file.with_name(name).rglob("*.py"))]
            files += [path for path in found if path.is_file() and path not in files]
    return files


def imports_of(file: Path) -> list[str]:
    """The top-level names that `file` imports, but for Python's own and searchkit's."""
    names: list[str] = []
    for node in ast.walk(_tree(file)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    known = {"searchkit", *shipped_packages(), *sys.stdlib_module_names}
    return sorted({name.partition(".")[0] for name in names} - known)


def shipped_packages() -> set[str]:
    """The packages of the puzzles that come with searchkit."""
    points = registry.puzzles().values()
    ours = (point for point in points if point.dist and point.dist.name == "searchkit")
    return {point.module.partition(".")[0] for point in ours}


def _tree(file: Path) -> ast.Module:
    """Empty if `file` cannot be read, which running it will report."""
    with suppress(OSError, SyntaxError, ValueError):
        return ast.parse(file.read_bytes())
    return ast.Module([], [])


def _bases(node: ast.ClassDef) -> list[str]:
    return [ast.unparse(base).partition("[")[0].split(".")[-1] for base in node.bases]


def _methods(node: ast.ClassDef) -> Iterator[ast.FunctionDef]:
    return (each for each in node.body if isinstance(each, ast.FunctionDef))


def _quoted(file: str, number: int) -> str:
    linecache.checkcache(file)
    return f"{Path(file).name}, line {number}: {linecache.getline(file, number).strip()}"
