"""Typed keyword parameters as plain fields, from which flags and form inputs are made."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from searchkit.errors import InputError, brief

Kind = Literal["int", "float", "str", "bool", "choice", "pair"]

_KINDS: dict[object, Kind] = {int: "int", float: "float", str: "str", bool: "bool"}
_KINDS[tuple[int, int]] = "pair"
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_PAIR = re.compile(r"[(\[]?\s*(-?\d+)(?:\s*[,;x×]\s*|\s+)(-?\d+)\s*[)\]]?")


@dataclass(frozen=True)
class Field:
    """One keyword that a person can set.

    Attributes:
        choices: The values that a "choice" allows.
        optional: Whether None is allowed. It is written as no text at all.
        required: Whether it has no default.
    """

    name: str
    kind: Kind
    default: Any = None
    choices: tuple[Any, ...] = ()
    optional: bool = False
    required: bool = False

    @property
    def expects(self) -> str:
        """What to type, in words."""
        return {
            "int": "a whole number",
            "float": "a number",
            "str": "text",
            "bool": "yes or no",
            "choice": "one of " + ", ".join(map(str, self.choices)),
            "pair": "two whole numbers, such as 0,3",
        }[self.kind]

    def read(self, text: str) -> Any:
        """The value that `text` stands for."""
        if self.optional and not text:
            return None
        try:
            return text if self.kind == "str" else self._read(text.strip().lower())
        except (KeyError, ValueError):
            raise InputError(f"{self.name} must be {self.expects}, not {brief(text)}") from None

    def write(self, value: Any) -> str:
        """The text that `read` turns into `value`."""
        if value is None:
            return ""
        if self.kind == "bool":
            return "yes" if value else "no"
        return ",".join(map(str, value)) if self.kind == "pair" else str(value)

    def _read(self, text: str) -> Any:
        if self.kind == "bool":
            return _TRUTHS[text]
        if self.kind == "choice":
            return {plain(str(choice)): choice for choice in self.choices}[plain(text)]
        if self.kind == "int" or (self.kind == "float" and text.isdecimal()):
            return int(text)
        if self.kind == "float" and not math.isnan(float(text)):
            return float(text)
        if self.kind == "pair" and (match := _PAIR.fullmatch(text)):
            return int(match[1]), int(match[2])
        raise ValueError(text)


def signature(function: Callable[..., Any]) -> inspect.Signature:
    """The signature, even if it names a type that was imported for type checkers only."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def fields(function: Callable[..., Any], skip: int = 0) -> dict[str, Field]:
    """The keywords of a function or a class that have a type we can read, after `skip` others."""
    module = sys.modules.get(function.__module__)
    found = {}
    for parameter in list(signature(function).parameters.values())[skip:]:
        named = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if named and (field := _field(parameter, vars(module) if module else {})):
            found[field.name] = field
    return found


def read_all(known: Mapping[str, Field], texts: Mapping[str, str], owner: str) -> dict[str, Any]:
    """`texts` as keyword arguments for `owner`, whose fields are `known`."""
    for name in texts:
        if name not in known:
            raise InputError(f"{owner} has no option {brief(name)}; it takes {listed(known)}")
    for field in known.values():
        if field.required and field.name not in texts:
            raise InputError(f"{owner} needs the option {field.name}: {field.expects}")
    return {name: known[name].read(text) for name, text in texts.items()}


def plain(name: str) -> str:
    """`name` without what people spell differently: case, and the marks between words."""
    return re.sub(r"(?<=.)[-_ ]", "", name.lower()).replace("*", "star")


def listed(names: Iterable[str]) -> str:
    """`names` for the end of a sentence."""
    return ", ".join(names) or "none"


def _field(parameter: inspect.Parameter, scope: dict[str, Any]) -> Field | None:
    hint = parameter.annotation
    if isinstance(hint, str):
        try:
            hint = eval(hint, scope)
        except (NameError, AttributeError):  # The type was imported for type checkers only.
            return None
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    types = [option for option in options if option is not NoneType]
    choices = get_args(types[0]) if get_origin(types[0]) is Literal else ()
    kind = next((kind for known, kind in _KINDS.items() if known == types[0]), None)
    if str in types:  # Such as `str | Sequence[int]`, of which a person can type the text.
        kind, choices = "str", ()
    if choices:
        kind = "choice"
    if kind is None:
        return None
    required = parameter.default is parameter.empty
    default = None if required else parameter.default
    return Field(parameter.name, kind, default, choices, NoneType in options, required)
