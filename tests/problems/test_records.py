"""Game records as people save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.connect_four import ConnectFour
from problems.gomoku import Gomoku
from problems.tic_tac_toe import TicTacToe
from searchkit import InputError

OPENING = ((7, 7), (6, 8), (5, 9))
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,125\n10,6,30\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "h8 i9 j10",
        "H8,I9;J10\r\n",
        "h8i9j10",
        "\n\nh8\ti9  \n\nj10",
        "1. h8 i9\n2.j10",
        "Club final, round 2\n15x15\nh8 i9 j10",
        "15\nh8 i9 j10",
        "Moves: h8 i9 j10",
        "moves = ['h8', 'i9', 'j10']",
        '[\n  "h8",\n  "i9",\n  "j10"\n]',
        '{"moves": ["h8", "i9", "j10"]}',
        'String[] moves = new String[] {"h8", "i9", "j10"};',
        "[(7, 7), (6, 8), (5, 9)]",
        "15x15\nint[][] moves = {\n  {7, 7},\n  {6, 8},\n  {5, 9},\n};",
        PSQ,
        PSQ.upper().replace("\n", "\r\n\r\n") + "pbrain-a.exe\npbrain-b.zip\n-1\n0,Freestyle\n",
        "A title\n" + PSQ.replace(",", ";"),
        PSQ.replace(",", "\t") + "-1\t\t\n",
    ],
)
def test_every_form_gives_the_same_game(text, encoding):
    game = Gomoku.load(text.encode(encoding))
    assert (game.size, game.rule, game.played) == (15, "freestyle", OPENING)


@pytest.mark.parametrize("suffix", [".txt", ".psq"])
@pytest.mark.parametrize("rule", ["freestyle", "exactly-five"])
@pytest.mark.parametrize("size", [10, 15, 20])
@pytest.mark.parametrize("moves", [(), OPENING])
def test_a_saved_game_loads_again(size, rule, suffix, moves):
    game = Gomoku.parse(Gomoku(size, rule, moves[:1]).transcript(moves[1:], suffix))
    assert (game.size, game.rule, game.played) == (size, rule, moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8 i9 h8", "move 3, h8, is taken"),
        ("h8 p9", "column 4: move 2, 'p9', is off the 15×15 board"),
        ("h8 i16", "move 2, 'i16', is off"),
        ("h8 i0", "move 2, 'i0', is off"),
        ("h8 i100", "move 2 is 'i100'"),
        ("h8 pass i9\nj10", "move 2 is 'pass'"),
        ("Opening h8 i9\nj10", "move 1 is 'Opening'"),
        ("[[7, 7], [6]]", "move 2 is '6'"),
        ("[[7, 7], [6, 15]]", "move 2, '6, 15', is off"),
        ("hello", "move 1 is 'hello'"),
        ("h8 \x1b[2J", r"move 2 is '\\x1b'"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "move 10 comes after the end"),
        ("15x20\nh8", "must be square"),
        ("21x21\nh8", "size must be a whole number from 5 to 20"),
        (PSQ + "8,8,0", "move 4, h8, is taken"),
        (PSQ + "16,1,0", "line 5, column 1: move 4, '16,1,0', is off"),
        (PSQ.replace("9,7", "9,?"), "move 2 is '9,.,125'"),
        (PSQ + "11,x,5", "move 4 is"),
        (PSQ + "11,", "move 4 is"),
        ("h8 " * 50_000, "at most 100,000 characters"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_an_illegal_record_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Gomoku.parse(text)


def test_options_must_fit_the_record():
    with pytest.raises(InputError, match="says 15x15, but size is 20"):
        Gomoku.parse(PSQ, size=20)
    with pytest.raises(InputError, match="freestyle or exactly-five"):
        Gomoku.parse("h8", rule="renju")


def test_a_tournament_record_ends_with_the_win(data):
    game = Gomoku.load(data / "gomoku" / "gomocuponline_1x0-16.psq")
    assert (game.size, len(game.played)) == (20, 16)
    assert game.score(game.initial()) < 0


PIECES = [
    "Piskvorky 9x9\n",
    "[[1,2]",
    "9x9",
    "size ",
    "h8",
    "x",
    "O",
    "1",
    "44",
    "0",
    "-",
    "İ9",
    "٣",
    "²",
]


@pytest.mark.parametrize("kind", [Gomoku, ConnectFour, TicTacToe])
@settings(max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, *" \n\t,;./[]=:'"]) | st.text(max_size=2), max_size=14))
def test_a_reader_gives_a_game_or_an_input_error(kind, pieces):
    with suppress(InputError):
        game = kind.parse("".join(pieces))
        assert kind.parse(game.transcript([])).initial() == game.initial()


@pytest.mark.parametrize("league", ["Standard", "Standard2", "standard_1"])
def test_a_standard_league_is_exactly_five(league):
    assert Gomoku.parse(f"{PSQ}a.zip\nb.zip\n-1\n1,{league}\n").rule == "exactly-five"


def test_a_league_with_other_rules_is_refused_until_a_rule_is_given():
    with pytest.raises(InputError, match=r"played as renju.*--rule freestyle"):
        Gomoku.parse(text := f"{PSQ}-1\n1,Renju\n")
    assert len(Gomoku.parse(text, rule="freestyle").played) == 3


def test_the_header_of_a_psq_says_that_people_played():
    assert Gomoku(9).transcript([], ".psq").startswith("Piskvorky 9x9, 0:0, 0\n")


def test_a_line_that_ends_in_a_move_is_no_title():
    with pytest.raises(InputError, match="line 1"):
        Gomoku.parse("Opening: h8\ni9 j10")


def board(*rows):
    return "\n".join(["......."] * (6 - len(rows)) + list(rows))


def test_colours_do_not_say_who_began():
    with pytest.raises(InputError, match=r"--first R .* --first Y"):
        ConnectFour.parse(board("RY....."))
    assert ConnectFour.parse(board("RY....."), first="y").played == (1, 0)
    assert ConnectFour.parse(board("Y......", "R......")).played == (0, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (board("X......", ".O....."), "line 5, column 1.*empty cell under it"),
        (board("XXX...O"), "take turns"),
        (board("X......", "O......"), "no game leads"),
        (board("XO?...."), "two kinds of stone"),
        (board("XO...."), "line 6.*6 cells"),
        (board("XO.....")[8:], "6 rows, not 5"),
    ],
)
def test_a_grid_that_is_no_position(text, message):
    with pytest.raises(InputError, match=message):
        ConnectFour.parse(text)
