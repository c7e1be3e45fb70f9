"""From a move as the page sends it to the position after it."""

from typing import Any

from searchkit import InputError
from searchkit.app.position import ByHand, Position
from searchkit.errors import brief
from searchkit.mixins import Playable
from searchkit.support.hooks import hook
from searchkit.visual.sketch import sketch_of
from searchkit.visual.snapshots import picture_of
from searchkit.visual.wording import LONGEST_LABEL, label_of
from searchkit.web.query import Move


class Illegal(InputError):
    """The move cannot be made in this position."""


def after(position: Position, move: Move) -> Position:
    """Raises `Illegal`, with words for the person who tried the move."""
    if position.is_over:
        raise Illegal("there is nothing more to play: press Undo or Restart")
    if isinstance(move, list):
        try:
            state, words = _by_hand(position, move)
        except InputError as error:
            raise Illegal(str(error)) from None
        return Position(position.problem, state, position, ByHand(str(words)[:LONGEST_LABEL]))
    if isinstance(move, int):  # A local search may have millions of moves.
        for place, action in enumerate(position.problem.actions(position.state)):
            if place == move:
                return position.after(action)
    else:  # All are listed first, so that an endless `actions` is caught in its own line.
        for action in position.legal():
            if move == label_of(position.problem, action):
                return position.after(action)
    raise Illegal(f"there is no move {brief(move)} here")


def entries_of(position: Position) -> list[str]:
    """What a person can put on a place."""
    entries = hook(position.problem, Playable.entries)
    return list(map(str, entries())) if entries else []


def _by_hand(position: Position, given: list[int | str]) -> tuple[Any, str]:
    problem, state = position.problem, position.state
    places = range(_count_places(position))
    match given:
        case [int(place), str(entry)] if place in places:
            if (enter := hook(problem, Playable.enter)) and entry in ("", *entries_of(position)):
                return enter(state, place, entry)
        case [int(place), int(other)] if place in places and other in places:
            if join := hook(problem, Playable.join):
                return join(state, place, other)
        case [int(place)] if place in places:
            if (why := hook(problem, Playable.why_no_move)) and (words := why(state, place)):
                raise InputError(words)
    raise InputError("there is no such move here")


def _count_places(position: Position) -> int:
    if sketch := sketch_of(position.problem, position.state):
        return len(sketch.points)
    return sum(map(len, picture_of(position.problem, position.state) or ()))
