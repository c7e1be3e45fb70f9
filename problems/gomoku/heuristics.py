"""What the threats on the board decide: the moves worth searching, and the wins in plain sight."""

from collections.abc import Iterator, Mapping

from problems.gomoku.patterns import Threat
from problems.gomoku.rules import WIN, Move, Position, Rules
from problems.gomoku.survey import FIVES, FOURS, WINS, Survey
from searchkit import AlphaBeta, Strategy, TranspositionTable

_OPENING = 5
"""Until so many stones are down, a cell is worth a look for a single open two."""


class Guided(Rules):
    def evaluate(self, position: Position) -> int:
        least, most = self.value_bounds(position)
        if_black_moves, if_white_moves = position.survey.outlooks
        return least if least == most else if_white_moves if position.player else if_black_moves

    def value_bounds(self, position: Position) -> tuple[int, int]:
        least, most = bounds(position.survey, position.player, position.stones)
        return (-most, -least) if position.player else (least, most)

    def candidates(self, position: Position) -> Iterator[Move]:
        found = False
        for cell in worth_searching(position.survey, position.player, position.stones, self.size):
            found = True
            yield divmod(cell, self.size)
        if not position.stones:
            yield self.size // 2, self.size // 2
        elif not found:
            yield from self.actions(position)

    def priority(self, position: Position, move: Move) -> int:
        cell = move[0] * self.size + move[1]
        return self.surveyor.priority(position.survey, cell, position.player)

    def forcing(self, position: Position) -> Iterator[Move]:
        """The cells where the mover makes a four."""
        if position.survey.number_of(FOURS, position.player):
            for cell in range(len(position.cells)):
                if position.survey.threat(cell, position.player) >= Threat.FOUR:
                    yield divmod(cell, self.size)

    def is_threatened(self, position: Position) -> bool:
        return position.survey.number_of(FIVES, 1 - position.player) > 0

    def default_strategy(self) -> Strategy:
        return AlphaBeta(depth=6, selective=True)

    def levels(self) -> Mapping[str, Strategy]:
        quick = {name: level for name, level in super().levels().items() if name != "full"}
        full = AlphaBeta(selective=True, table=TranspositionTable())
        return {**quick, "hard": AlphaBeta(depth=6, selective=True), "full": full}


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


def _first(survey: Survey, threat: int, player: int) -> int:
    cell = 0
    while survey.threat(cell, player) != threat:
        cell += 1
    return cell


def _in_line(one: int, other: int, size: int) -> bool:
    """Whether a five could hold both cells."""
    down, across = abs(one // size - other // size), abs(one % size - other % size)
    return max(down, across) < 5 and (down == 0 or across == 0 or down == across)
