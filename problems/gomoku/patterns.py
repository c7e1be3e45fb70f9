"""What a stone on an empty cell would make: a shape along each line, and a threat from all four.

. X X * . .   a stone at * makes an open three: one more gives a four with both ends open
O X X * . .   a three: one more gives a four, which the opponent can still block
"""

from collections.abc import Sequence
from functools import cache

# Shapes. One more stone in the best place raises a shape by two steps, up to a four.
DEAD, ONE, OPEN_ONE, TWO, OPEN_TWO, THREE, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(10)


class Threat:
    """What the four shapes of a cell come to, weakest first."""

    NONE = 0
    SLIGHT = 1
    """One open two."""
    BUILDING = 2
    """Two open twos, or a three."""
    THREE = 3
    DOUBLE_THREE = 4
    FOUR = 5
    FOUR_PLUS = 6
    """A four that also builds on another line."""
    FOUR_THREE = 7
    WINNING = 8
    """An open four or two fours: only a five answers it."""
    FIVE = 9


REACH = 5
"""How far along a line a stone matters: four cells for a five, and one more for an overline."""

# A cell of a line is two bits, which say whether black and white can use it. The edge is 0.
FREE = 3


def threat_of(shapes: Sequence[int]) -> int:
    best, second = sorted(shapes, reverse=True)[:2]
    if best == FIVE:
        return Threat.FIVE
    if best == OPEN_FOUR or second == FOUR:
        return Threat.WINNING
    if best == FOUR:
        if second == OPEN_THREE:
            return Threat.FOUR_THREE
        return Threat.FOUR_PLUS if second >= OPEN_TWO else Threat.FOUR
    if best == OPEN_THREE:
        return Threat.DOUBLE_THREE if second == OPEN_THREE else Threat.THREE
    if best == THREE or second == OPEN_TWO:
        return Threat.BUILDING
    return Threat.SLIGHT if best == OPEN_TWO else Threat.NONE


@cache
def shape_table(exact: bool) -> bytes:
    """The shapes of an empty cell, black's in the low four bits and white's in the high.

    The index is the five cells before it, farthest first from the low bits, then the five after.
    """
    table = 0
    for player in (0, 1):
        own = FREE - (player + 1)
        sides = [[code >> 2 * n & 3 for n in range(REACH)] for code in range(4**REACH)]
        befores = [_usable(side[::-1], own) for side in sides]
        afters = [_usable(side, own) for side in sides]
        kinds = sorted(set(befores))
        numbers = bytes(map(kinds.index, befores))
        rows = {
            after: numbers.translate(
                bytes(_shape(before, after, exact) for before in kinds).ljust(256)
            )
            for after in kinds
        }
        table |= int.from_bytes(b"".join(map(rows.__getitem__, afters))) << 4 * player
    return table.to_bytes(4 ** (2 * REACH))


def _usable(outwards: list[int], own: int) -> str:
    """One side of a cell as far as the first obstacle, such as `x.x`."""
    return "".join({own: "x", FREE: "."}.get(cell, "#") for cell in outwards).partition("#")[0]


@cache
def _shape(before: str, after: str, exact: bool) -> int:
    """The shape of a stone, given what lies outwards from it on either side."""
    run = 1 + sum(len(side) - len(side.lstrip("x")) for side in (before, after))
    if run >= 5:
        return FIVE if run == 5 or not exact else DEAD
    following = [_shape(side, after, exact) for side in _with_a_stone(before)]
    following += [_shape(before, side, exact) for side in _with_a_stone(after)]
    if FIVE in following:
        return OPEN_FOUR if following.count(FIVE) > 1 else FOUR
    return max(DEAD, max(following, default=DEAD) - 2)


def _with_a_stone(side: str) -> list[str]:
    return [side[:n] + "x" + side[n + 1 :] for n, cell in enumerate(side[:4]) if cell == "."]
