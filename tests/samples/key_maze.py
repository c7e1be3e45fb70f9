"""Walk from @ to $. A small letter is the key to the door with its capital."""

from typing import NamedTuple

from searchkit import Problem

DUNGEON = """
###############
#@....#...#..c#
#.###.A.#.B.#.#
#.#a#.#.#.#.#.#
#.#.#.#b#.#...#
#...#.###.#####
#####.#...C..$#
#.....#.#######
###############
"""

COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


class Hero(NamedTuple):
    pos: tuple[int, int]
    keys: str = ""


class KeyMaze(Problem):
    def __init__(self, text):
        self.tiles = {
            (r, c): ch
            for r, line in enumerate(text.split())
            for c, ch in enumerate(line)
            if ch != "#"
        }

    def _ahead(self, hero, direction):
        dr, dc = COMPASS[direction]
        return hero.pos[0] + dr, hero.pos[1] + dc

    def initial(self):
        return Hero(next(pos for pos, ch in self.tiles.items() if ch == "@"))

    def actions(self, hero):
        for direction in COMPASS:
            tile = self.tiles.get(self._ahead(hero, direction))
            if tile is None or (tile.isupper() and tile.lower() not in hero.keys):
                continue
            yield direction

    def result(self, hero, direction):
        pos = self._ahead(hero, direction)
        if (tile := self.tiles[pos]).islower() and tile not in hero.keys:
            return Hero(pos, "".join(sorted(hero.keys + tile)))
        return hero._replace(pos=pos)

    def is_goal(self, hero):
        return self.tiles[hero.pos] == "$"
