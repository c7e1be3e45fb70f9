"""Sending a job to another process, with the code that cannot be imported there."""

import io
import linecache
import marshal
import pickle
import sys
import threading
from types import CodeType, FunctionType, ModuleType
from typing import Any, ForwardRef

import cloudpickle
from typing_extensions import Format, get_annotations

from searchkit.errors import ProblemError

_registry_lock = threading.Lock()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the source of the code that it pickles, which the native engine compiles from."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, ForwardRef):  # It would bring all the globals of its module along.
            return ForwardRef, (value.__forward_arg__,)
        if isinstance(value, FunctionType):
            _settle_annotations(value)
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        if lines := linecache.getlines(value.co_filename):
            self.sources[value.co_filename] = lines
        return marshal.loads, (marshal.dumps(value),)  # cloudpickle would drop the file's name.


def pack(job: object, problem: object, *strategies: object) -> bytes:
    """`job`, which holds `problem` and any `strategies` of the user's, as bytes."""
    file = io.BytesIO()
    packer = _Packer(file)
    with _registry_lock:
        strays = _strays([problem, *strategies])
        for module in strays:
            cloudpickle.register_pickle_by_value(module)
        try:
            packer.dump(job)
        except (pickle.PicklingError, TypeError) as error:
            raise ProblemError(
                f"{type(problem).__name__} cannot be sent to another process ({error}): "
                "keep open files, locks and generators out of the problem"
            ) from error
        finally:
            for module in strays:
                cloudpickle.unregister_pickle_by_value(module)
    return pickle.dumps((packer.sources, file.getvalue()))


def unpack(parcel: bytes) -> Any:
    """The job that was packed."""
    sources, pickled = pickle.loads(parcel)
    for name, lines in sources.items():
        linecache.cache[name] = (sum(map(len, lines)), None, lines, name)
    try:
        return pickle.loads(pickled)
    except ImportError as error:
        raise ProblemError(
            f"a worker cannot load the problem ({error}): install that module on every worker, "
            "or move its code into the script"
        ) from error


def _settle_annotations(function: FunctionType) -> None:
    """cloudpickle reads them, which since Python 3.14 fails on a type that only checkers import."""
    try:
        get_annotations(function)
    except NameError:
        function.__annotations__ = get_annotations(function, format=Format.STRING)


def _strays(owners: list[object]) -> list[ModuleType]:
    """The modules of their classes and functions that were loaded by path, so no import finds."""
    bases = [base for owner in owners for base in type(owner).__mro__]
    fields = [field for owner in owners for field in getattr(owner, "__dict__", {}).values()]
    functions = [field for field in fields if isinstance(field, FunctionType)]
    names = {code.__module__ for code in (*bases, *functions)} & sys.modules.keys()
    names -= {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    return [sys.modules[name] for name in names if not _importable(name.partition(".")[0])]


def _importable(name: str) -> bool:
    specs = (finder.find_spec(name, None) for finder in sys.meta_path)
    found = next(filter(None, specs), None)
    loaded = getattr(sys.modules.get(name), "__spec__", None)
    return found is not None and loaded is not None and found.origin == loaded.origin
