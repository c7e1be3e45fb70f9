"""Seeded mazes, carved by a random walk that steps back at each dead end."""

from random import Random

from problems._reading import shown, whole_number
from problems.maze.plan import FLOOR, WALL, Plan
from searchkit import InputError

MAX_SIDE = 2001


def blank(height: int, width: int) -> Plan:
    """A floor with no walls, whose ends are in opposite corners."""
    height, width = _sides(height, width)
    return Plan(bytes([FLOOR]) * (height * width), width, 1, ((0, 0),), ((height - 1, width - 1),))


def carve(seed: int, height: int, width: int, loops: float) -> Plan:
    """Rooms lie in the odd rows and columns, so an even side ends in a double wall."""
    height, width = _sides(height, width)
    if not isinstance(loops, int | float) or not 0 <= loops <= 1:
        raise InputError(f"loops must be a number from 0 to 1, not {shown(loops)}")
    random = Random(seed)
    rows, columns = range(1, height - 1, 2), range(1, width - 1, 2)
    rooms = [row * width + column for row in rows for column in columns]
    squares = bytearray([WALL]) * (height * width)

    trail, unvisited = rooms[:1], set(rooms[1:])
    squares[rooms[0]] = FLOOR
    while trail:
        here = trail[-1]
        ways = [way for way in (1, width, -1, -width) if here + 2 * way in unvisited]
        if ways:
            way = random.choice(ways)
            squares[here + way] = squares[here + 2 * way] = FLOOR
            unvisited.remove(here + 2 * way)
            trail.append(here + 2 * way)
        else:
            trail.pop()

    for room in rooms if loops else ():
        for way, last in ((1, room % width == columns[-1]), (width, room // width == rows[-1])):
            if not last and random.random() < loops:
                squares[room + way] = FLOOR
    last_room = rows[-1], columns[-1]
    return Plan(bytes(squares), width, 1, ((1, 1),), (last_room,), notes=(f"seed {seed}",))


def _sides(height: int, width: int) -> tuple[int, int]:
    return whole_number("rows", height, 3, MAX_SIDE), whole_number("columns", width, 3, MAX_SIDE)
