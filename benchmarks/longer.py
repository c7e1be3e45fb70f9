"""Inputs for the scripts on which each author's own loop searches about ten times as long.

Each function is given the script's module, and makes an instance as its `problem()` does.
"""

import random
import string
from collections.abc import Iterator
from typing import Any

_BURROWS = (
    *("BDDA CCBD BBAC DACA", "ADDC DCBB CBAD BACA", "DDDC ACBA CBAB DACB", "BDDC ACBD BBAD CACA"),
    *("CDDB ACBA DBAB DACC", "ADDB DCBC BBAA DACC", "DDDB BCBD ABAA CACC", "BDDD BCBC CBAA DACA"),
    *("CDDC BCBD ABAA DACB", "DDDC BCBA ABAD CACB"),
)
"""No burrow has ten times the states, so there are ten."""


def inputs(name: str, script: Any) -> Iterator[None]:
    """Give `script` each longer input in turn."""
    for rooms in _BURROWS if name == "amphipods" else [""]:
        problem = script.Burrow(rooms.split()) if rooms else globals()[name](script)
        script.problem = lambda problem=problem: problem
        yield


def blizzards(script: Any) -> Any:
    dice, width = random.Random(7), 300
    winds = ["<>." if x in (0, width - 1) else "<><>^v^v." for x in range(width)]
    return script.Valley(["".join(map(dice.choice, winds)) for _ in range(45)])


def crucible(script: Any) -> Any:
    dice = random.Random(2)
    return script.Crucible("\n".join("".join(dice.choices("123456789", k=170)) for _ in range(170)))


def cube(script: Any) -> Any:
    return script.Cube("R U2 F' R U F R' U' R2 F".split())  # noqa: SIM905


def delivery(script: Any) -> Any:
    dice, stops = random.Random(12), [script.Stop("depot", 25, 25)]
    for number in range(17):
        opens, x, y = dice.uniform(0, 300), dice.uniform(0, 50), dice.uniform(0, 50)
        stops.append(script.Stop(f"c{number}", x, y, opens, opens + 200))
    return script.Round(stops)


def elevator(script: Any) -> Any:
    def both(elements: str) -> list[tuple[str, str]]:
        return [(element, kind) for element in elements.split() for kind in "GM"]

    first, second = both("Sr Pu El Di Co Po Pm Cf"), [*both("Ru Cm"), ("Tm", "G")]
    return script.Facility([first, second, [("Tm", "M")], []])


def flood(script: Any) -> Any:
    dice, side = random.Random(9), range(2001)
    plots = {(x, y) for x in side for y in side if dice.random() > 0.15}
    return script.Garden(plots | {(1000, 1000)}, (1000, 1000))


def hexgame(script: Any) -> Any:
    script.OPENING = "." * 16
    return script.Hex()


def keys(script: Any) -> Any:
    return script.Vault(script.make(k=11))


def longest(script: Any) -> Any:
    dice, places = random.Random(8), [(y, x) for y in range(5) for x in range(7)]
    roads = [
        ((y, x), to, dice.randint(40, 500))
        for y, x in places
        for to in ((y, x + 1), (y + 1, x))
        if to in places
    ]
    return script.Hike(roads, places[0], places[-1])


def othello(script: Any) -> Any:
    """The script fixes the depth, so this starts where there are more moves."""

    class Later(script.Othello):  # type: ignore[misc]
        def initial(self) -> Any:
            dice, board = random.Random(1), super().initial()
            for _ in range(12):
                board = self.result(board, dice.choice(list(self.actions(board))))
            return board

    return Later()


def pacman(script: Any) -> Any:
    places = [(x, y) for x in range(1, 31, 2) for y in range(1, 31, 2)]
    start, *food = random.Random(11).sample(places, 33)
    return script.FoodSearch(script.keys.make(31, 1, 4).splitlines(), start, food)


def reindeer(script: Any) -> Any:
    return script.Reindeer(script.make(1301))


def valves(script: Any) -> Any:
    dice = random.Random(5)
    names = [a + b for a in "ABC" for b in string.ascii_uppercase][:58]
    tunnels = [(names[n], names[dice.randrange(max(0, n - 8), n)]) for n in range(1, 58)]
    tunnels += [(dice.choice(names), dice.choice(names)) for _ in range(14)]
    return script.Valves(
        {name: dice.randint(3, 25) for name in dice.sample(names[1:], 20)}, tunnels
    )
