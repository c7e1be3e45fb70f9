"""`pbrain-searchkit`: gomoku at full strength, behind the Gomocup (Piskvork) protocol.

A manager writes commands to standard input, one a line. A cell is `x,y`, from 0 at the top left.
"""

import io
import re
import sys
import time
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import takewhile
from typing import Literal

from problems.gomoku.puzzle import Gomoku
from problems.gomoku.rules import Move
from searchkit import (
    AlphaBeta,
    InputError,
    NotCompilable,
    SearchError,
    TranspositionTable,
    prepare,
    solve,
)

OWN, OTHER = 0, 1

_DEFAULTS = {"timeout_turn": 5000, "timeout_match": 0, "max_memory": 0, "rule": 0}
_MOVES_TO_GO = 15
"""A move may take this share of the time that is left for the game."""
_SPARE_SHARE, _SPARE_SECONDS = 0.05, 0.06
"""What is kept back from a move's time, for the last step of the search and for the reply."""
_PROGRAM_BYTES = 200 * 2**20
"""What Python and the compiler may take, before any table."""
_LEAST_TABLE, _MOST_TABLE = 2**20, 64 * 2**20
_TABLE_PER_MILLISECOND = 2**15
"""A table pauses to grow, so a short move must make do with a small one."""


class Brain:
    """One engine's side of the protocol."""

    def __init__(self) -> None:
        self.settings = dict(_DEFAULTS)
        self.game: Gomoku | None = None
        self.stones: dict[Move, int] = {}
        self.engine: Literal["python", "native"] = "native"
        self.table_size = 0
        self.strategy = AlphaBeta(selective=True)
        self.asked = 0.0

    def replies(self, lines: Iterable[str]) -> Iterator[str]:
        """Obey `lines` until END, and yield what to say."""
        tidied = filter(None, (line.replace("\ufeff", "").strip().upper() for line in lines))
        commands = takewhile(lambda line: line != "END", tidied)
        for line in commands:
            self.asked = time.perf_counter()
            command, *rest = line.split(maxsplit=1)
            try:
                yield from self._obey(command, "".join(rest), commands)
            except SearchError as error:
                yield f"ERROR {error}"

    def _obey(self, command: str, argument: str, following: Iterator[str]) -> Iterator[str]:
        match command:
            case "START":
                yield from self._start(*_numbers(argument, "size"))
            case "RECTSTART":
                width, height = _numbers(argument, "width,height")
                if width != height:
                    raise InputError("the board must be square")
                yield from self._start(width)
            case "RESTART":
                yield from self._start(self._started().size)
            case "BEGIN":
                yield from self._move(self.stones)
            case "TURN":
                cell = self._empty_cell(self.stones, *_numbers(argument, "x,y"))
                yield from self._move(self.stones | {cell: OTHER})
            case "BOARD":
                lines: list[str] = []
                for line in following:
                    if line == "DONE":
                        yield from self._move(self._board(lines))
                        break
                    lines.append(line)
            case "TAKEBACK":
                x, y = _numbers(argument, "x,y")
                if self.stones.pop((y, x), None) is None:
                    raise InputError(f"there is no stone at {x},{y}")
                yield "OK"
            case "INFO":
                if setting := re.fullmatch(r"(\w+)\s+(-?[0-9]{1,19})", argument):
                    self.settings[setting[1].lower()] = int(setting[2])
            case "ABOUT":
                yield f'name="searchkit", version="{version("searchkit")}", author="searchkit"'
            case _:
                yield f"UNKNOWN command {command[:40]!a}"

    def _start(self, size: int) -> Iterator[str]:
        self.game, self.stones = Gomoku(size), {}
        Gomoku(size, "exactly-five")  # The rule may be set later, when the clock is running.
        try:
            prepare(self.game, self.strategy)
        except NotCompilable as error:
            self.engine = "python"
            yield f"MESSAGE playing slowly, in Python: {' '.join(str(error).split())}"
        yield "OK"

    def _started(self) -> Gomoku:
        if self.game is None:
            raise InputError("there is no board yet: send START first")
        return self.game

    def _empty_cell(self, stones: dict[Move, int], x: int, y: int) -> Move:
        if max(x, y) >= self._started().size or (y, x) in stones:
            raise InputError(f"{x},{y} is taken or off the board")
        return y, x

    def _board(self, lines: list[str]) -> dict[Move, int]:
        stones: dict[Move, int] = {}
        for line in lines:
            x, y, owner = _numbers(line, "x,y,owner")
            if owner not in (1, 2):
                raise InputError(f"the owner of {x},{y} must be 1 or 2, not {owner}")
            stones[self._empty_cell(stones, x, y)] = OWN if owner == 1 else OTHER
        return stones

    def _move(self, stones: dict[Move, int]) -> Iterator[str]:
        game = self._apply_settings()
        if 0 < self.settings["max_memory"] < (needed := _PROGRAM_BYTES + _LEAST_TABLE):
            yield f"MESSAGE max_memory is too small to keep to: allow {needed} bytes"
        position = game.arrange(stones, OWN)
        result = solve(
            game, self.strategy, start=position, engine=self.engine, time_limit=self._seconds()
        )
        if result.move is None:
            raise InputError("the board is full")
        self.stones = stones | {result.move: OWN}
        yield f"MESSAGE depth {result.depth} ev {result.value} n {result.stats.generated}"
        yield f"{result.move[1]},{result.move[0]}"

    def _apply_settings(self) -> Gomoku:
        game, rule, memory = self._started(), self.settings["rule"], self.settings["max_memory"]
        if rule not in (0, 1):
            raise InputError(f"rule {rule} is not supported: use 0 (freestyle) or 1 (exactly five)")
        if (game.rule == "exactly-five") != rule:
            game = self.game = Gomoku(game.size, "exactly-five" if rule else "freestyle")
        room = (memory - _PROGRAM_BYTES) // 2 if memory > 0 else _MOST_TABLE
        usable = self._milliseconds(self.settings["timeout_match"] or None) * _TABLE_PER_MILLISECOND
        size = max(_LEAST_TABLE, min(room, usable, _MOST_TABLE))
        if size != self.table_size:
            self.table_size = size
            self.strategy = AlphaBeta(selective=True, table=TranspositionTable(size))
        return game

    def _milliseconds(self, left: int | None) -> int:
        """The time for one move, when so much is `left` for the game."""
        turn = self.settings["timeout_turn"]
        return turn if left is None else min(turn, left // _MOVES_TO_GO)

    def _seconds(self) -> float:
        """How long the search may take from now."""
        left = self.settings.get("time_left", self.settings["timeout_match"] or None)
        allowed = self._milliseconds(left)
        spent = time.perf_counter() - self.asked
        return max(0, allowed / 1000 * (1 - _SPARE_SHARE) - _SPARE_SECONDS - spent)


def _numbers(text: str, form: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != form.count(",") + 1 or not all(re.fullmatch("[0-9]{1,9}", p) for p in parts):
        raise InputError(f"expected {form}, not {text[:40]!a}")
    return [int(part) for part in parts]


def main() -> None:
    """Speak the protocol on standard input and output."""
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8", errors="replace")
    for reply in Brain().replies(lines):
        print(reply.encode("ascii", "replace").decode(), flush=True)
