"""Where a maze begins and ends, if it has none of the usual marks; and which cells are walls."""

import pytest

from problems.maze import Maze
from searchkit import InputError, solve

HOOK = "#####\n#...#\n###.#\n#####"
CORRIDORS = "00100\n01110\n01000\n01110\n00010"


def ends(text, **options):
    maze = Maze.parse(text, **options)
    return maze.start, *maze.goals


@pytest.mark.parametrize("marks", ["RC", "P*", "PK", "+-", "ex", "o*", "@$", "29", "S9", "qE"])
def test_two_symbols_that_come_once_are_the_ends(marks):
    text = "#####\n#{}  #\n###{}#\n#####"
    assert ends(text.format(*marks)) == ((1, 1), (2, 3))
    assert ends(text.format(*marks[::-1])) == ((2, 3), (1, 1))


def test_a_lone_symbol_is_no_end_where_a_gap_could_be():
    with pytest.raises(InputError, match="unknown symbol 'K'"):
        Maze.parse("#####\n#S.K#\n###.#")


def test_many_of_a_letter_are_floor():
    assert ends("WWWWW\nSPPPW\nWPWPW\nWWWEW") == ((1, 0), (3, 3))


@pytest.mark.parametrize(
    "text",
    [
        f"{HOOK}\nstart 1, 1\nend 2, 3",
        f"Start: (2, 2), exit: (4, 3)\n{HOOK}",
        f"4 5\n1 1\n2 3\n{HOOK}",
        f"1,1\n3,2\n{HOOK}",
        f"{HOOK}\n1 1\n2 3".replace("#", "1").replace(".", "0"),
    ],
)
def test_numbers_give_the_ends_if_they_fit_in_just_one_way(text):
    assert ends(text) == ((1, 1), (2, 3))


def test_numbers_that_fit_in_two_ways_leave_the_ends_to_the_options():
    text = "....\n....\n....\nstart 1 2\ngoal 2 2"
    with pytest.raises(InputError, match=r"line 4.*x and y.*give --start"):
        Maze.parse(text)
    assert Maze.parse(text, start=(0, 0), goal=(2, 3)).rows == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0\n#####\n#S   \n#####", "line 1.*no row of the maze"),
        ("11111\n00001\n11101\n0 1", "line 4.*no row of the maze"),
        ("3 5\n1 3\n#####\n#S.G#\n#####", "line 2.*the maze marks other cells"),
        ("#.###\n#...#\n###.#\nrobot 1 1\nrobot 1 2", "line 4.*the cell of an end"),
        ("1111\n1S01\n1O01\n1111", "unknown symbol 'O'"),
        ("S,,,\n#,#,#,\nG,,,", "--format cells.*--format trimmed-cells"),
        ("00000\n01110\n00010\n01110\n00000\nstart 1 1\ngoal 3 3", "the cell of an end"),
        ("s 1 1\n1 0 1\n1 1 e", "join the ends.*--wall 0.*--wall 1"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Maze.parse(text)


def test_ones_are_floor_where_they_lead_from_gap_to_gap_in_a_border_of_zeros():
    assert solve(Maze.parse(CORRIDORS)).solution.cost == 7
    assert solve(Maze.parse(CORRIDORS, start=(1, 1), goal=(3, 3))).solution.cost == 4
    assert solve(Maze.parse(CORRIDORS, start=(0, 0), goal=(4, 0))).solution.cost == 4


@pytest.mark.parametrize(
    "text", ["_ ___\n|__ |\n| __|\n| |_|", "    __\n|__   |\n|   __|\n|  |__|"]
)
def test_walls_may_be_drawn_with_underscores(text):
    assert solve(Maze.parse(text)).solution.states == ((0, 0), (0, 1), (1, 1), (1, 0), (2, 0))


def test_words_may_say_which_number_is_the_row():
    maze = "#####\n#...#\n#...#\n#...#\n#####"
    assert ends(f"start row 1 col 1\ngoal row 3 col 2\n{maze}") == ((1, 1), (3, 2))
    assert ends(f"start x=1, y=1\ngoal x=3, y=2\n{maze}") == ((1, 1), (2, 3))


@pytest.mark.parametrize(
    "legend", ["0 represents a wall", "Zeros are walls", "1 = open", "// 1 -> open, 0 -> blocked"]
)
def test_a_legend_may_make_the_ones_floor(legend):
    assert solve(Maze.parse(f"{legend}\nS 0 G\n1 0 1\n1 1 1")).solution.cost == 6


def test_a_separator_at_the_end_of_each_row_adds_no_corridor():
    assert solve(Maze.parse("S,,,\n#,#,#,\nG,,,", format="trimmed-cells")).solution is None
