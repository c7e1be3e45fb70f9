"""Lines above a maze or below it that give the cell of an end, such as `start 1, 3`.

The numbers may be a row and a column, or x and y, and may count from 0 or from 1. They are used
if all the readings that put the ends on floor agree.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product, takewhile
from typing import NamedTuple

from problems._reading import Span, stated_size
from problems.maze.formats.symbols import goes_round
from problems.maze.plan import Place, Plan
from searchkit import InputError

_PAIR = r"(?P<one>\d{1,9})(?: *[,;] *|\s+)(?:[a-z]+ *[=:]? *)?(?P<other>\d{1,9})"
_START = r"start|begin|entr(?:y|ance)|source|origin|initial|robot|player|pos(?:ition)?\b"
_GOAL = r"goal|end|exit|finish|target|destination"
_LABELLED = re.compile(rf"\b(?:(?P<start>{_START})|{_GOAL})[^\d\n]{{1,20}}{_PAIR}", re.I)
_BARE = re.compile(rf"\s*{_PAIR}[\s,;]*")
_TWO_CELLS = re.compile(r"\s*\S[\s,;]+\S[\s,;]*")
_REACH = 8
"""How many lines at the top and at the bottom are looked at."""
_LONGEST_LINE = 200


class StatedEnd(NamedTuple):
    line: Span
    role: str
    """`start` or `goal`; empty for two bare numbers."""
    numbers: Place


def without_ends(found: list[Span]) -> tuple[list[Span], list[StatedEnd]]:
    """The other lines, and the ends."""
    filled = [row for row in found if not row.is_blank]
    outer = dict.fromkeys(filled[:_REACH] + filled[-_REACH:])
    ends = [
        StatedEnd(row, "start" if match["start"] else "goal", _numbers(match))
        for row in outer
        for match in _LABELLED.finditer(row.text[:_LONGEST_LINE])
    ] or _bare_ends(filled)
    offsets = {end.line.offset for end in ends}
    return [row for row in found if row.offset not in offsets], ends


def with_ends(plan: Plan, ends: Sequence[StatedEnd]) -> Plan:
    """`plan` with those ends; or, if they are not clear, with the reason why."""
    if not ends:
        return plan
    numbers = dict.fromkeys(str(end.line.line) for end in ends)
    lines = f"line{'s' * (len(numbers) > 1)} {' and '.join(numbers)}"
    if plan.starts and plan.goals and ends[0].role:
        return replace(plan, notes=(*plan.notes, f"skipped the words on {lines}"))
    lacking = ["start", "goal"] if ends[1:] or not plan.starts or plan.goals else ["goal"]
    roles = [end.role or lacking[at] for at, end in enumerate(ends)]
    readings: dict[tuple[Place, ...], str] = {}
    judge = plan if _has_sure_walls(plan) else replace(plan, squares=bytes(len(plan.squares)))
    for first, (step, order) in product((0, 1), _orders(ends[0].line.text)):
        places = [[number - first for number in end.numbers[::step]] for end in ends]
        with suppress(InputError):
            cells = tuple(map(judge.checked, roles, places))
            if _agree_with_marks(plan, roles, cells):
                readings.setdefault(cells, f"{lines} read as {order}, from {first}")
    if len(readings) == 1 and roles.count("start") < 2:
        [(cells, note)] = readings.items()
        starts, goals = (_with_role(role, roles, cells) for role in ("start", "goal"))
        starts, goals = starts or plan.starts, goals or plan.goals
        return replace(plan, starts=starts, goals=goals, notes=(*plan.notes, note))
    how = "by row and column or by x and y, from 0 or from 1"
    why = ends[0].line.error(f"{ends[0].line!r} may be the cell of an end, {how}")
    if plan.starts and plan.goals and not readings:
        raise InputError(f"{why}, but the maze marks other cells: take out such lines")
    return replace(plan, unclear_ends=str(why), notes=(*plan.notes, f"skipped {lines}"))


def _orders(line: str) -> list[tuple[int, str]]:
    """Those that its words allow. -1 is for numbers that are the other way round from a cell's."""
    orders = [(1, "row and column"), (-1, "x and y")]
    if not (word := re.search(r"\b(?:(row|y)|col|column|x)\b", line, re.I)):
        return orders
    return orders[:1] if word[1] else orders[1:]


def _has_sure_walls(plan: Plan) -> bool:
    """Ones may be floor, unless they go round the maze."""
    sheet = plan.origin
    return not sheet or "1" not in sheet.symbols or goes_round(sheet, "1")


def _bare_ends(filled: list[Span]) -> list[StatedEnd]:
    """From one or two lines that have just two numbers, and are neither the size nor a row."""
    above = list(takewhile(_is_numbers, filled[:4]))
    below = list(takewhile(_is_numbers, filled[: len(above) : -1][:3]))[::-1]
    rows = filled[len(above) : len(filled) - len(below)]
    if not rows[1:] or _TWO_CELLS.fullmatch(rows[0].text):
        return []
    size = list(takewhile(lambda row: row.text.strip().isdecimal(), above)) or above[:1]
    is_sized = any(len(rows) in (stated_size(row) or ()) for row in size)
    lines = above[len(size) if is_sized else 0 :] + below
    # One such line may be a size that is wrong, or a row that was cut short.
    is_unsure = len(lines) == 1 and not is_sized and (above or re.search(r"\d", rows[0].text))
    matches = [match for row in lines if (match := _BARE.fullmatch(row.text))]
    if is_unsure or len(matches) != len(lines) or len(lines) > 2:
        return []
    return [StatedEnd(row, "", _numbers(m)) for row, m in zip(lines, matches, strict=True)]


def _is_numbers(row: Span) -> bool:
    """Whether it has one number or two, and is too short to be a row of digits."""
    return bool(stated_size(row)) and not re.search(r"\d{5}|\b0\d", row.text)


def _numbers(match: re.Match[str]) -> Place:
    return int(match["one"]), int(match["other"])


def _with_role(role: str, roles: list[str], cells: Sequence[Place]) -> tuple[Place, ...]:
    return tuple(cell for each, cell in zip(roles, cells, strict=True) if each == role)


def _agree_with_marks(plan: Plan, roles: list[str], cells: Sequence[Place]) -> bool:
    marked = {"start": plan.starts, "goal": plan.goals}
    return all(cell in (marked[role] or [cell]) for role, cell in zip(roles, cells, strict=True))
