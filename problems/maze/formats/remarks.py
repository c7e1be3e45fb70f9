"""What the words above a maze and below it say of its symbols."""

import re

_REACH = 4096
"""How many characters at each end of the text are looked at."""
_LONGEST_LEGEND = 200
_WALL = r"(?:wall|obstacle|blocked)s?\b"
_FLOOR = r"(?:open|free|path|passable|walkable|floor|no wall)s?\b"
_SYMBOL = r"""(?<![^\s,;("'])(\S|zeroe?s|ones)["']?"""
_IS = r" *(?:=|:|-|->|is|are|means|represents|denotes) *(?:an? )?"
_LEGENDS = (
    re.compile(rf"{_SYMBOL}{_IS}{_WALL}", re.I),
    re.compile(rf"""\b{_WALL} *(?:=|:|is|are) *["']?(\S|zeroe?s|ones)(?![^\s,;.)"'])""", re.I),
)
_ONES_ARE_FLOOR = re.compile(rf"""(?<![^\s,;("'])(?:1|ones)["']?{_IS}{_FLOOR}""", re.I)
_WORD = re.compile(r"[a-z]{4}", re.I)
"""Every legend has one, and few rows of a maze do."""
_DIGITS = {"zeros": "0", "zeroes": "0", "ones": "1"}


def stated_walls(text: str) -> str:
    """The symbols that a legend such as `0 = wall` names; or 0, after one such as `1 = open`."""
    words = _ends_of(text)
    found = (_DIGITS.get(s.lower(), s) for legend in _LEGENDS for s in legend.findall(words))
    return "".join(dict.fromkeys(found)) or "0" * bool(_ONES_ARE_FLOOR.search(words))


def is_legend(line: str) -> bool:
    may_be = len(line) < _LONGEST_LEGEND and _WORD.search(line)
    return bool(may_be and stated_walls(line))


def _ends_of(text: str) -> str:
    return f"{text[:_REACH]}\n{text[-_REACH:]}"
