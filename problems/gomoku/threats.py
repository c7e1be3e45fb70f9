"""What the threats on the board decide: the moves worth searching, and the wins in plain sight."""

from collections.abc import Iterator

from problems.gomoku.patterns import Threat
from problems.gomoku.survey import FIVES, FOURS, WINS, Survey

WIN = 1_000_000
"""A win scores this, less the stones on the board, so that a quicker one is better."""

_OPENING = 5
"""Until so many stones are down, a cell is worth a look for a single open two."""


def bounds(survey: Survey, player: int, stones: int) -> tuple[int, int]:
    """The least and the most that `player`, who is to move, can score."""
    fives_against = survey.number_of(FIVES, 1 - player)
    if survey.number_of(FIVES, player):
        return WIN - stones - 1, WIN - stones - 1
    if fives_against > 1:
        return stones + 2 - WIN, stones + 2 - WIN
    if survey.number_of(WINS, player) and not fives_against:
        return WIN - stones - 3, WIN - stones - 3
    return stones + 4 - WIN, WIN - stones - 3


def worth_searching(survey: Survey, player: int, stones: int, size: int) -> Iterator[int]:
    """A win; else the answers to a threat; else the cells that build or spoil something."""
    other = 1 - player
    if survey.number_of(FIVES, player):
        yield _first(survey, Threat.FIVE, player)
    elif survey.number_of(FIVES, other):
        yield _first(survey, Threat.FIVE, other)
    elif survey.number_of(WINS, player):
        yield _first(survey, Threat.WINNING, player)
    elif survey.number_of(WINS, other):
        danger = _first(survey, Threat.WINNING, other)
        for cell in range(len(survey.threats)):
            if survey.threat(cell, player) >= Threat.FOUR or (
                survey.threat(cell, other) >= Threat.FOUR and _in_line(cell, danger, size)
            ):
                yield cell
    else:
        least = Threat.SLIGHT if stones < _OPENING else Threat.BUILDING
        for cell, both in enumerate(survey.threats):
            if (both & 15) + (both >> 4) >= least:
                yield cell


def fours(survey: Survey, player: int) -> Iterator[int]:
    """The cells where `player` makes a four."""
    if survey.number_of(FOURS, player):
        for cell in range(len(survey.threats)):
            if survey.threat(cell, player) >= Threat.FOUR:
                yield cell


def _first(survey: Survey, threat: int, player: int) -> int:
    cell = 0
    while survey.threat(cell, player) != threat:
        cell += 1
    return cell


def _in_line(one: int, other: int, size: int) -> bool:
    """Whether a five could hold both cells."""
    down, across = abs(one // size - other // size), abs(one % size - other % size)
    return max(down, across) < 5 and (down == 0 or across == 0 or down == across)
