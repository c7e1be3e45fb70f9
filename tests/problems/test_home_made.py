"""Formats that people make up for their own programs. Each is read, or refused with its cause."""

import pytest

from problems.colouring import Colouring
from problems.connect_four import ConnectFour
from problems.graph import Graph
from problems.maze import Maze
from problems.salesman import Salesman
from problems.sliding_puzzle import SlidingPuzzle
from problems.sudoku import Sudoku
from problems.tic_tac_toe import TicTacToe
from searchkit import InputError, solve

PACIFIC = "Suva -18.1 178.4\nApia -13.8 -171.8\nHilo 19.7 -155.1\nNaha 26.2 127.7"
ALPS = "B 46.95 7.45\nG 47.07 15.44\nI 47.27 11.39\nT 45.07 7.69"
EMPTY_ROWS = "0000000\n" * 5


@pytest.mark.parametrize("text", [PACIFIC, ALPS])
def test_numbers_that_may_be_degrees_are_not_taken_for_a_plane(text):
    with pytest.raises(InputError, match=r"may be degrees.*--format points.*--format globe"):
        Salesman.parse(text)
    headed = Salesman.parse(f"name lat lon\n{text}").describe()
    assert Salesman.parse(text, format="globe").describe() == headed
    assert "straight lines" in Salesman.parse(text, format="points").describe()


def test_degrees_with_the_longitude_first_need_headings():
    text = "\n".join(" ".join(line.split()[at] for at in (0, 2, 1)) for line in PACIFIC.split("\n"))
    with pytest.raises(InputError, match="no headings say lat and lon"):
        Salesman.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "A 1.5 2.5\nB 8.5 3.5\nC 4.5 9.5\nD 0.5 7.5",
        "City1 1.5 2.5\nCity2 8.5 3.5\nCity3 4.5 9.5\nCity4 0.5 7.5",
        "Ash 51 2\nBay 58 3\nCove 54 9\nDale 50 7",
        "Ash 151.5 200.5\nBay 58.5 3.5\nCove 54.5 9.5\nDale 50.5 7.5",
        f"name x y\n{ALPS}",
    ],
)
def test_points_in_a_plane_need_no_option(text):
    assert "straight lines" in Salesman.parse(text).describe()


def test_a_comment_may_follow_a_row_of_tiles():
    board = SlidingPuzzle.parse("# Easy one\n3\n1 2 3 # the top row\n4 0 6\n7 5 8 # last")
    assert board.initial() == SlidingPuzzle.parse("123/406/758").initial()
    with pytest.raises(InputError):
        SlidingPuzzle.parse("1 2 # 4\n3 0 # 5")


def test_a_framed_sudoku_may_have_spaces_for_empty_cells():
    rule = "+-----+-----+\n"
    text = f"{rule}| 1   |   4 |\n|     |     |\n{rule}|   1 | 4   |\n|     |   2 |\n{rule}"
    assert Sudoku.parse(text).initial() == Sudoku.parse("1..4\n....\n.14.\n...2").initial()


@pytest.mark.parametrize(
    "text",
    [
        "X | O |  \n  | X |  \n  |   |",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
        "X|O|-\n-----\n-|X|-\n-----\n-|-|-",
        "-------\n|X|O| |\n| |X| |\n| | | |\n-------",
    ],
)
def test_tic_tac_toe_may_be_drawn_with_bars(text):
    assert TicTacToe.parse(text).board == (1, -1, 0, 0, 1, 0, 0, 0, 0)


def test_a_line_below_tic_tac_toe_is_named():
    with pytest.raises(InputError, match=r"line 4.*3 rows, not 4"):
        TicTacToe.parse("X..\n.O.\n...\n7")


@pytest.mark.parametrize(
    ("text", "first", "moves"),
    [
        (f"{EMPTY_ROWS}0000000\n1", None, ""),
        (f"{EMPTY_ROWS}0001000\n2", None, "4"),
        (f"{EMPTY_ROWS}0001200\n1", None, "45"),
        (f"{EMPTY_ROWS}0001200\n2", "2", "54"),
        (f"Saved game\n____________\n{EMPTY_ROWS}0001200", None, "45"),
        ("_______\n" * 5 + "___XO__", None, "45"),
    ],
)
def test_connect_four_with_a_rule_above_or_the_side_to_move_below(text, first, moves):
    assert ConnectFour.parse(text, first=first).initial() == ConnectFour.parse(moves).initial()


@pytest.mark.parametrize("rest", ["0001200\n2", "0001000\n1", "0001200\n5"])
def test_the_side_to_move_must_fit_the_board(rest):
    with pytest.raises(InputError, match=r"line 7.*not the turn"):
        ConnectFour.parse(EMPTY_ROWS + rest)


def test_a_wall_drawing_needs_no_corners():
    maze = Maze.parse(" - - -\n|S|. G|\n\n|.|.|.|\n     -\n|. . .|\n - - -")
    assert (maze.start, list(maze.goals)) == ((0, 0), [(0, 2)])
    assert solve(maze).solution.cost == 6


@pytest.mark.parametrize("text", ["k#q\n.#.\n...", "50,1,60\n0,1,0\n0,0,0"])
def test_any_symbol_may_mark_an_end_that_is_given(text):
    with pytest.raises(InputError, match=r"unknown symbol.*give --start and --goal"):
        Maze.parse(text)
    assert solve(Maze.parse(text, start=(0, 0), goal=(0, 2))).solution.cost == 6
    assert solve(Maze.parse(f"{text}\n--start 0,0\n--goal 0,2")).solution.cost == 6


def test_one_end_may_be_given_and_the_other_marked():
    assert solve(Maze.parse("k#G\n.#.\n...", start=(0, 0))).solution.cost == 6
    with pytest.raises(InputError, match="unknown symbol"):
        Maze.parse("k#G\n.#.\n.S.", start=(0, 0))


@pytest.mark.parametrize("text", ["k#q\n.#.\n.k.", "k#S\n.#.\n.F."])
def test_given_ends_do_not_explain_other_cells(text):
    with pytest.raises(InputError, match="unknown symbol"):
        Maze.parse(text, start=(0, 0), goal=(0, 2))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("vertex p\nvertex q\nvertex r\nedge p q 2\nedge q r 3\nedge p r 9", 5),
        ("node p\nnode q\nedge p q\nnode r\nedge q r", 2),
        ("NODE,p\nNODE,q\nNODE,r\nEDGE,p,q,1.5\nEDGE,q,r,1", 2.5),
    ],
)
def test_lines_may_say_whether_they_are_nodes_or_edges(text, answer):
    assert solve(Graph.parse(text, start="p", goal="r")).solution.cost == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("node p\nnode q\nedge p r", "not among the nodes"),
        ("node p 0 0\nnode q 1 1\nedge p q", "one name"),
        ("3\n0 5 5\n1 6 5\n2 6 7\n2\n0 1\n1 2", "seem to list the nodes"),
        ("4\n2 3 4 0\n1 0\n1 4 0\n1 3 0", "end in 0"),
    ],
)
def test_a_refused_graph_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Colouring.parse(text)
