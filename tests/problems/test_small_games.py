"""Tic-tac-toe and Connect Four."""

from itertools import product
from random import Random

import pytest

from problems.connect_four import ConnectFour
from problems.tic_tac_toe import TicTacToe
from searchkit import AlphaBeta, Backtracking, InputError, Minimax, count, solve

SLOW = pytest.mark.slow


def test_tic_tac_toe_is_a_draw(engine):
    result = solve(TicTacToe(), engine=engine)
    assert (result.value, result.optimal, len(result.line)) == (0, True, 9)


def test_tic_tac_toe_has_5478_positions():
    game = TicTacToe()
    seen = layer = {game.initial()}
    while layer:
        playable = (board for board in layer if not game.is_over(board))
        layer = {game.result(board, move) for board in playable for move in game.actions(board)}
        seen |= layer
    assert len(seen) == 5478


@pytest.mark.parametrize("engine", ["native", pytest.param("python", marks=pytest.mark.slow)])
def test_tic_tac_toe_has_255168_games(engine):
    assert count(TicTacToe(), Backtracking(), engine=engine) == 255_168


@pytest.mark.parametrize("strategy", [Minimax(), AlphaBeta()])
def test_a_lost_player_still_blocks(strategy, engine):
    result = solve(TicTacToe.parse("XO./.X./..."), strategy, engine=engine)
    assert (result.move, result.value) == ((2, 2), 1)


@pytest.mark.parametrize(
    "text",
    [
        "xo./.x./...",
        "XO..X....",
        "My game\r\n\r\nX O .\r\n. X .\r\n. . .\r\n",
        "3x3\nX;O;\n;X;\n;;\n",
        "board = [['X', 'O', ''], ['', 'X', None], ['_', '-', '.']]",
    ],
)
def test_tic_tac_toe_reads_boards(text):
    game = TicTacToe.load(text.encode("utf-16"))
    assert game.transcript([]) == "XO.\n.X.\n...\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("XO./.Q./...", "column 6: 'Q' is no mark"),
        ("XO./.X/...", "this row has 2 cells"),
        ("XO./.X.", "3 rows, not 2"),
        ("XX./.../...", "X moves first"),
        ("XXX/OO./O..", "after the game had been won"),
    ],
)
def test_tic_tac_toe_refuses_impossible_boards(text, message):
    with pytest.raises(InputError, match=message):
        TicTacToe.parse(text)


def random_games(number):
    """Every position of some games of Connect Four, each with the columns played."""
    game, dice = ConnectFour(), Random(1)
    for _ in range(number):
        position, columns = game.initial(), []
        while not game.is_over(position):
            moves = list(game.actions(position))
            long = [m for m in moves if not game.result(position, m).lost and dice.random() < 0.9]
            columns = [*columns, dice.choice(long or moves)]
            position = game.result(position, columns[-1])
            yield position, columns


def test_connect_four_finds_the_fours_of_a_plain_scan():
    game = ConnectFour()
    for position, columns in random_games(25):
        owners = {(5 - columns[:n].count(c), c): n % 2 for n, c in enumerate(columns)}
        lines = [
            [(row + n * down, column + n * right) for n in range(4)]
            for (row, column), (down, right) in product(owners, [(0, 1), (1, 0), (1, 1), (1, -1)])
        ]
        won = {cell for line in lines if len(set(map(owners.get, line))) == 1 for cell in line}
        picture = game.picture(position)
        assert {cell for cell in owners if picture[cell[0]][cell[1]].marked} == won
        assert game.is_over(position) == (bool(won) or len(columns) == 42)
        if won:
            assert game.score(position) == (22 - (len(columns) + 1) // 2) * (-1) ** ~len(columns)


def test_connect_four_bounds_hold_the_value_that_minimax_finds():
    game = ConnectFour()
    late = [p for p, _ in random_games(250) if p.stones >= 35 and not game.is_over(p)]
    assert len(late) > 50
    for position in late:
        least, most = game.value_bounds(position)
        plain, clever = (solve(game, s, start=position) for s in (Minimax(), AlphaBeta()))
        assert least <= plain.value <= most
        assert (clever.move, clever.value) == (plain.move, plain.value)
        assert game.score(clever.solution.states[-1]) == clever.value


@pytest.mark.parametrize(
    ("name", "number", "engine"),
    [
        ("L3_R1", 100, "python"),
        ("L2_R1", 15, "python"),
        *(pytest.param(n, 100, "native", marks=SLOW) for n in ("L3_R1", "L2_R1", "L1_R1")),
        pytest.param("L2_R2", 500, "native", marks=SLOW),
    ],
)
def test_connect_four_gives_the_published_scores(data, name, number, engine):
    for line in (data / "connect4" / f"Test_{name}").read_text().splitlines()[:number]:
        moves, score = line.split()
        result = solve(ConnectFour.parse(moves), AlphaBeta(), engine=engine)
        assert (result.value, result.optimal) == (int(score) * (-1) ** len(moves), True)


@pytest.mark.parametrize(
    "text", ["4453", "4 4 5 3\r\n", "Game one\n7x6\n1. 4 4\n2. 5 3", "int[] m = {4,4,5,3};"]
)
def test_connect_four_reads_move_lists(text):
    assert ConnectFour.parse(text).transcript([0]) == "44531\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("448", "move 3, 8, is taken or off the board"),
        ("40", "move 2, 0, is taken or off the board"),
        ("4444444", "move 7, 4, is taken"),
        ("12121213", "move 8 comes after the end"),
        ("4 4 x", "move 3 is 'x'"),
        ("32164625 11", "may be a score"),
        ("8x8\n44", "7 columns of 6"),
    ],
)
def test_connect_four_refuses_illegal_records(text, message):
    with pytest.raises(InputError, match=message):
        ConnectFour.parse(text)
