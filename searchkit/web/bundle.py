"""The Python of an exported page: the files that it can edit, and an archive of all the rest."""

import inspect
import io
import sys
import tokenize
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import EntryPoint, distribution
from importlib.util import find_spec
from pathlib import Path

from searchkit import registry
from searchkit.app import catalog, strategies
from searchkit.app.sources import imports_of, shipped_packages, with_neighbours
from searchkit.support.origin import is_ours

_LIBRARIES = "attrs", "beautifulsoup4", "cattrs", "platformdirs", "soupsieve", "typing-extensions"
"""What the handlers import. Each must be pure Python, as Pyodide's npm package has no wheels."""


class Bundle:
    """A puzzle and the user's strategies, as the worker is to find them. This runs their files.

    Attributes:
        specs: The puzzle, and then the strategies, by their names in the worker.
        editable: The files that the page shows, by their paths in the worker.
    """

    def __init__(self, puzzle: str, own: Sequence[str]) -> None:
        self.puzzle = catalog.find_puzzle(puzzle)
        for spec in own:
            strategies.in_file(spec)
        self.editable: dict[str, Path] = {}
        self._folders: dict[Path, str] = {}
        self._packages = {"searchkit", *shipped_packages()}
        self._points = [p for p in registry.strategies().values() if _package(p) == "searchkit"]
        first = self._take_file(puzzle) if catalog.file_of(puzzle) else self._take_registered()
        self.specs = [first, *map(self._take_file, own)]

    def texts(self) -> dict[str, str]:
        """The text of each editable file."""
        texts = {}
        for name, path in self.editable.items():
            with tokenize.open(path) as file:
                texts[name] = file.read()
        return texts

    def own_files(self) -> dict[str, Path]:
        """The editable files that are the user's, and not of an installed package."""
        return {name: path for name, path in self.editable.items() if name.startswith("own-")}

    def missing_imports(self) -> list[str]:
        """What the user's files import that is not taken along."""
        own = self.own_files()
        taken = {name.split("/")[1].removesuffix(".py") for name in own}
        taken |= {name.split("/")[0].removesuffix(".py") for name, _ in self._files()}
        return sorted({name for path in own.values() for name in imports_of(path)} - taken)

    def archive(self) -> bytes:
        """A zip file to unpack in a folder that Python imports from."""
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, path in self._files():
                archive.write(path, name)
            archive.writestr("searchkit-0.dist-info/METADATA", "Name: searchkit\nVersion: 0\n")
            archive.writestr("searchkit-0.dist-info/entry_points.txt", self._entry_points())
        return data.getvalue()

    def _take_file(self, spec: str) -> str:
        name, kind = catalog.file_and_class(spec)
        file = Path(name).resolve()
        folder = self._folders.setdefault(file.parent, f"own-{len(self._folders) + 1}")
        for path in with_neighbours(file):
            self.editable[f"{folder}/{path.relative_to(file.parent).as_posix()}"] = path
        return f"{folder}/{file.name}" + (kind and f":{kind}")

    def _take_registered(self) -> str:
        """The modules of the class and its bases are editable, with the rules first."""
        self._points.append(point := registry.puzzles()[self.puzzle.name])
        self._packages.add(_package(point))
        for base in reversed(self.puzzle.kind.__mro__):
            package = base.__module__.partition(".")[0]
            if not is_ours(base) and package not in sys.stdlib_module_names:
                self._packages.add(package)
                path = Path(inspect.getfile(base))
                self.editable[path.relative_to(_root(package).parent).as_posix()] = path
        return self.puzzle.name

    def _files(self) -> Iterator[tuple[str, Path]]:
        for package in sorted(self._packages):
            root = _root(package)
            for path in [root] if root.is_file() else sorted(root.rglob("*")):
                is_needed = (
                    path.suffix == ".py" if package == "searchkit" else path.suffix != ".pyc"
                )
                if is_needed and path.is_file():
                    yield path.relative_to(root.parent).as_posix(), path
        for library in _LIBRARIES:
            for file in distribution(library).files or ():
                if file.suffix == ".py" or file.name.startswith(("LICENSE", "METADATA")):
                    yield file.as_posix(), Path(file.locate())

    def _entry_points(self) -> str:
        groups: dict[str, str] = {}
        for point in self._points:
            lines = groups.get(point.group, f"[{point.group}]\n")
            groups[point.group] = f"{lines}{point.name} = {point.value}\n"
        return "".join(groups.values())


def _package(point: EntryPoint) -> str:
    return point.module.partition(".")[0]


def _root(package: str) -> Path:
    """The folder of a package, or the file of a module."""
    spec = find_spec(package)
    assert spec is not None
    return Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
