"""The methods of strings, and their conversion from and to whole numbers."""

from typing import Any

from searchkit.compiler.library.primitives import (
    append,
    append_all,
    call_out,
    decline,
    defines,
    each_way,
    length,
    new_list,
    peek,
    recast,
    refuse,
    replaces,
    seal,
    whole,
    window,
)
from searchkit.compiler.library.sequences import ROOM, Frozen, equal

_NOT_ASCII = "a string method met a character beyond ASCII"


def _is_at(text: Any, part: Any, position: int) -> bool:
    end = position + length(part)
    return position >= 0 and end <= length(text) and equal(window(text, position, end), part)


def _text(value: Any) -> Any:
    if not isinstance(value, str):
        refuse("using {} as a string", value)
    return seal(value, str)


def _ascii(text: Any) -> Any:
    if any(recast(character, int) > 127 for character in text):
        decline(_NOT_ASCII)
    return text


def _shifted(text: Any, first: int, by: int) -> Any:
    draft = new_list(str, length(text))
    for character in _ascii(text):
        code = recast(character, int)
        append(draft, recast(code + by if first <= code < first + 26 else code, str))
    return seal(draft, str)


def _places(text: Any, part: Any, start: Any, stop: Any) -> tuple[int, int]:
    """The first and the last position at which `part` could lie within `text[start:stop]`."""
    size = length(text)
    end = size if stop is None else min(stop, size) if stop >= 0 else max(stop + size, 0)
    return start if start >= 0 else max(start + size, 0), end - length(part)


def _found(position: int) -> int:
    if position < 0:
        raise ValueError
    return position


def _is_stripped(character: Any, characters: Any) -> Any:
    if characters is not None:
        return character in each_way(_text, characters)
    code = recast(character, int)
    if code > 127:
        decline(_NOT_ASCII)
    return 9 <= code <= 13 or 28 <= code <= 32


class String(Frozen):
    def __contains__(self: Any, part: Any) -> bool:
        return bool(self.find(part) >= 0)

    def find(self, wanted: Any, start: Any = 0, stop: Any = None) -> int:
        part = each_way(_text, wanted)
        first, last = _places(self, part, start, stop)
        for position in range(first, last + 1):
            if _is_at(self, part, position):
                return position
        return -1

    def rfind(self, wanted: Any, start: Any = 0, stop: Any = None) -> int:
        part = each_way(_text, wanted)
        first, last = _places(self, part, start, stop)
        for position in range(last, first - 1, -1):
            if _is_at(self, part, position):
                return position
        return -1

    def index(self, wanted: Any, start: Any = 0, stop: Any = None) -> int:
        return _found(self.find(wanted, start, stop))

    def rindex(self, wanted: Any, start: Any = 0, stop: Any = None) -> int:
        return _found(self.rfind(wanted, start, stop))

    def count(self, wanted: Any) -> int:
        part, total, position = each_way(_text, wanted), 0, 0
        while position + length(part) <= length(self):
            found = _is_at(self, part, position)
            total += found
            position += max(length(part), 1) if found else 1
        return total

    def startswith(self, part: Any) -> bool:
        parts = part if isinstance(part, tuple) else (part,)
        return any(_is_at(self, each_way(_text, one), 0) for one in parts)

    def endswith(self, part: Any) -> bool:
        parts = part if isinstance(part, tuple) else (part,)
        return any(_is_at(self, each_way(_text, one), length(self) - len(one)) for one in parts)

    def lstrip(self, characters: Any = None) -> Any:
        start = 0
        while start < length(self) and _is_stripped(peek(self, start), characters):
            start += 1
        return window(self, start, length(self))

    def rstrip(self, characters: Any = None) -> Any:
        stop = length(self)
        while stop and _is_stripped(peek(self, stop - 1), characters):
            stop -= 1
        return window(self, 0, stop)

    def strip(self, characters: Any = None) -> Any:
        return self.lstrip(characters).rstrip(characters)

    def join(self: Any, parts: Any) -> Any:
        draft, first = new_list(str, ROOM), True
        for part in parts:
            if self != "" and not first:
                append_all(draft, self)
            append_all(draft, each_way(_text, part))
            first = False
        return seal(draft, str)

    def replace(self: Any, old: Any, new: Any, most: int = -1) -> Any:
        return new.join(self.split(old, most))

    def split(self: Any, separator: Any = None, most: int = -1) -> Any:
        if separator is None:
            return call_out(str.split, self, None, most)
        return _split(self, separator, most)

    def upper(self) -> Any:
        return _shifted(self, 97, -32)

    def lower(self) -> Any:
        return _shifted(self, 65, 32)

    def swapcase(self: Any) -> Any:
        draft = new_list(str, length(self))
        for character in _ascii(self):
            code = recast(character, int)
            append(draft, recast(code ^ 32 if 97 <= code | 32 <= 122 else code, str))
        return seal(draft, str)

    def isupper(self: Any) -> Any:
        return self == self.upper() and self != self.lower()

    def islower(self: Any) -> Any:
        return self == self.lower() and self != self.upper()

    def isalpha(self: Any) -> Any:
        return self != "" and all(97 <= recast(c, int) | 32 <= 122 for c in _ascii(self))

    def isdigit(self: Any) -> Any:
        return self != "" and all(48 <= recast(c, int) <= 57 for c in _ascii(self))


def _split(text: Any, separator: Any, most: int) -> Any:
    if not separator:
        decline("a string was split or replaced at nothing")
    parts: Any = []
    start = 0
    while len(parts) != most and (end := text.find(separator, start)) >= 0:
        parts.append(window(text, start, end))
        start = end + len(separator)
    parts.append(window(text, start, length(text)))
    return parts


@replaces(ord)
def _ord(character: Any) -> Any:
    text = each_way(_text, character)
    if length(text) != 1:
        raise TypeError
    return recast(peek(text, 0), int)


@replaces(chr)
def _chr(code: int) -> Any:
    if not 0 <= whole(code) < 0x110000:
        decline("chr() was given no character's code")
    return recast(whole(code), str)


@replaces(str)
def _str(value: Any = "") -> Any:
    return each_way(_spelling, value)


def _spelling(value: Any) -> Any:
    if type(value) is str:
        return value
    if type(value) is int:
        return _digits(value)
    if type(value) is list or type(value) is tuple or type(value) is bool or value is None:
        return repr(value)
    return value.__str__() if defines(value, "__str__") else call_out(str, value)


@replaces(repr)
def _repr(value: Any) -> Any:
    """People make a key of a board in this way."""
    draft = new_list(str, 4 * ROOM)
    each_way(_write, value, draft)
    return seal(draft, str)


def _write(value: Any, draft: Any) -> None:
    if type(value) is int:
        append_all(draft, _digits(value))
    elif type(value) is bool or value is None:
        append_all(draft, _text("None" if value is None else "True" if value else "False"))
    elif type(value) is str:
        if not all(32 <= ord(c) < 127 and c != "'" and c != "\\" for c in value):
            decline("repr() met a character that it might escape")
        append_all(draft, _text("'" + value + "'"))
    elif type(value) is list or type(value) is tuple:
        append(draft, "[" if type(value) is list else "(")
        for place, one in enumerate(value):
            if place:
                append_all(draft, _text(", "))
            each_way(_write, one, draft)
        if type(value) is tuple and len(value) == 1:
            append(draft, ",")
        append(draft, "]" if type(value) is list else ")")
    else:
        text = value.__repr__() if defines(value, "__repr__") else call_out(repr, value)
        append_all(draft, _text(text))


def _digits(number: int) -> Any:
    digits, rest = new_list(str, 20), abs(number)
    while rest or not length(digits):
        append(digits, recast(48 + rest % 10, str))
        rest //= 10
    if number < 0:
        append(digits, "-")
    return seal(digits, str)[::-1]


def parsed(text: Any) -> int:
    """`int(text)`, for digits alone or after a minus."""
    digits = text[1:] if text.startswith("-") else text
    if not digits.isdigit():
        decline("int() was given more than digits")
    total = 0
    for digit in digits:
        total = 10 * total + recast(digit, int) - 48
    return total if len(digits) == len(text) else -total
