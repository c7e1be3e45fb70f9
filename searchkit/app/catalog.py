"""Puzzles and strategies from what a person typed: names, input and options, all as text."""

import difflib
import hashlib
import importlib.util
import inspect
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from searchkit import InputError, Problem, Strategy, registry
from searchkit.app.fields import Field, fields, listed, plain, read_all, signature
from searchkit.errors import brief
from searchkit.families.family import CONTRACTS
from searchkit.visual.families import PRESENTERS, Presenter

Maker = Literal["example", "parse", "load", "random"]
"""The class methods that make an instance."""

_NICKNAMES = {
    "ab": "alpha-beta",
    "bfs": "breadth-first",
    "bnb": "branch-and-bound",
    "dfs": "backtracking",
    "depthfirst": "backtracking",
    "dijkstra": "uniform-cost",
    "iddfs": "iterative-deepening",
    "ids": "iterative-deepening",
    "mcts": "monte-carlo",
    "sa": "annealing",
    "simulatedannealing": "annealing",
    "ucs": "uniform-cost",
    "uct": "monte-carlo",
}


@dataclass(frozen=True)
class Puzzle:
    """A `Problem` subclass under the name that a person knows it by."""

    name: str
    kind: type[Problem]

    @property
    def presenter(self) -> type[Presenter]:
        return PRESENTERS.for_class(self.kind)

    @property
    def reads_labels(self) -> bool:
        """Whether its input is a list of moves by their labels, as it has no reader of its own."""
        return self.presenter.reads_labels(self.kind)

    def defines(self, method: str) -> bool:
        """Whether the class has its own version of an optional method, such as `random`."""
        owner = next(base for base in self.kind.__mro__ if method in vars(base))
        return owner not in CONTRACTS

    def fields(self, maker: Maker) -> dict[str, Field]:
        """The options of one way to make an instance. By default `example` has the class's."""
        if maker == "example":
            return fields(self.kind.example if self.defines("example") else self.kind)
        own = fields(getattr(self.kind, maker), skip=1)
        return self.fields("parse") | own if maker == "load" else own

    def make(
        self,
        source: str | Path | bytes | None = None,
        options: Mapping[str, str] | None = None,
        *,
        seed: int | None = None,
    ) -> Problem:
        """The instance from a text, a file, a file's bytes or a seed; or else the example."""
        way = maker(source, seed)
        for name in ("parse", way):
            if inspect.isfunction(inspect.getattr_static(self.kind, name)):
                raise InputError(f"{self.kind.__name__}.{name} needs @classmethod above it")
        keywords = read_all(self.fields(way), options or {}, self.name)
        given = [] if way == "example" else [seed if source is None else source]
        if not (given or self.defines("example")):
            try:
                signature(self.kind).bind(**keywords)
            except TypeError as error:
                advice = "give an input" if self.defines("parse") else "give it an example() method"
                raise InputError(f"{self.name} has no example ({error}): {advice}") from None
            return self.kind(**keywords)
        problem = getattr(self.kind, way)(*given, **keywords)
        if not isinstance(problem, Problem):
            raise InputError(f"{self.kind.__name__}.{way} returned {brief(problem)}, not a problem")
        return problem


def maker(source: str | Path | bytes | None, seed: int | None) -> Maker:
    """The class method that `Puzzle.make` calls for these arguments."""
    if source is None:
        return "example" if seed is None else "random"
    if seed is not None:
        raise InputError("give an input or a seed, not both")
    return "parse" if isinstance(source, str) else "load"


def find_puzzle(spec: str) -> Puzzle:
    """The puzzle with a registered name, or in `file.py:Class`. This runs the file."""
    if not _names_a_file(spec):
        return registered_puzzle(spec)
    kind = _from_file(spec, Problem)
    return Puzzle(kind.__name__, kind)


def file_of(spec: str) -> Path | None:
    """The file that `spec` names, if it names one."""
    return Path(file_and_class(spec)[0]) if _names_a_file(spec) else None


def file_and_class(spec: str) -> list[str]:
    """The two parts of `file.py:Class`. The second may be empty."""
    return [spec, ""] if spec.endswith(".py") else spec.rsplit(":", 1)


def defined_in(file: Path, base: type) -> dict[str, type[Any]]:
    """The subclasses of `base` that `file` itself defines. This runs the file."""
    module = _imported(file)
    kinds = _subclasses(module, base).items()
    return {name: kind for name, kind in kinds if kind.__module__ == module.__name__}


def registered_puzzle(spec: str) -> Puzzle:
    """The puzzle with a registered name. This never runs a file."""
    point = _entry(spec, registry.puzzles(), "puzzle")
    return Puzzle(point.name, _loaded(point, Problem))


def find_strategy(spec: str) -> type[Strategy]:
    """The strategy with a registered name, or in `file.py:Class`. This runs the file."""
    return _from_file(spec, Strategy) if _names_a_file(spec) else registered_strategy(spec)


def registered_strategy(spec: str) -> type[Strategy]:
    """The strategy with a registered name in any obvious spelling. This never runs a file."""
    points = registry.strategies()
    name = spec if spec in points else _NICKNAMES.get(plain(spec), spec)
    return _loaded(_entry(name, points, "strategy"), Strategy)


def make_strategy(kind: type[Strategy], settings: Mapping[str, str] | None = None) -> Strategy:
    """An instance of `kind`, whose settings are `fields(kind)`."""
    return kind(**read_all(fields(kind), settings or {}, kind.__name__))


def summary(thing: object) -> str:
    """The first paragraph of a class's or a function's own docstring, on one line."""
    return " ".join((thing.__doc__ or "").strip().split("\n\n")[0].split())


def _entry(spec: str, points: Mapping[str, EntryPoint], what: str) -> EntryPoint:
    spellings = {plain(name): point for name, point in points.items()}
    if point := points.get(spec) or spellings.get(plain(spec)):
        return point
    close = difflib.get_close_matches(plain(spec), spellings, n=1)
    advice = f"did you mean {spellings[close[0]].name}?" if close else f"use {listed(points)}"
    raise InputError(f"there is no {what} {brief(spec)}; {advice}")


def _loaded(point: EntryPoint, base: type) -> type[Any]:
    try:
        kind = point.load()
    except Exception as error:
        raise InputError(f"{point.name} is registered but does not load: {error!r}") from error
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise InputError(f"{point.name} is registered but is no subclass of {base.__name__}")
    return kind


def _names_a_file(spec: str) -> bool:
    return spec.endswith(".py") or ".py:" in spec


def _from_file(spec: str, base: type) -> type[Any]:
    file, name = file_and_class(spec)
    kinds, own = _subclasses(_imported(Path(file)), base), list(defined_in(Path(file), base))
    if name in kinds:
        return kinds[name]
    if not name and len(own) == 1:
        return kinds[own[0]]
    what = f"has no {base.__name__} subclass {name}" if name else "needs :Class after it"
    raise InputError(f"{file} {what}; it defines {listed(own)}")


def _subclasses(module: ModuleType, base: type) -> dict[str, type[Any]]:
    classes = {name: kind for name, kind in vars(module).items() if isinstance(kind, type)}
    return {name: kind for name, kind in classes.items() if issubclass(kind, base)}


def _imported(file: Path) -> ModuleType:
    """`file` as a module that can import its neighbours.

    Its name is one that `import` cannot find, so it hides no other module, and workers are sent
    its classes whole.
    """
    if not file.is_file():
        raise InputError(f"there is no file {file}")
    path = file.resolve()
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    name = "_searchkit_file_" + hashlib.sha256(bytes(path)).hexdigest()[:12]
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        # Not from cached bytecode, which takes two versions of one second and size for the same.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, SyntaxError):
            raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
        raise
    return module
