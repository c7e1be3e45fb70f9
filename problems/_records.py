"""What the games' readers share: a list of moves as people save it, and its replay.

>>> [move.text for move in move_list("1. h8 i9 2. j10k11", r"[a-z]\\d+")[1]]
['h8', 'i9', 'j10', 'k11']
"""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from problems._reading import Span, filled_lines, is_prose, shown
from searchkit import Game, InputError

S = TypeVar("S")

_MOST_CHARACTERS = 100_000
_WORD = r"""[^\s,;\[\](){}"'\x1a]+"""
_NAME = re.compile(r"[^=]*[a-z\]]\s*=\s*(?:new \w+)?|\W*moves\W?\s*:", re.I)
_NUMBERING = re.compile(r"\d{1,3}\.+(?!\d$)")
_SIZE = re.compile(r"\W*(?:size\W*)?\d\d?(?:\s*[x×]\s*\d+)?(?:[\s,]+[a-z]\D*)?\W*", re.I)


def record_lines(text: str) -> list[Span]:
    """The lines that are not blank."""
    if isinstance(text, str) and len(text) > _MOST_CHARACTERS:
        raise InputError(f"a game record may have at most {_MOST_CHARACTERS:,} characters")
    return filled_lines(text)


def move_list(text: str, move: str) -> tuple[list[Span], list[Span]]:
    """The title and size lines, and then the moves, each of which matches the pattern `move`."""
    found, heading, moves = record_lines(text), list[Span](), list[Span]()
    for line in found:
        named = _NAME.match(line.text)
        words = line.part(named.end() if named else 0).find_all(_WORD)
        known = [bool(re.fullmatch(f"(?:{move})+", word.text, re.I)) for word in words]
        titled = is_prose(line) and not named and not any(known[:1]) and sum(known) < 2
        if titled and any(known[-1:]) and (":" in line.text or not words[-1].text.isdecimal()):
            titled = False  # Such as `Black h8`, or `Opening: 4453`.
        sized = _SIZE.fullmatch(line.text) and not any(known[:1])
        if not moves and (sized or (titled and line is not found[-1])):
            heading.append(line)
            continue
        for word in words:
            numbering = _NUMBERING.match(word.text)
            run = word.part(numbering.end()) if numbering else word
            if not re.fullmatch(f"(?:{move})*", run.text, re.I):
                raise run.error(f"move {len(moves) + 1} is {run!r}, which names no move")
            moves += run.find_all(f"(?i){move}")
    return heading, moves


def replay(game: Game[S, Any], state: S, moves: Iterable[Any]) -> S:
    """The state after `moves`. One that breaks the rules is refused by its number."""
    for number, move in enumerate(moves, 1):
        if game.is_over(state):
            raise InputError(f"move {number} comes after the end of the game")
        if move not in (legal := list(game.actions(state))):
            raise InputError(f"move {number}, {_name(game, move)}, is taken or off the board")
        state = game.result(state, legal[legal.index(move)])
    return state


def _name(game: Game, move: object) -> str:
    try:
        return game.label(move)
    except (TypeError, ValueError, IndexError):
        return shown(move)
