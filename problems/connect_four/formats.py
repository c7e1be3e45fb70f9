"""Connect Four as people write it: the columns played so far, or the board as a grid."""

import re
from collections import Counter

from problems._reading import (
    Span,
    chosen_number,
    filled_lines,
    rows,
    shown,
    without_labels,
    without_prose,
)
from problems._records import move_list, record_lines
from problems.connect_four.bitboard import HEIGHT, STRIDE, WIDTH, has_four
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

_EMPTY = {"", "0", ".", "_", "-", "·", "*", "E", "NONE", "NULL"}
_USUAL_ORDERS = ("1", "2"), ("1", "-1"), ("X", "O")
"""Stones whose symbols say who began. Colours do not."""
_RULE = re.compile(r"(?=.*[+=~─━]|-{8})[-+=~|─-╿ ]*| *_{8,} *| *\|+ +\|+ *")
"""A line across the board, or one that has only the two sides of its frame."""
_SCORED = re.compile(r"\s*([1-7]+)[\s,]+-?\d\d?\s*")
_COLUMN_NAMES = "1234567", "0123456", "ABCDEFG"


def chosen_position(text: str, number: int | None) -> tuple[str, list[str]]:
    """One of the games in a file such as Pons's test sets, and a note of which.

    A line such as `4453 -2` has the moves and the score. Lines whose moves would all fit on one
    board are one game.
    """
    lines = [line for line in filled_lines(text) if not line.text.startswith("#")]
    games = [match[1] for line in lines if (match := _SCORED.fullmatch(line.text))]
    is_collection = len(games) == len(lines) > 1 and sum(map(len, games)) > WIDTH * HEIGHT
    games = games if is_collection else [text]
    number = chosen_number(number, len(games))
    note = f"position {number} of {len(games)}, which --number chooses"
    return games[number - 1], [note] * is_collection


def read_moves(text: str, first: str | None) -> list[int]:
    """The columns of a record, from 0; for a grid, those of one game that leads to it."""
    if len(record_lines(text)) and (grid := _grid(text)):
        empty = _empty_symbols(grid[:HEIGHT])
        played = _moves_to(grid[:HEIGHT], first, empty)
        if grid[HEIGHT:]:
            _check_turn(grid[HEIGHT][0], grid[:HEIGHT], played, empty)
        return played
    if first is not None:
        raise InputError("--first applies only to a board that is written as a grid")
    heading, moves = move_list(text, r"[0-9]")
    for line in heading:
        size = re.search(r"(\d+)\s*[x×]\s*(\d+)", line.text, re.I)
        if size and sorted(size.groups()) != [str(HEIGHT), str(WIDTH)]:
            raise line.error(f"the board has {WIDTH} columns of {HEIGHT}")
    if re.fullmatch(r"\s*\d{3,}[ \t]+\d\d?\s*", text):
        raise moves[-1].error("the last number may be a score: leave it out, or join it on")
    return [int(move.text) - 1 for move in moves]


def _grid(text: str) -> list[list[Span]] | None:
    """The cells, if the text is rows of few symbols. A record has no 0, and no letters.

    A symbol alone below the board is one more row, and says whose move it is.
    """
    found = [row for row in without_labels(rows(text)) if not _RULE.fullmatch(row.text)]
    if sum(bool(row.text.strip()) for row in found) < HEIGHT - 2:
        return None
    empty_rows = [row for row in found if row.is_blank and len(row.fields()) >= WIDTH]
    kept = [row for row in without_prose(found, "xorybwe")[0] if not row.is_blank]
    if len(kept) < HEIGHT:
        kept = sorted(kept + empty_rows[len(kept) - HEIGHT :], key=lambda row: row.offset)
    grid = [cells for row in kept if _spelt(cells := _cells(row)) not in _COLUMN_NAMES]
    if grid and re.fullmatch(r"6X?7|7X?6", _spelt(grid[0]).replace("×", "X")):
        del grid[0]
    symbols = {cell.text.upper() for row in grid for cell in row}
    is_wide = sum(len(row) >= WIDTH - 1 for row in grid) >= HEIGHT - 2
    if not is_wide or (len(symbols) > 2 and symbols <= set("1234567")):
        return None
    turn = [grid.pop()] if len(grid) == HEIGHT + 1 and len(grid[-1]) == 1 else []
    for row, line in zip(grid, kept, strict=False):
        if len(row) != WIDTH:
            raise (row or [line])[0].error(f"this row has {len(row)} cells, not {WIDTH}")
    if len(grid) != HEIGHT:
        raise InputError(f"a board has {HEIGHT} rows, not {len(grid)}")
    return grid + turn


def _empty_symbols(grid: list[list[Span]]) -> set[str]:
    """The usual ones; or a symbol that fills the top row above two others, as no stone could."""
    top = {cell.text.upper() for cell in grid[0]}
    symbols = {cell.text.upper() for row in grid for cell in row}
    is_own = len(top) == 1 and len(symbols) > 2 and not top <= _EMPTY
    return top if is_own else _EMPTY


def _check_turn(turn: Span, grid: list[list[Span]], moves: list[int], empty: set[str]) -> None:
    """Raise unless `turn` is the stone of the side to move after `moves`."""
    stones = {cell.text.upper() for row in grid for cell in row} - empty
    sides = stones.union(*(order for order in _USUAL_ORDERS if stones <= set(order)))
    if moves:
        sides.remove(grid[HEIGHT - moves.count(moves[-1])][moves[-1]].text.upper())
    if turn.text.upper() not in sides:
        raise turn.error(
            f"a symbol below the board is the side to move, but it is not the turn of {turn!r}: "
            "take the line out, or say who began with --first"
        )


def _cells(row: Span) -> list[Span]:
    if row.text.count("|") >= WIDTH - 1 and not row.separator:
        cells = [cell.stripped() for cell in row.stripped().find_all(r"(?:^|(?<=[|]))[^|]*")]
        return cells[1:-1] if len(cells) == WIDTH + 2 else cells
    row = row._replace(text=row.text.replace("|", " "))
    if len(filled := row.filled_fields()) == 1 and len(filled[0].text) > 2:
        return filled[0].find_all(r"\S")
    cells = row.cells()
    while len(cells) > WIDTH and not cells[-1].text:
        cells.pop()
    return [cell._replace(text=re.sub(r"(?<=\d)\.0*(?:e\+0+)?$", "", cell.text)) for cell in cells]


def _spelt(cells: list[Span]) -> str:
    return "".join(cell.text for cell in cells).upper()


def _moves_to(grid: list[list[Span]], first: str | None, empty: set[str]) -> list[int]:
    columns = [_stones([row[at] for row in reversed(grid)], empty) for at in range(WIDTH)]
    counts = Counter(stone for column in columns for stone in column)
    if len(counts) > 2:
        symbols = ", ".join(map(shown, counts))
        raise InputError(f"the board has {symbols}: expected two kinds of stone, and 0 or .")
    if not counts:
        return []
    most, fewest = [*sorted(counts.values(), reverse=True), 0][:2]
    if most - fewest > 1:
        raise InputError(f"one side has {most} stones and the other {fewest}: they take turns")
    starters = [symbol for symbol in counts if counts[symbol] == most]
    if first is not None:
        if first.upper() not in starters:
            raise InputError(f"--first must be {' or '.join(map(shown, starters))} on this board")
        starters = [first.upper()]
    starters = next(([a] for a, b in _USUAL_ORDERS if {a, b} == set(starters)), starters)
    games = {symbol: moves for symbol in starters if (moves := _game(columns, symbol))}
    if not games:
        raise InputError(
            "no game leads to this board: the stones were not played in turn, "
            "or play went on after four in a row"
        )
    if len(games) > 1:
        choices = [Choice("first", each, f"{shown(each)} to move") for each in games]
        raise Ambiguous("the board does not show who began, and so whose move it is", choices)
    return games.popitem()[1]


def _stones(column: list[Span], empty: set[str]) -> list[str]:
    """The stones of a column, from the bottom."""
    stones = [cell for cell in column if cell.text.upper() not in empty]
    for stone, place in zip(stones, column, strict=False):
        if not stone.text.isprintable():
            raise stone.error(f"{stone!r} is no stone")
        if stone is not place:
            raise stone.error(f"{stone!r} has an empty cell under it: the bottom row comes last")
    return [stone.text.upper() for stone in stones]


def _game(columns: list[list[str]], starter: str) -> list[int] | None:
    """Moves that build `columns`, with no four before the last; None if there are none."""
    total, failed = sum(map(len, columns)), set()

    def go_on(heights: tuple[int, ...], mine: int, theirs: int) -> list[int] | None:
        if sum(heights) == total:
            return []
        if heights in failed or has_four(theirs):
            return None
        for at, height in enumerate(heights):
            if height < len(columns[at]) and (columns[at][height] == starter) != sum(heights) % 2:
                after = (*heights[:at], height + 1, *heights[at + 1 :])
                if (rest := go_on(after, theirs, mine | 1 << STRIDE * at + height)) is not None:
                    return [at, *rest]
        failed.add(heights)
        return None

    return go_on((0,) * WIDTH, 0, 0)
