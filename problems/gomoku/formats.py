"""Gomoku games as text: a list of moves, or Piskvork's `.psq`.

In a list, `h8` is column h, and row 8 from the bottom. A first line such as `20x20 exactly-five`
gives the size and the rule. A `.psq` has a header, then `x,y,milliseconds` from 1 at the top left.
"""

import re
from itertools import takewhile
from string import ascii_lowercase
from typing import get_args

from problems._reading import Span, rows, shown, whole_number
from problems._records import move_list, record_lines
from problems.gomoku.rules import MAX_SIZE, MIN_SIZE, Move, Rule
from searchkit.text import Ambiguous, Choice

LETTERS = ascii_lowercase[:MAX_SIZE]

_SIZE = re.compile(r"\b(\d{1,9})\s*[x×]\s*(\d{1,9})\b|\bsize\W*(\d{1,9})\b|^\W*(\d\d?)\W*$", re.I)
_GAP = r"""["']?(?:\s*[,;]\s*|\s+)["']?"""
_PSQ_MOVE = re.compile(rf"""[\s"']*(\d{{1,9}}){_GAP}(\d{{1,9}})(?:{_GAP}-?\d+)?[\s,;"']*""")
_PSQ_DAMAGED = re.compile(r"\s*\d+\s*[,;](?![,;]|\s*[a-z]{4})|.*,\s*\d+\s*,\s*\d", re.I)
_BEFORE_RULE = r"(?:^\W*\d\W+|\d[x×]\d+\W+)"
_EXACT = re.compile(rf"exactly.five|{_BEFORE_RULE}standard[\d_]*\W*$", re.I)
_OTHER_RULE = re.compile(rf"{_BEFORE_RULE}(renju|caro)[\d_]*\W*$", re.I)

Record = tuple[int, Rule, tuple[Move, ...]]
"""The size of the board, the rule and the moves."""


def name(move: Move, size: int) -> str:
    row, column = move
    return f"{LETTERS[column]}{size - row}" if 0 <= min(move) <= max(move) < size else str(move)


def write_list(size: int, rule: Rule, moves: tuple[Move, ...]) -> str:
    heading = "" if (size, rule) == (15, "freestyle") else f"{size}x{size} {rule}\n"
    return heading + " ".join(name(move, size) for move in moves) + "\n"


def write_psq(size: int, rule: Rule, moves: tuple[Move, ...]) -> str:
    lines = [f"Piskvorky {size}x{size}, 0:0, 0"]  # Each player's level is 0, which means a person.
    lines += [f"{column + 1},{row + 1},0" for row, column in moves]
    return "\n".join([*lines, "-1", *([] if rule == "freestyle" else [rule])]) + "\n"


def read(text: str, size: int | None, rule: Rule | None) -> Record:
    """The record in `text`. Its moves are on the board, but may yet break the rules."""
    lines = record_lines(text)
    if any(line.text.lstrip(' \t"').lower().startswith("piskvor") for line in lines[:2]):
        return _read_psq(lines, size, rule)
    if re.search(r"[\[({]\s*[\[({]\s*-?\d", text):
        heading = list(takewhile(lambda line: not set(line.text) & set("[({"), lines))
        size, words = _size(heading, size), [row for row in rows(text) if row not in heading]
        places = [_pair(number, word) for number, word in enumerate(words, 1)]
    else:
        heading, words = move_list(text, r"(?a:[a-z][0-9]{1,2}(?![0-9]))")
        size = _size(heading, size)
        places = [(size - int(w.text[1:]), ord(w.text[0].lower()) - ord("a")) for w in words]
    return size, rule or _rule(heading), _on_board(words, places, size)


def stated_in(text: str) -> set[str]:
    """Which of the size and the rule a record names."""
    lines = [line.text for line in record_lines(text)]
    names = {"size"} if any(map(_SIZE.search, lines[:2])) else set()
    has_rule = "freestyle" in text.lower() or any(map(_EXACT.search, lines))
    return names | {"rule"} if has_rule else names


def _pair(number: int, pair: Span) -> Move:
    if not (match := re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", pair.text)):
        raise pair.error(f"move {number} is {pair!r}: expected a row and a column, from 0")
    return int(match[1]), int(match[2])


def _read_psq(lines: list[Span], size: int | None, rule: Rule | None) -> Record:
    header = max(n for n, line in enumerate(lines[:2]) if "piskvor" in line.text.lower())
    size, body = _size([lines[header]], size), lines[header + 1 :]
    matches = takewhile(bool, (_PSQ_MOVE.fullmatch(line.text) for line in body))
    places = [(int(match[2]) - 1, int(match[1]) - 1) for match in matches if match]
    rest = body[len(places) :]
    if any(_PSQ_MOVE.fullmatch(line.text) or _PSQ_DAMAGED.match(line.text) for line in rest):
        raise rest[0].error(f"move {len(places) + 1} is {rest[0]!r}: expected x,y,milliseconds")
    return size, rule or _rule(rest), _on_board(body, places, size)


def _size(heading: list[Span], given: int | None) -> int:
    for line in heading:
        if match := _SIZE.search(line.text):
            sides = {int(side) for side in match.groups() if side}
            if len(sides) > 1:
                raise line.error(f"the board must be square, not {match[0]}")
            if given is not None and sides != {given}:
                raise line.error(f"the record says {match[0]}, but size is {shown(given)}")
            given = sides.pop()
    return whole_number("size", 15 if given is None else given, MIN_SIZE, MAX_SIZE)


def _rule(remarks: list[Span]) -> Rule:
    """The rule that a heading names, or the league in the last line of a Gomocup record."""
    for line in remarks:
        if other := _OTHER_RULE.search(line.text):
            choices = [Choice("rule", rule, f"the same moves as {rule}") for rule in get_args(Rule)]
            cause = line.error(f"the game was played as {other[1].lower()}, which has other rules")
            raise Ambiguous(cause, choices)
    return "exactly-five" if any(_EXACT.search(line.text) for line in remarks) else "freestyle"


def _on_board(words: list[Span], places: list[Move], size: int) -> tuple[Move, ...]:
    for number, (word, place) in enumerate(zip(words, places, strict=False), 1):
        if not 0 <= min(place) <= max(place) < size:
            advice = "a first line such as 20x20 gives another size"
            raise word.error(f"move {number}, {word!r}, is off the {size}×{size} board: {advice}")
    return tuple(places)
