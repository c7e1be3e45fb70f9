"""Files with several boards: a collection, or a start and its goal."""

import math
import re

from problems._reading import Span, chosen_number, is_prose, numeral, rows, stated_size, tidy
from problems.sliding_puzzle.formats import MAX_TEXT, read_board
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

_LABEL = re.compile(
    r"[#/ ]*(?:start|initial|(goal|final|target))(?: state| board)? *+[:=]?+(?!.*[a-z]{3})", re.I
)
_KEYED = re.compile(
    r"""(?:init|start|(goal|final|target))\w{0,12}["']?\s*+[:=]\s*+(\[[][\d\s,]*\])""", re.I
)
"""A board as a named array, in JSON or in a program."""


def chosen_board(
    text: str, number: int | None, goal: str | None, columns: int | None
) -> tuple[str, str | None, list[str]]:
    """The text of the start, that of the goal if it is known, and notes on the choice."""
    if pairs := _keyed_pairs(tidy(text)) or _pairs_in_lines(text):
        number = chosen_number(number, len(pairs))
        notes = [f"board {number} of {len(pairs)}, which --number chooses"] * (len(pairs) > 1)
        start, end = pairs[number - 1]
        return start, goal or end, [*notes, "the file has a goal"]
    boards, labelled = _boards(text, columns) if len(tidy(text)) <= MAX_TEXT else ([], [])
    if len(boards) < 2 or (labelled and (len(boards) > 2 or labelled not in ([0], [1]))):
        chosen_number(number, 1)
        return text, goal, []
    if labelled:
        return boards[1 - labelled[0]], goal or boards[labelled[0]], ["the file has a goal"]
    if len(boards) == 2 and number is None and goal is None:
        tiles = [tile for tile in read_board(boards[1], columns)[0] if tile]
        if tiles == sorted(tiles):
            return boards[0], boards[1], ["the second board is the goal"]
        second = Choice("goal", _as_one_word(boards[1], columns), "a start and its goal")
        raise Ambiguous("there are two boards", [second, Choice("number", "1", "two puzzles")])
    number = chosen_number(number, len(boards))
    return boards[number - 1], goal, [f"board {number} of {len(boards)}, which --number chooses"]


def _keyed_pairs(text: str) -> list[tuple[str, str]]:
    """Each start with its goal, from arrays such as `"start": [1, 2, 0, 3]`."""
    if not (found := _KEYED.findall(text)):
        return []
    starts = [board for is_goal, board in found if not is_goal]
    goals = [board for is_goal, board in found if is_goal]
    has_more = re.search(r"\[\s*\d|^[ \t]*\d|^--", _KEYED.sub("", text), re.M)
    return [] if has_more or len(starts) != len(goals) else list(zip(starts, goals, strict=True))


def _pairs_in_lines(text: str) -> list[tuple[str, str]]:
    """Each start with its goal, from lines that have both, perhaps after the length of a side."""
    pairs = []
    for line in filter(None, map(str.split, text.splitlines())):
        side, is_sized = math.isqrt(len(line) // 2), len(line) % 2
        start, goal = line[is_sized : is_sized + side * side], line[is_sized + side * side :]
        is_board = side > 2 and {*start} == {*map(str, range(side * side))}
        if not is_board or sorted(start) != sorted(goal) or (is_sized and line[0] != str(side)):
            return []
        pairs.append((" ".join(start), " ".join(goal)))
    return pairs


def _as_one_word(board: str, columns: int | None) -> str:
    tiles, tray, _ = read_board(board, columns)
    gap, starts = "," * (len(tiles) > 9), range(0, len(tiles), tray.columns)
    return "/".join(gap.join(map(str, tiles[at : at + tray.columns])) for at in starts)


def _boards(text: str, columns: int | None) -> tuple[list[str], list[int]]:
    """Square boards, each on a line or in a block; and which of them are labelled as the goal."""
    found: list[list[Span]] = []
    goals = []
    for row in rows(text):
        if re.match(r"--[a-z]", row.text):  # Options belong to a single board.
            return [], []
        if label := _LABEL.match(row.text):
            goals += [len(found)] * bool(label[1])
            row = row.part(label.end())
        if not (row.is_blank or is_prose(row) or row.text.startswith("```")):
            cells = row.stripped().cells()
            found.append(cells[0].find_all(".") if len(cells) == 1 else cells)
    if all(row[1:] and not row[-1].text for row in found):  # A separator ends every line.
        found = [row[:-1] for row in found]
    if len(found) < 2 or (width := len(found[-1])) < 3:
        return [], []
    counted = _sized_boards(found[1:])
    is_counted = "".join(cell.text for cell in found[0]) == str(len(counted))
    if not goals and (sized := counted if is_counted else _sized_boards(found)):
        return sized, []
    if "".join(cell.text for cell in found[0]) == str((len(found) - 1) // width) != str(width):
        del found[0]  # It counts the boards.
    if not goals and (tabled := _tabled_boards(found)):
        found, width = tabled, len(tabled[0])
    height = 1 if width > 8 else width
    size = stated_size(Span(" ".join(cell.text for cell in found[0])))
    top = int(size == (width if height > 1 else math.isqrt(width),) * 2)
    lines = [" ".join(cell.text or "0" for cell in row) for row in found]
    boards = ["\n".join(lines[at : at + height]) for at in range(top, len(lines), height)]
    try:
        trays = {read_board(board, columns)[1] for board in boards}
    except InputError:
        return [], []
    return (boards, [at // height for at in goals]) if len(trays) == 1 else ([], [])


def _tabled_boards(found: list[list[Span]]) -> list[list[Span]]:
    """The columns that hold a board on every line, beside a few such as its number or its cost."""
    width = len(found[-1])
    size = math.isqrt(width) ** 2
    tiles = {*map(str, range(size))}
    has_headings = any(cell.text[:1].isalpha() for cell in found[0]) and len(found) > 2
    table = found[has_headings:]
    if size < 9 or width == size or any(len(row) != width for row in table):
        return []
    runs = ([row[at : at + size] for row in table] for at in range(width - size + 1))
    fitting = [run for run in runs if all({cell.text for cell in row} == tiles for row in run)]
    return fitting[0] if len(fitting) == 1 else []


def _sized_boards(found: list[list[Span]]) -> list[str]:
    """The boards, if each is a square under a line of its own that gives its side."""
    boards, at = [], 0
    while at < len(found):
        side = numeral(found[at][0].text) if len(found[at]) == 1 else None
        block = found[at + 1 : at + 1 + (side or 0)]
        if not side or len(block) < side or any(len(row) != side for row in block):
            return []
        boards.append("\n".join(" ".join(cell.text or "0" for cell in row) for row in block))
        at += 1 + side
    return boards
