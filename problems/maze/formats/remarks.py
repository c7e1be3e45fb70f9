"""What the words above a maze and below it say of it."""

import re

from problems._reading import Span, is_prose
from searchkit import InputError

_REACH = 4096
"""How many characters at each end of the text are looked at."""
_WALL = r"(?:wall|obstacle|blocked)s?\b"
_LEGENDS = (
    re.compile(rf"""(?<![^\s,;("'])(\S)["']? *(?:=|:|-|is|are|means) *(?:an? )?{_WALL}""", re.I),
    re.compile(rf"""\b{_WALL} *(?:=|:|is|are) *["']?(\S)(?![^\s,;.)"'])""", re.I),
)
_END = re.compile(r"\b(?:start|goal|end|exit|entrance|finish)[^\d\n]{1,20}\d+[ ,]+\d", re.I)


def stated_walls(text: str) -> str:
    """The symbols that a legend such as `0 = wall` names."""
    found = (symbol for legend in _LEGENDS for symbol in legend.findall(_ends_of(text)))
    return "".join(dict.fromkeys(found))


def is_legend(line: str) -> bool:
    return len(line) < _REACH and "wall" in line.lower() and bool(stated_walls(line))


def states_an_end(text: str) -> bool:
    """Whether a line such as `Start: 1, 3` gives a cell, by row and column or by x and y."""
    return bool(_END.search(_ends_of(text)))


def check_ends(found: list[Span]) -> None:
    """Raise at a line such as `start 1, 3`, which has too few words to be taken for a remark."""
    for row in found[:4] + found[-4:]:
        if _END.match(row.text.lstrip()) and not is_prose(row):
            raise unclear_end(row)


def unclear_end(row: Span) -> InputError:
    return row.error(
        f"{row!r} may be the cell of an end, by row and column or by x and y: "
        "take out such lines, and give --start and --goal"
    )


def _ends_of(text: str) -> str:
    return f"{text[:_REACH]}\n{text[-_REACH:]}"
