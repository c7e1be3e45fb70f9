"""Mazes drawn with thin walls, in which a step goes from one cell to the next.

+--+--+      o---o---o      _ ___
|S    |      | S     |      |__ |
+--+  +      o---o   o      | __|
|G    |      | G     |      | |_|
+--+--+      o---o---o
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from problems._reading import Span, stated_size, without_prose
from problems.maze.formats.symbols import marks
from problems.maze.plan import FLOOR, WALL, Place, Plan, check_size

_TOP = re.compile(r"([+oO.])(?:(?:-+| +)\1)+")
_TOP_WITHOUT_CORNERS = re.compile(r" *(?: -+){2,} *")
_UNDERSCORES = re.compile(r"[ _|]+")
_DOORS_TOP = re.compile(r" *cell *,E,W,N,S *")
_DOORS = re.compile(r'"\(([1-9]\d{0,5}), ?([1-9]\d{0,5})\)"((?:,[01]){4}) *')


def read_thin_walls(found: Sequence[Span]) -> Plan | None:
    """The plan, if the rows are in one of these forms."""
    return _read_underscores(found) or _read_drawing(found) or _read_doors(found)


def _read_drawing(found: Sequence[Span]) -> Plan | None:
    """The plan, if these rows are a drawing."""
    if not any("|" in row.text for row in found[:100]):
        return None
    rows, notes = without_prose(found, "o")
    notes += [f"line {rows.pop(0).line} is the size"] if stated_size(rows[0]) else []
    filled = [row for row in rows if not row.is_blank]
    if filled and (match := _TOP.fullmatch(filled[0].text.strip())):
        post = match[1]
        posts = [at for at, each in enumerate(filled[0].text) if each == post]
        rows = _alternating(filled, post, posts)
    elif filled[1:] and "|" in filled[1].text and _TOP_WITHOUT_CORNERS.fullmatch(filled[0].text):
        post, top = " ", filled[0].text.rstrip()
        posts = [*(gap.start() for gap in re.finditer(" -", top)), len(top)]
        rows = rows[rows.index(filled[0]) :]
    else:
        return None
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise rows[-1].error("the drawing ends here, without its bottom wall")
    check_size(len(rows), 2 * len(posts) - 1)

    squares = bytearray()
    letters: dict[Place, Span] = {}
    for number, row in enumerate(rows):
        for margin in (row.part(0, posts[0]).stripped(), row.part(posts[-1] + 1).stripped()):
            if margin.text:
                raise margin.error(f"{margin!r} is outside the drawing")
        for column, (at, end) in enumerate(pairwise([*posts, posts[-1] + 1])):
            side, inside = row.part(at, at + 1), row.part(at + 1, end)
            if number % 2:
                squares += bytes([_code(side, "|"), FLOOR])
                if inside.text.strip() not in ("", "."):
                    letters[number // 2, column] = inside.stripped()
            elif side.text.lower().strip() == post.lower().strip():
                squares += bytes([WALL, _code(inside, "-")])
            else:
                raise side.error(f"expected a corner, drawn with {post!r}, but found {side!r}")
        squares.pop()

    start, goal = marks({span.text.upper() for span in letters.values()})
    ends: dict[str, tuple[Place, ...]] = {start: (), goal: ()}
    for place, span in letters.items():
        if span.text.upper() not in ends or not span.text:
            raise span.error(f"unknown symbol {span!r}: a cell holds a start, a goal or nothing")
        ends[span.text.upper()] += (place,)
    said = [f"{mark!r} {name}" for name, mark in (("start", start), ("goal", goal)) if mark]
    notes.insert(0, ", ".join(["walls drawn between the cells", *said]))
    return Plan(bytes(squares), 2 * len(posts) - 1, 2, ends[start], ends[goal], notes=tuple(notes))


def _read_underscores(found: Sequence[Span]) -> Plan | None:
    """The plan, if each line has the side walls of its cells as `|`, and those below as `_`."""
    lines = [row for row in found if not row.is_blank]
    is_drawn = all(_UNDERSCORES.fullmatch(row.text) for row in lines)
    if len(lines) < 3 or not is_drawn or "|" in lines[0].text:
        return None
    bars = sorted({bar.start() for row in lines for bar in re.finditer(r"\|", row.text)})
    if (pitch := math.gcd(*(bar - bars[0] for bar in bars))) < 2:
        return None
    posts = range(bars[0], bars[-1] + 1, pitch)
    check_size(2 * len(lines) - 1, width := 2 * len(posts) - 1)
    squares = bytearray()
    for row in lines:
        if (row.text[: posts[0]] + row.text[posts[-1] + 1 :]).strip():
            raise row.error("this line reaches beyond the walls at the sides")
        sides = (WALL if row.text[at : at + 1] == "|" else FLOOR for at in posts)
        below = (_code(row.part(at + 1, at + pitch), "_") for at in posts[:-1])
        if row is not lines[0]:
            squares += bytes([FLOOR]).join(bytes([side]) for side in sides)
        squares += bytes([WALL, *(square for code in below for square in (code, WALL))])
    return Plan(bytes(squares), width, 2, notes=("walls drawn between the cells",))


def _read_doors(found: Sequence[Span]) -> Plan | None:
    """The plan, if a line such as `"(1, 2)",1,0,0,1` says of each cell which sides are open.

    That is how pyamaze saves a maze. Its rows and columns count from 1.
    """
    top, *lines = [row for row in found if not row.is_blank] or [Span("")]
    if not _DOORS_TOP.fullmatch(top.text):
        return None
    doors: dict[Place, list[str]] = {}
    for line in lines:
        if not (match := _DOORS.fullmatch(line.text)):
            raise line.error(f'expected a line such as "(1, 2)",1,0,0,1, not {line!r}')
        doors[int(match[1]) * 2 - 1, int(match[2]) * 2 - 1] = match[3].split(",")[1:]
    height, width = (max((place[at] for place in doors), default=0) + 2 for at in (0, 1))
    if not 0 < len(lines) == len(doors) == height // 2 * (width // 2):
        raise top.error("every cell of the maze must have one line")
    squares = bytearray([WALL]) * (height * width)
    for line, ((row, column), sides) in zip(lines, doors.items(), strict=True):
        squares[row * width + column] = FLOOR
        for side, (down, across) in enumerate([(0, 1), (0, -1), (-1, 0), (1, 0)]):
            if doors.get((row + 2 * down, column + 2 * across), "0000")[side ^ 1] != sides[side]:
                raise line.error("a side of this cell is open from one direction only")
            squares[(row + down) * width + column + across] = FLOOR if sides[side] == "1" else WALL
    return Plan(bytes(squares), width, 2, notes=("the open sides of each cell",))


def _alternating(rows: list[Span], post: str, posts: list[int]) -> list[Span]:
    """Lines of corners and lines of cells in turn; a line of cells may have been all spaces."""
    whole: list[Span] = []
    for row in rows:
        if len(whole) % 2 and row.text[posts[0] :].startswith(post):
            whole.append(row.part(0, 0))
        whole.append(row)
    return whole


def _code(piece: Span, stroke: str) -> int:
    if piece.text.strip() and set(piece.text) != {stroke}:
        raise piece.error(f"expected a wall, drawn with {stroke!r}, but found {piece!r}")
    return WALL if piece.text.strip() else FLOOR
