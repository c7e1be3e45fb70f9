"""What the symbols of a maze mean: as the user says, or else as is usual."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

from problems._reading import shown
from problems.maze.formats.sheet import FLOORS, Sheet, symbol
from problems.maze.plan import FLOOR, WALL, WATER, Place, Plan
from searchkit import InputError

WALLS = "#█%@X*W12■▓⬛"
ENDS = {"S": "GEFTDCX", "A": "BZ", "P": "GE", "M": "CE", "B": "E"}
"""The marks for a start, each with the marks for a goal that go with it."""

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
        for given in legend.given:
            if legend.given.count(given) > 1:
                raise InputError(f"{given!r} is named twice in --wall, --floor and --terrain")
        if len(legend.terrain) >= _UNKNOWN:
            raise InputError(f"there can be at most {_UNKNOWN - 1} kinds of terrain")
        return legend

    @property
    def given(self) -> str:
        return self.walls + self.floors + "".join(kind for kind, _ in self.terrain)

    @property
    def alphabet(self) -> str:
        """Enough of the symbols to tell a row such as `XOOA` from a word."""
        return self.given + "XOWSGEFAB"

    def read(self, sheet: Sheet) -> Plan:
        """The plan that `sheet` shows. Every symbol on it must have one meaning."""
        text = sheet.symbols
        usual = dict.fromkeys(f"{WALLS} {FLOORS}{''.join(ENDS)}{''.join(ENDS.values())}")
        present = [each for each in usual if each in text or each.lower() in text]
        spare = [each for each in present if each not in self.given.upper()]
        walls = self.walls or _commonest(text, _take(spare, WALLS, keep=True))
        _take(spare, walls)
        start, goal = marks(spare, walls)
        floors = self.floors + _take(spare, " ")
        if not self.floors:
            floors += _commonest(text, _take(spare, FLOORS))
        if self.walls and not floors:
            floors = _take(spare, "12")[:1]

        codes = dict.fromkeys(walls, WALL) | dict.fromkeys(floors + start + goal, FLOOR)
        codes |= {kind: code for code, (kind, _) in enumerate(self.terrain, FLOOR + 1)}
        table: dict[int, int] = defaultdict(lambda: _UNKNOWN)
        for spell in (str.lower, str.upper, str):
            table.update({ord(spell(each)[0]): code for each, code in codes.items()})
        squares = text.translate(table).encode()

        meanings = {"wall": walls, "floor": floors, "start": start, "goal": goal}
        said = [f"{_listed(each)} {name}" for name, each in meanings.items() if each]
        said += [f"{kind!r} costs {toll}" for kind, toll in self.terrain]
        if (at := squares.find(_UNKNOWN)) >= 0:
            place = divmod(at, sheet.width)
            cell = sheet.locate(*place)
            raise cell.error(
                f"unknown symbol {cell!r} in cell {place}, beside {', '.join(said) or 'no other'}: "
                "say what it is with --wall, --floor or --terrain"
            )
        return Plan(
            squares,
            sheet.width,
            starts=_places(sheet, start),
            goals=_places(sheet, goal),
            terrain=self.terrain,
            notes=(", ".join(said), *sheet.notes),
            origin=sheet if sheet.rows else None,
        )


def marks(spare: list[str], walls: str = "") -> tuple[str, str]:
    """Take from `spare` the symbol that marks the start, and the one for the goal."""
    pairs = [start for start in ENDS if start in spare and set(ENDS[start]) & set(spare)]
    start = _take(spare, next(iter(pairs or [each for each in "SAP" if each in spare]), ""))
    if start == "P" and walls == "%" and "." in spare:  # Pac-Man, who is after the food
        return start, _take(spare, ".")
    goals = ENDS[start] if start else "GEFBZ"
    return start, _take(spare, next((goal for goal in goals if goal in spare), ""))


def _take(spare: list[str], wanted: str, keep: bool = False) -> str:
    """Those of `wanted` that are spare, which from then on they are not."""
    taken = "".join(each for each in wanted if each in spare)
    if not keep:
        spare[:] = [each for each in spare if each not in taken]
    return taken


def _commonest(text: str, candidates: str) -> str:
    if len(candidates) < 2:
        return candidates
    return max(candidates, key=lambda each: sum(map(text.count, {each, each.lower()})))


def _places(sheet: Sheet, mark: str) -> tuple[Place, ...]:
    spellings = (re.finditer(f"[{each}]", sheet.symbols) for each in {mark, mark.lower()} if each)
    found = [match.start() for match in islice(chain(*spellings), MAX_GOALS + 1)]
    if len(found) > MAX_GOALS:
        raise InputError(f"{mark!r} marks more cells than the limit of {MAX_GOALS:,}")
    return tuple(divmod(at, sheet.width) for at in sorted(found))


def _listed(symbols: str) -> str:
    return " and ".join("space" if each == " " else repr(each) for each in symbols)


def _symbols(given: Any) -> str:
    if given is None:
        return ""
    return "".join(dict.fromkeys(given)) if isinstance(given, str) else symbol(given)


def _tolls(terrain: Any) -> Iterator[tuple[str, float]]:
    pairs: list[tuple[Any, Any]] = []
    if isinstance(terrain, Mapping):
        pairs = list(terrain.items())
    elif terrain is not None:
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
