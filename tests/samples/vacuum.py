"""Vacuum world on a rectangular floor."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from searchkit import Problem


class Command(Enum):
    SUCK = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()


@dataclass(frozen=True)
class World:
    x: int
    y: int
    dirt: frozenset[tuple[int, int]]

    @property
    def on_dirt(self) -> bool:
        return (self.x, self.y) in self.dirt


@dataclass
class Vacuum(Problem[World, Command]):
    width: int
    height: int
    dirt: list[tuple[int, int]]

    def initial(self) -> World:
        return World(x=0, y=0, dirt=frozenset(self.dirt))

    def actions(self, state: World) -> Iterator[Command]:
        if state.on_dirt:
            yield Command.SUCK
        if state.x > 0:
            yield Command.LEFT
        if state.x < self.width - 1:
            yield Command.RIGHT
        if state.y > 0:
            yield Command.UP
        if state.y < self.height - 1:
            yield Command.DOWN

    def result(self, state: World, action: Command) -> World:
        match action:
            case Command.SUCK:
                return replace(state, dirt=state.dirt - {(state.x, state.y)})
            case Command.LEFT:
                return replace(state, x=state.x - 1)
            case Command.RIGHT:
                return replace(state, x=state.x + 1)
            case Command.UP:
                return replace(state, y=state.y - 1)
            case Command.DOWN:
                return replace(state, y=state.y + 1)

    def is_goal(self, state: World) -> bool:
        return not state.dirt
