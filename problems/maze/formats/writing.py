"""A maze as text that the readers take for the same maze."""

from collections.abc import Sequence
from decimal import Decimal

from problems._options import with_options
from problems.maze.plan import FLOOR, WALL, WATER, Place, Plan, pair

_SYMBOLS = "#█▓▒░■", ".·□▫◦∙"
"""For walls and for floor: the first that no terrain has."""


def write(plan: Plan, start: Place, goals: Sequence[Place], neighbours: int) -> str:
    """The ends are marked in the grid, unless a mark would hide something."""
    options: dict[str, object] = {"neighbours": neighbours if neighbours != 4 else None}
    marks = {**dict.fromkeys(goals, "G"), start: "S"}
    if plan.stride > 1:
        marks = {} if start in goals else marks
        text = _drawing(plan, marks)
    elif WATER in plan.squares:
        marks, options["neighbours"] = {}, neighbours
        rows = _grid(plan, {FLOOR: ".", WALL: "@", WATER: "W"}, {})
        text = f"type octile\nheight {plan.height}\nwidth {plan.width}\nmap\n{rows}"
    else:
        kinds = {code: kind for code, (kind, _) in enumerate(plan.terrain, FLOOR + 1)}
        taken = "".join(kinds.values()).upper()
        wall, floor = (next(each for each in some if each not in taken) for some in _SYMBOLS)
        is_on_terrain = any(plan.squares[r * plan.width + c] != FLOOR for r, c in marks)
        marks = {} if start in goals or is_on_terrain or set(taken) & set("SG") else marks
        text = _grid(plan, {FLOOR: floor, WALL: wall} | kinds, marks)
        if kinds:
            terrain = ",".join(f"{kind}={_decimal(toll)}" for kind, toll in plan.terrain)
            options |= {"wall": wall, "floor": floor, "terrain": terrain, "format": "exact"}
    if not marks:
        options |= {"start": pair(start), "goal": " ".join(map(pair, goals))}
    return with_options(text, **options)


def _grid(plan: Plan, symbols: dict[int, str], marks: dict[Place, str]) -> str:
    cells = list(plan.squares.decode().translate(symbols))
    for (row, column), mark in marks.items():
        cells[row * plan.width + column] = mark
    return "\n".join(
        "".join(cells[at : at + plan.width]) for at in range(0, len(cells), plan.width)
    )


def _drawing(plan: Plan, marks: dict[Place, str]) -> str:
    def draw(row: int, column: int) -> str:
        is_wall = plan.squares[row * plan.width + column] == WALL
        if row % 2 == 0:
            return "+" if column % 2 == 0 else "--" if is_wall else "  "
        if column % 2 == 0:
            return "|" if is_wall else " "
        return marks.get(plan.place(row, column), "").ljust(2)

    columns = range(plan.width)
    return "\n".join("".join(draw(row, each) for each in columns) for row in range(plan.height))


def _decimal(toll: float) -> str:
    """Without an exponent, which `terrain` does not take."""
    return format(Decimal(repr(toll)), "f")
