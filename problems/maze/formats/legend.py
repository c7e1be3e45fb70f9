"""What the symbols of a maze mean: as the user says, or else as is usual."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

from problems._reading import shown
from problems.maze.formats.sheet import FLOORS, WALLS, Sheet, symbol
from problems.maze.plan import FLOOR, WALL, WATER, Place, Plan
from searchkit import InputError

ENDS = {"S": "GEFTDCX", "A": "BZ", "P": "GE", "M": "CE", "B": "E"}
"""The marks for a start, each with the marks for a goal that go with it."""

MAX_GOALS = 100_000
_USUAL = {*WALLS, " ", *FLOORS, *ENDS, *"".join(ENDS.values())}
_MAX_TOLL = 10**9
_UNKNOWN = WATER - 1


class Legend(NamedTuple):
    """The symbols whose meaning the user has given."""

    walls: str = ""
    floors: str = ""
    terrain: tuple[tuple[str, float], ...] = ()

    @classmethod
    def of(cls, wall: Any, floor: Any, terrain: Any) -> "Legend":
        legend = cls(_symbols(wall), _symbols(floor), tuple(_tolls(terrain)))
        if twice := [each for each in legend.given if legend.given.count(each) > 1]:
            raise InputError(f"{twice[0]!r} is named twice in --wall, --floor and --terrain")
        if len(legend.terrain) >= _UNKNOWN:
            raise InputError(f"there can be at most {_UNKNOWN - 1} kinds of terrain")
        return legend

    @property
    def given(self) -> str:
        return self.walls + self.floors + "".join(kind for kind, _ in self.terrain)

    def read(self, sheet: Sheet, ends: Sequence[Place] = ()) -> Plan:
        """The plan that `sheet` shows. Each symbol must have one meaning, or lie at the `ends`."""
        text, width = sheet.symbols, sheet.width
        spare = {each for each in _USUAL if each in text or each.lower() in text}
        spare -= set(self.given.upper())
        walls = self.walls or _commonest(text, spare, WALLS)
        start, goal = marks(spare - set(walls), walls)
        is_numbered = walls == "1" and not (start or goal) and not {"2", "3"} & {*self.given}
        if is_numbered and text.count("2") == 1 == text.count("3") and _goes_round(sheet, "1"):
            start, goal = "2", "3"
        spare -= set(walls + start + goal)
        floors = self.floors + _first(spare, " ")
        floors += "" if self.floors else _commonest(text, spare, FLOORS)
        floors = floors or (_first(spare, "12") if self.walls else "")
        if not self.given:
            walls, floors = _completed(sheet, walls, floors, start + goal)

        codes = dict.fromkeys(walls, WALL) | dict.fromkeys(floors + start + goal, FLOOR)
        codes |= {kind: code for code, (kind, _) in enumerate(self.terrain, FLOOR + 1)}
        table: dict[int, int] = defaultdict(lambda: _UNKNOWN)
        for spell in (str.lower, str.upper, str):
            table.update({ord(spell(each)[0]): code for each, code in codes.items()})
        squares = text.translate(table).encode()

        means = {"wall": walls, "floor": floors, "start": start, "goal": goal}
        said = [f"{' and '.join(map(repr, each))} {name}" for name, each in means.items() if each]
        said = [each.replace("' '", "space") for each in said]
        said += [f"{kind!r} costs {toll}" for kind, toll in self.terrain]
        starts, goals = _places(sheet, start), _places(sheet, goal)
        # Where the given ends overrule a mark, the usual meanings cannot be trusted.
        is_one_each = len(ends) == 1 and not (starts and goals)
        if _UNKNOWN in squares and (is_one_each or {*starts, *goals} <= {*ends}):
            squares = _with_floor_at(ends, squares, width)
        if (at := squares.find(_UNKNOWN)) >= 0:
            cell = sheet.locate(*(place := divmod(at, sheet.width)))
            fault = f"unknown symbol {cell!r} in cell {place}, beside {', '.join(said) or 'none'}"
            advice = "say what it is with --wall, --floor or --terrain"
            if not (starts and goals) and squares.count(_UNKNOWN) <= 2:
                advice += "; if it marks an end, give --start and --goal"
            raise cell.error(f"{fault}: {advice}")
        notes, origin = (", ".join(said), *sheet.notes), sheet if sheet.rows else None
        return Plan(squares, width, 1, starts, goals, self.terrain, notes=notes, origin=origin)


def marks(spare: set[str], walls: str = "") -> tuple[str, str]:
    """Which of the `spare` symbols marks the start, and which the goal."""
    start = _first(spare, [each for each in ENDS if spare & set(ENDS[each])] + list("SAP"))
    is_pac_man = start == "P" and walls == "%"
    return start, _first(spare, "." * is_pac_man + ENDS.get(start, "GEFBZ"))


def _completed(sheet: Sheet, walls: str, floors: str, ends: str) -> tuple[str, str]:
    """If one symbol is left, it is the floor that a maze lacks, or the wall that goes round it."""
    if walls and floors:
        return walls, floors
    if floors == " 0" and _goes_round(sheet, "0"):
        floors = " "
    known = walls + floors + ends
    rest = sheet.symbols.translate(dict.fromkeys(map(ord, known + known.lower())))
    if len(rest) < 3 or rest.strip(odd := rest[0]) or not odd.isprintable():
        return walls, floors
    if floors:
        return odd if _goes_round(sheet, odd) else "", floors
    is_floor = walls and not odd.isdigit()
    is_floor = is_floor and (odd.upper() not in WALLS or _goes_round(sheet, walls))
    return walls, odd if is_floor else ""


def _goes_round(sheet: Sheet, wall: str) -> bool:
    """Whether most of the border is that symbol."""
    text, width = sheet.symbols, sheet.width
    border = text[:width] + text[-width:] + text[::width] + text[width - 1 :: width]
    return 2 * border.upper().count(wall.upper()) > len(border)


def _with_floor_at(ends: Sequence[Place], squares: bytes, width: int) -> bytes:
    """`squares`, with floor for any unknown symbol at one of the `ends`."""
    cleared = bytearray(squares)
    for row, column in ends:
        at = row * width + column
        if 0 <= column < width and 0 <= at < len(squares) and squares[at] == _UNKNOWN:
            cleared[at] = FLOOR
    return bytes(cleared)


def _first(spare: set[str], wanted: Iterable[str]) -> str:
    return next((each for each in wanted if each in spare), "")


def _commonest(text: str, spare: set[str], wanted: str) -> str:
    found = [each for each in wanted if each in spare]
    if len(found) < 2:
        return "".join(found)
    return max(found, key=lambda each: sum(map(text.count, {each, each.lower()})))


def _places(sheet: Sheet, mark: str) -> tuple[Place, ...]:
    spellings = (re.finditer(f"[{each}]", sheet.symbols) for each in {mark, mark.lower()} if each)
    found = [match.start() for match in islice(chain(*spellings), MAX_GOALS + 1)]
    if len(found) > MAX_GOALS:
        raise InputError(f"{mark!r} marks more cells than the limit of {MAX_GOALS:,}")
    return tuple(divmod(at, sheet.width) for at in sorted(found))


def _symbols(given: Any) -> str:
    is_text = isinstance(given, str | None)
    return "".join(dict.fromkeys(given or "")) if is_text else symbol(given)


def _tolls(terrain: Any) -> Iterator[tuple[str, float]]:
    pairs: list[tuple[Any, Any]] = list(terrain.items()) if isinstance(terrain, Mapping) else []
    if not isinstance(terrain, Mapping | None):
        for entry in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*=\s*", "=", str(terrain)))):
            if not (match := re.fullmatch(r"(.)[=:](\d{0,10}\.\d+|\d{1,10})", entry)):
                raise InputError(f"terrain is written like r=0.25,m=3, not {shown(entry)}")
            pairs.append((match[1], (float if "." in match[2] else int)(match[2])))
    for kind, toll in pairs:
        if len(_symbols(kind)) != 1:
            raise InputError(f"a kind of terrain is one symbol, not {shown(kind)}")
        if not isinstance(toll, Real) or not 0 <= float(toll) <= _MAX_TOLL:
            raise InputError(f"the cost of {kind!r} must be 0 to {_MAX_TOLL:,}, not {shown(toll)}")
        yield _symbols(kind), toll if isinstance(toll, int) else float(toll)
