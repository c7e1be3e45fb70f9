"""Which symbols of a maze are wall, floor, start and goal, where the user does not say."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from problems.maze.formats.sheet import FLOORS, WALLS, Sheet

ENDS = {"S": "GEFTDCX", "A": "BZ", "P": "GE", "M": "CE", "B": "E"}
"""The marks for a start, each with the marks for a goal that go with it."""

_USUAL = {*WALLS, " ", *FLOORS, *ENDS, *"".join(ENDS.values())}
_START_TO_GOAL = "SIAPMRBH@+O>^12E3?.-*$!KCDTFZGX"
"""Of two other marks, the one that comes first here is the start. `?` stands for any other."""
_LOOK_ALIKE = {"0": "Oo", "O": "0", "1": "lI|", ".": ","}
"""What is typed by mistake for a wall or for floor."""
_MANY = 5
"""So many of one letter are floor, and no marks, if the maze has no other floor."""


class Symbols(NamedTuple):
    """A letter stands for both of its cases. What the maze lacks is empty."""

    wall: str
    floor: str
    start: str
    goal: str


def usual_symbols(sheet: Sheet, walls: str, floors: str, given: str) -> Symbols:
    """`given` are all that the user has named, of which `walls` and `floors` are some."""
    text, has_walls = sheet.symbols, bool(walls)
    spare = {each for each in _USUAL if each in text or each.lower() in text} - {*given.upper()}
    walls = walls or _commonest(text, spare, WALLS)
    if not (floors or spare & {" ", *FLOORS}):
        spare -= {each for each in "PF" if _count(text, each) >= _MANY}  # For path, and for free.
    start, goal = marks(spare - set(walls), walls)
    is_numbered = walls == "1" and not (start or goal) and not {"2", "3"} & {*given}
    if is_numbered and text.count("2") == 1 == text.count("3") and goes_round(sheet, "1"):
        start, goal = "2", "3"
    spare -= set(walls + start + goal)
    floors += _first(spare, " ") + ("" if floors else _commonest(text, spare, FLOORS))
    floors = floors or (_first(spare, "12") if has_walls else "")
    if not given:
        walls, floors = _completed(sheet, walls, floors, start + goal)
    return Symbols(walls, floors, start, goal)


def with_lone_marks(sheet: Sheet, usual: Symbols, given: str) -> Symbols | None:
    """With a mark for each end that lacks one, if just so many symbols are there only once."""
    if usual.start and usual.goal:
        return None
    text = sheet.symbols
    common = "".join(each for each in usual.wall + usual.floor if _count(text, each) > 1)
    rest = _without(text, common + given + " ")
    if len(rest) != 2 or len({*rest.upper()}) != 2 or not rest.isprintable():
        return None
    wall, floor = ("".join(s for s in each if s in common + given + " ") for each in usual[:2])
    if len(wall) != 1 or len(floor) != 1 or "#" in rest:
        return None
    if any(mark in _LOOK_ALIKE.get(each, "") for mark in rest for each in wall + floor):
        return None
    start, goal = sorted(rest, key=lambda mark: _rank(mark.upper(), usual, rest.upper()))
    return Symbols(wall, floor, start, goal)


def _rank(mark: str, usual: Symbols, both: str) -> float:
    """Lower for the start than for the goal. `E` beside `X` is an entrance, and else an exit."""
    if mark in usual[2:] and {*both} != {"E", "X"}:
        return -math.inf if mark == usual.start else math.inf
    return _START_TO_GOAL.index(mark if mark in _START_TO_GOAL else "?")


def marks(spare: set[str], walls: str = "") -> tuple[str, str]:
    """Which of the `spare` symbols marks the start, and which the goal."""
    start = _first(spare, [each for each in ENDS if spare & set(ENDS[each])] + list("SAP"))
    is_pac_man = start == "P" and walls == "%"
    return start, _first(spare, "." * is_pac_man + ENDS.get(start, "GEFBZ"))


def _completed(sheet: Sheet, walls: str, floors: str, ends: str) -> tuple[str, str]:
    """If one symbol is left, it is the floor that a maze lacks, or the wall that goes round it."""
    if walls and floors:
        return walls, floors
    if floors == " 0" and goes_round(sheet, "0"):
        floors = " "
    rest = _without(sheet.symbols, walls + floors + ends)
    if len(rest) < 3 or rest.strip(odd := rest[0]) or not odd.isprintable():
        return walls, floors
    if floors:
        return odd if goes_round(sheet, odd) else "", floors
    is_floor = walls and not odd.isdigit()
    is_floor = is_floor and (odd.upper() not in WALLS or goes_round(sheet, walls))
    return walls, odd if is_floor else ""


def goes_round(sheet: Sheet, wall: str) -> bool:
    """Whether most of the border is that symbol."""
    return 2 * _count(sheet.border, wall) > len(sheet.border)


def _without(text: str, symbols: str) -> str:
    return text.translate(dict.fromkeys(map(ord, symbols + symbols.lower())))


def _count(text: str, symbol: str) -> int:
    return sum(map(text.count, {symbol.upper(), symbol.lower()}))


def _first(spare: set[str], wanted: Iterable[str]) -> str:
    return next((each for each in wanted if each in spare), "")


def _commonest(text: str, spare: set[str], wanted: str) -> str:
    found = [each for each in wanted if each in spare]
    return max(found, key=lambda each: _count(text, each)) if found[1:] else "".join(found)
