"""The maps and scenarios of the Moving AI benchmarks (Sturtevant, 2012)."""

import re
from dataclasses import replace
from os import PathLike
from os.path import isfile
from pathlib import Path, PureWindowsPath

from problems._reading import Span, filled_lines, tidy, whole_number
from problems.maze.formats.sheet import sheet_of_lines
from problems.maze.plan import FLOOR, WALL, WATER, Plan, check_size
from searchkit import InputError
from searchkit.text import read_text

_GAP = r"[ \t,;]+"
_HEADER = re.compile(
    rf"^type{_GAP}octile\W*?(height|width){_GAP}(\d{{1,9}})\W*?"
    rf"(?!\1)(?:height|width){_GAP}(\d{{1,9}})\W*?map[ \t,;]*\n",
    re.I | re.M,
)
_VERSION = re.compile(rf"^version{_GAP}1(?:\.0)?[ \t,;]*$", re.I | re.M)
_SCENARIO = re.compile(rf"\d+{_GAP}(.+?)" + rf"{_GAP}(\d{{1,9}})" * 6 + rf"{_GAP}(\d[\d.,]*)")
_UNKNOWN = 255
_MEANINGS = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OT", WALL) | {"W": WATER}
_CODES = bytes(_MEANINGS.get(chr(byte).upper(), _UNKNOWN) for byte in range(256))


def read_map(text: str) -> Plan | None:
    """The plan, if `text` is a `.map` file."""
    if _VERSION.search(text[:1024]):
        raise InputError("scenarios need the map beside them: give the path of the .scen file")
    if not (header := _HEADER.search(text[:1024])):
        return None
    height, width = map(int, header.group(2, 3) if header[1][0] in "hH" else header.group(3, 2))
    check_size(height, width)
    body = Span(text, text).part(header.end())
    rows = [row.stripped() for row in body.split("\n") if not row.is_blank]
    sheet = sheet_of_lines([row.text for row in rows], rows)
    if (len(rows), sheet.width) != (height, width):
        raise body.error(f"the size is {height}×{width}, but {len(rows)}×{sheet.width} follow")
    squares = sheet.symbols.encode("ascii", "replace").translate(_CODES)
    if (unknown := squares.find(_UNKNOWN)) >= 0:
        cell = sheet.locate(*divmod(unknown, width))
        raise cell.error(f"unknown symbol {cell!r}: a Moving AI map has {' '.join(_MEANINGS)}")
    note = "Moving AI map, '@' 'O' 'T' wall, '.' 'G' 'S' floor, 'W' water"
    return Plan(squares, width, neighbours=8, notes=(note,), origin=sheet)


def holds_scenarios(data: bytes) -> bool:
    """Whether `data` is a `.scen` file, in whatever encoding."""
    return bool(_VERSION.search(tidy(data[:1024].replace(b"\0", b"").decode("ascii", "ignore"))))


def read_scenario(path: str | PathLike[str], data: bytes, number: int | None) -> Plan:
    """One scenario, on the map of the name that it gives, in the same folder."""
    found = [row.stripped() for row in filled_lines(read_text(data))]
    first = next((n + 1 for n, row in enumerate(found) if _VERSION.match(row.text)), len(found))
    if not (scenarios := found[first:]):
        raise InputError("the file holds no scenarios")
    number = whole_number("--scenario", 1 if number is None else number, 1, len(scenarios))
    if not (match := _SCENARIO.fullmatch((row := scenarios[number - 1]).text.replace('"', ""))):
        raise row.error("expected bucket, map, width, height, start x, y, goal x, y and length")
    width, height, start_x, start_y, goal_x, goal_y = map(int, match.groups()[1:7])
    named, beside = Path(path).parent / PureWindowsPath(match[1]).name, Path(path).with_suffix("")
    plan = read_map(tidy(read_text(beside if isfile(beside) and not isfile(named) else named)))
    if plan is None or (plan.height, plan.width) != (height, width):
        raise row.error(f"{named.name!r} is not a Moving AI map {width} wide and {height} high")
    note = f"scenario {number} of {len(scenarios)}, published length {match[8]}"
    starts, goals = ((start_y, start_x),), ((goal_y, goal_x),)
    return replace(plan, starts=starts, goals=goals, notes=(*plan.notes, note))
