"""What the symbols of a maze mean: as the user says, or else as is usual."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

from problems._reading import shown
from problems.maze.formats.sheet import Sheet, symbol
from problems.maze.formats.symbols import Symbols, usual_symbols, with_lone_marks
from problems.maze.plan import FLOOR, WALL, WATER, Place, Plan
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

MAX_GOALS = 100_000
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
        symbols = usual_symbols(sheet, self.walls, self.floors, self.given)
        if not ends and (marked := with_lone_marks(sheet, symbols, self.given)):
            symbols = symbols if self._has_other_ends(sheet, symbols, marked) else marked
        plan = self._plan(sheet, symbols, ends)
        if self.given or not sheet.rows or symbols[:2] != ("1", "0"):
            return plan
        return self._the_right_way_round(sheet, symbols, plan, ends)

    def _has_other_ends(self, sheet: Sheet, usual: Symbols, marked: Symbols) -> bool:
        """Whether gaps in the border could be the ends, in place of the lone marks."""
        plan = self._plan(sheet, marked)
        known = _places(sheet, usual.start + usual.goal)
        return not {*replace(plan, starts=known, goals=()).gaps()} <= {*plan.starts, *plan.goals}

    def _the_right_way_round(
        self, sheet: Sheet, symbols: Symbols, plan: Plan, ends: Sequence[Place]
    ) -> Plan:
        """`plan`, unless its ones look like corridors that join the ends."""
        marks = plan.starts + plan.goals
        is_framed = sheet.border.count("1") <= 2 and min(plan.width, plan.height) > 4
        is_framed = is_framed and 4 * sheet.symbols.count("1") > len(sheet.symbols)
        is_shut = len(marks) > 1 and not any(map(plan.steps_from, marks))
        if not (is_framed or is_shut):
            return plan
        other = self._plan(sheet, symbols._replace(wall="0", floor="1"), ends)
        if not other.joins(marks if marks[1:] else [*marks, *(ends or other.gaps())]):
            return plan
        if not marks:
            return other
        choices = [Choice("wall", "0", "a path along them"), Choice("wall", "1", "walls there")]
        raise Ambiguous("the cells with a 1 join the ends, as floor would", choices)

    def _plan(self, sheet: Sheet, symbols: Symbols, ends: Sequence[Place] = ()) -> Plan:
        text, width = sheet.symbols, sheet.width
        walls, floors, start, goal = symbols
        codes = dict.fromkeys(walls, WALL) | dict.fromkeys(floors + start + goal, FLOOR)
        codes |= {kind: code for code, (kind, _) in enumerate(self.terrain, FLOOR + 1)}
        table: dict[int, int] = defaultdict(lambda: _UNKNOWN)
        for spell in (str.lower, str.upper, str):
            table.update({ord(spell(each)[0]): code for each, code in codes.items()})
        squares = text.translate(table).encode()

        means = symbols._asdict()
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


def _with_floor_at(ends: Sequence[Place], squares: bytes, width: int) -> bytes:
    """`squares`, with floor for any unknown symbol at one of the `ends`."""
    cleared = bytearray(squares)
    for row, column in ends:
        at = row * width + column
        if 0 <= column < width and 0 <= at < len(squares) and squares[at] == _UNKNOWN:
            cleared[at] = FLOOR
    return bytes(cleared)


def _places(sheet: Sheet, mark: str) -> tuple[Place, ...]:
    spellings = (re.finditer(re.escape(each), sheet.symbols) for each in {*mark, *mark.lower()})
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
