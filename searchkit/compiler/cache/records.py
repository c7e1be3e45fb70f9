"""Keeps a program's guards and layout on disk, so that another process need not translate.

    o3 = imported('__main__', 'Cart'), whose description is 5f0c…
    o4 = member(o3, 'area').fget, whose description is 9be1…

A record lists the way to each class and function that it names. Whoever loads it follows those
ways, and so compares live objects, not files: a notebook or a patch has none.
"""

import hashlib
import io
import os
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import _lru_cache_wrapper, cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from searchkit.compiler.cache.description import describe
from searchkit.compiler.cache.sources import HELPERS, Objects, Roots
from searchkit.signals import pass_on_signal
from searchkit.support import cache as disk
from searchkit.support.origin import is_our_module

_MOST_RECORDS = 6
"""For one class and kernel: its instances may differ in the types of their fields."""
_CODE = (type, FunctionType, ModuleType, _lru_cache_wrapper)

Ways = dict[str, tuple[str, str]]
"""By an object's name, the expression that leads to it, and its description."""


def save(roots: Roots, objects: Objects, content: object) -> None:
    """Keep `content`, unless it names something to which there is no way."""
    with suppress(LookupError, AttributeError, TypeError, pickle.PicklingError):
        buffer = io.BytesIO()
        _Writer(buffer, objects).dump((objects.copies, content))
        ways = {name: (_way(one, objects), describe(one)) for name, one in objects.named.items()}
        record = ways, zlib.compress(buffer.getvalue(), 1)
        older = [other for other in _records(roots) if other != record]
        disk.store(_file(roots), pickle.dumps([record, *older][:_MOST_RECORDS]))


def load(roots: Roots) -> Iterator[tuple[Objects, Any]]:
    """Each content that was saved for objects like this process's, newest first."""
    for ways, data in _records(roots):
        try:
            objects = _Follower(ways, roots).objects()
            copies, content = _Reader(io.BytesIO(zlib.decompress(data)), objects).load()
        except Exception as error:  # A way leads nowhere now, or to something else.
            pass_on_signal(error)
            continue
        objects.keep(copies)
        yield objects, content


def forget(roots: Roots) -> None:
    disk.store(_file(roots), pickle.dumps([]))


def _records(roots: Roots) -> list[tuple[Ways, bytes]]:
    data = disk.recall(_file(roots))
    return pickle.loads(data) if data else []


def _file(roots: Roots) -> str:
    kinds = type(roots.problem), type(roots.kernel)
    homes = [getattr(sys.modules.get(kind.__module__), "__file__", "") for kind in kinds]
    versions = sys.version, _own_version(), getattr(sys.modules.get("numpy"), "__version__", "")
    return hashlib.sha256(ascii((kinds, homes, versions)).encode()).hexdigest()[:40] + ".program"


@cache
def _own_version() -> object:
    """Tells apart any two states of searchkit's own files, released or not."""
    stamps = []
    for folder, folders, names in os.walk(Path(__file__).parents[2]):
        folders[:] = sorted(set(folders) - {"__pycache__", "static"})
        stats = (os.stat(f"{folder}/{name}") for name in sorted(names))
        stamps += [(stat.st_size, stat.st_mtime_ns) for stat in stats]
    return stamps


def _imported(module: str, name: str) -> object:
    home = import_module(module) if is_our_module(module) else sys.modules[module]
    return attrgetter(name)(home) if name else home


def _way(thing: Any, objects: Objects) -> str:
    with suppress(AttributeError, KeyError):
        is_module = isinstance(thing, ModuleType)
        name = (thing.__name__, "") if is_module else (thing.__module__, thing.__qualname__)
        if _imported(*name) is thing:
            return f"imported{name}"
    return objects.origins[id(thing)]


class _Follower(dict[str, Any]):
    """The objects of a record in this process. The way to one may lead through others."""

    def __init__(self, ways: Ways, roots: Roots) -> None:
        super().__init__(HELPERS, imported=_imported, **roots._asdict())
        self._ways = dict(ways)
        self._names = list(ways)

    def __missing__(self, name: str) -> object:
        way, description = self._ways.pop(name)
        self[name] = thing = eval(way, {}, self)
        if describe(thing) != description:
            raise ValueError(f"{way} has changed")
        return thing

    def objects(self) -> Objects:
        objects = Objects()
        for name in self._names:
            objects.add(name, self[name])
        if len(set(map(id, objects.named.values()))) < len(self._names):
            raise ValueError("what were two objects is now one")
        return objects


class _Writer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, objects: Objects) -> None:
        super().__init__(file)
        self._objects = objects

    def persistent_id(self, thing: Any) -> str | None:
        if not isinstance(thing, _CODE):
            return None
        module = getattr(thing, "__module__", "")
        is_importable = module == "builtins" or is_our_module(module)
        return None if is_importable else self._objects.name(thing).text


class _Reader(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, objects: Objects) -> None:
        super().__init__(file)
        self._objects = objects

    def persistent_load(self, name: str) -> object:
        return self._objects.named[name]
