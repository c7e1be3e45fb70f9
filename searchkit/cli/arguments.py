"""From the arguments of a command line to a problem and a strategy.

Which options there are depends on the puzzle and the strategy, so Typer leaves them to us.
"""

import io
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, is_dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TextIO

from searchkit import InputError, Problem, Strategy
from searchkit.app import catalog
from searchkit.app.catalog import Maker, Puzzle
from searchkit.app.fields import Field, fields, listed, read_all
from searchkit.app.strategies import on_offer
from searchkit.errors import brief
from searchkit.text import MAX_BYTES, read_text

_OPTION = re.compile(r"--([a-z][a-z0-9_-]*)(?:=(.*))?", re.DOTALL)
_FILE_NAME = re.compile(r"[^\n]*\w\.[A-Za-z]{2,4}")
_SIZE = re.compile(r"(\d+(?:\.\d+)?) *([kmgt]?)(?:i?b)?")

MAKERS: dict[Maker, str] = {
    "example": "without INPUT",
    "parse": "with INPUT",
    "load": "with a file",
    "random": "with --seed",
}
"""When each class method makes the puzzle."""


@dataclass(frozen=True)
class Request:
    """An instance of a puzzle, and the options that the puzzle did not take."""

    puzzle: Puzzle
    problem: Problem
    maker: Maker
    unused: Mapping[str, str]
    seed: int | None
    moves: str = ""
    """The INPUT of a game that reads none itself: moves, as its `transcript` writes them."""

    def strategy(self, spec: str | None, default: Strategy) -> Strategy:
        """The strategy `NAME` or `NAME,setting=value,...`, or `default`; `unused` sets it up."""
        name, *parts = (spec or "").split(",")
        kind = catalog.find_strategy(name) if name else type(default)
        known = fields(kind)
        self.refuse_unused(kind)
        settings = dict(self.unused)
        if self.seed is not None and "seed" in known:
            settings["seed"] = str(self.seed)
        for setting, _, text in (part.partition("=") for part in parts):
            settings[setting.strip().replace("-", "_")] = text
        if not name and not settings:
            return default
        if not name and is_dataclass(default):
            return replace(default, **read_all(known, settings, kind.__name__))
        return catalog.make_strategy(kind, settings)

    def refuse_unused(self, strategy: type[Strategy] | None = None) -> None:
        """Raise if an option is left that `strategy` does not take either."""
        known = fields(strategy) if strategy else {}
        if self.seed is not None and self.maker != "random" and "seed" not in known:
            if self.maker != "example":
                raise InputError("give INPUT or --seed, not both")
            raise InputError(f"{self.puzzle.name} deals no random puzzles, so it takes no --seed")
        for name in self.unused:
            if name not in known:
                raise InputError(self._why_refused(name, strategy))

    def _why_refused(self, name: str, strategy: type[Strategy] | None) -> str:
        puzzle = self.puzzle
        for maker, when in MAKERS.items():
            if name in puzzle.fields(maker):
                return f"{puzzle.name} takes {flag(name)} only {when}"
        offers = f"{puzzle.name} takes {listed(map(flag, puzzle.fields(self.maker)))}"
        if strategy:
            offers += f"; {strategy.__name__} takes {listed(map(flag, fields(strategy)))}"
            for other, fit in on_offer(self.problem).items():
                if name in fields(type(fit)):
                    offers += f"; it goes with --strategy {other}"
                    break
        return f"there is no option {flag(name)} here; {offers}"


def read_request(
    spec: str, words: Sequence[str] | None, seed: int | None = None, *, playing: bool = False
) -> Request:
    """The instance that `PUZZLE [INPUT] [--option value ...]` asks for."""
    if _OPTION.fullmatch(spec):
        raise InputError(f"name the puzzle first, before {spec}")
    puzzle = catalog.find_puzzle(spec)
    text, options = _split(words or (), all_fields(puzzle))
    source = None if text is None else _source(text)
    moves = ""
    if playing and source is not None and not (puzzle.defines("parse") or puzzle.defines("load")):
        moves = source if isinstance(source, str) else read_text(source)
        source = None
    dealt = seed if source is None and puzzle.defines("random") else None
    maker = catalog.maker(source, dealt)
    own = {name: options.pop(name) for name in puzzle.fields(maker) if name in options}
    try:
        problem = puzzle.make(source, own, seed=dealt)
    except ValueError as error:
        if source is None and not isinstance(error, InputError):
            raise
        if isinstance(source, str) and os.path.isdir(source):
            raise InputError(f"{source} is a folder, not a file") from None
        if isinstance(source, str) and _FILE_NAME.fullmatch(source):
            raise InputError(f"there is no file {source} (and read as text: {error})") from None
        if isinstance(error, InputError):
            raise
        raise InputError(f"{puzzle.name} cannot read the input: {error}") from None
    return Request(puzzle, problem, maker, options, seed, moves)


def without_steps(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The other words of a command line; and each `--steps`, with the number after it."""
    rest: list[str] = []
    steps: list[str] = []
    for before, word in pairwise(["", *words]):
        is_number = before == "--steps" and re.match(r"-?\d", word)
        (steps if is_number or word.partition("=")[0] == "--steps" else rest).append(word)
    return rest, steps


def all_fields(puzzle: Puzzle) -> dict[str, Field]:
    """The options of all the ways to make `puzzle`."""
    return {name: field for maker in MAKERS for name, field in puzzle.fields(maker).items()}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def read_size(text: str) -> int:
    """Bytes, from such text as 500M or 2GiB."""
    if not (match := _SIZE.fullmatch(text.strip().lower())) or len(text) > 30:
        raise InputError(f"--memory-limit must be a size such as 500M or 2G, not {brief(text)}")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


def _split(words: Sequence[str], known: Mapping[str, Field]) -> tuple[str | None, dict[str, str]]:
    """INPUT and the options. One that is known to be a switch takes no value, and has a --no."""
    switches = {name for name, field in known.items() if field.kind == "bool"}
    inputs, options = [], {}
    waiting = list(reversed(words))
    while waiting:
        word = waiting.pop()
        if not (match := _OPTION.fullmatch(word)):
            inputs.append(word)
            continue
        name, value = match[1].replace("-", "_"), match[2]
        if value is not None:
            options[name] = value
        elif name in switches:
            options[name] = "yes"
        elif name.removeprefix("no_") in switches:
            options[name.removeprefix("no_")] = "no"
        elif waiting and not _OPTION.fullmatch(waiting[-1]):
            options[name] = waiting.pop()
        elif name in known:
            raise InputError(f"{word} needs a value: {known[name].expects}")
        else:  # It may be one of the strategy's switches.
            options[name.removeprefix("no_")] = "no" if name.startswith("no_") else "yes"
    if len(inputs) > 1:
        raise InputError(f"{brief(inputs[1])} is one word too many: put INPUT in quotes")
    return (inputs[0] if inputs else None), options


def _source(text: str) -> str | Path | bytes:
    if text == "-":
        return _piped()
    return Path(text) if os.path.exists(text) and not os.path.isdir(text) else text


def _piped() -> bytes:
    """Standard input as bytes; or the rest of its text, if the caller has read some as text."""
    stream: TextIO = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            stream.reconfigure(newline="")  # Refused once text has been read ahead.
            return sys.stdin.buffer.read(MAX_BYTES + 1)
    return stream.read(MAX_BYTES + 1).encode(errors="replace")
