"""Formats that people make up for their own programs. Each is read, or refused with its cause."""

import json
import re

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


@pytest.mark.parametrize(
    "text", [PACIFIC, ALPS, re.sub("[A-Za-z]+", "", PACIFIC), PACIFIC.rpartition("\n")[0]]
)
def test_numbers_that_may_be_degrees_are_not_taken_for_a_plane(text):
    with pytest.raises(InputError, match=r"may be degrees.*--format points.*--format globe"):
        Salesman.parse(text)
    headed = Salesman.parse("name " * text[0].isalpha() + f"lat lon\n{text}")
    assert Salesman.parse(text, format="globe").distances == headed.distances
    assert "straight lines" in Salesman.parse(text, format="points").describe()


def test_degrees_with_the_longitude_first_are_read_so_if_the_other_order_is_off_the_globe():
    text = "\n".join(" ".join(line.split()[at] for at in (0, 2, 1)) for line in PACIFIC.split("\n"))
    with pytest.raises(InputError, match="no headings say lat and lon"):
        Salesman.parse(text)
    usual = Salesman.parse(PACIFIC, format="globe")
    assert Salesman.parse(text, format="globe").distances == usual.distances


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


@pytest.mark.parametrize("text", ["k#k\n.#.\n...", "50,1,60\n0,1,0\n0,0,0"])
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
        ("Node p\nNode q\nNode r\np q 2\nq r 4", 6),
        ("4 2\np\nq\nr\ns\np q 2\nq r 4", 6),
        ("3\np\nq\nr\n2\np q 2\nq r 4", 6),
        ("NODE,p\nNODE,q\nNODE,r\nEDGE,p,q,1.5\nEDGE,q,r,1", 2.5),
    ],
)
def test_the_nodes_may_be_listed_as_well_as_the_edges(text, answer):
    assert solve(Graph.parse(text, start="p", goal="r")).solution.cost == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("node p\nnode q\nedge p r", "not among the nodes"),
        ("node p 0 0\nnode q 1 1\nedge p q", "one name"),
        ("3\n0 5 5\n1 6 5\n2 6 7\n2\n0 1\n1 2", "seem to list the nodes"),
        ("3 2\np,5,-5\nq,6,5\nr,6,7\np,q\nq,r", "seem to list the nodes"),
        ("3\n5 5\n5 6\n6 7\n2\n0 1\n1 2", "seem to list the nodes"),
        ("p,q\n''\nq,r", "name is missing"),
        ("2 2\np\nq\np q\np r", "not among the nodes"),
        ("9,9\n9,9\n2,15\n9,9\n9,9", "join a node to itself"),
        ("VERTICES = 3\nEDGES = 3\n1 2\n2 3", "counts 3 edges"),
    ],
)
def test_a_refused_graph_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Colouring.parse(text)


@pytest.mark.parametrize(
    ("text", "start", "neighbours"),
    [
        ("4\n2 3 4 0\n1 0\n1 4 0\n1 3 0", "3", ["1", "4"]),
        ("3\n1 2 -1\n-1\n-1", "0", ["1", "2"]),
        ("3 3\n1 2\n1 3\n2 3", "3", ["1", "2"]),
        ("Nodes: 4\nEdges: 2\n1 2\n2 3", "4", []),
        ('Country,Borders\nAsh,"Bay, Cove"\nBay,Ash\nCove,Ash', "Ash", ["Bay", "Cove"]),
        ('Ash,"Bay, UK"\nBay,Ash', "Ash", ["Bay", "Bay, UK"]),
    ],
)
def test_the_neighbours_in_a_home_made_graph(text, start, neighbours):
    assert sorted(Graph.parse(text, start=start, goal=start).edges[start]) == neighbours


def test_a_few_edges_that_lack_their_way_back_may_be_one_way():
    text = "".join(f"{n} {n + 1} 5\n{n + 1} {n} 5\n" for n in range(1, 8)) + "8 1 2"
    with pytest.raises(InputError, match=r"line 15.*--directed.*--format edges"):
        Graph.parse(text, start="1", goal="8")
    assert solve(Graph.parse(text, start="1", goal="8", directed=True)).solution.cost == 35
    assert solve(Graph.parse(text, start="1", goal="8", format="edges")).solution.cost == 2


def test_a_first_line_of_0_and_1_may_be_the_headings_that_pandas_writes():
    text = "0,1\n0,2\n2,3\n3,1"
    with pytest.raises(InputError, match=r"--format headed-edges.*--format edges"):
        Graph.parse(text, start="0", goal="1")
    assert solve(Graph.parse(text, start="0", goal="1", format="headed-edges")).solution.cost == 3
    for certain in (text.replace(",", " "), f"{text}\n1,0", "[(0,1), (0,2), (2,1)]"):
        assert solve(Graph.parse(certain, start="0", goal="1")).solution.cost == 1
    with pytest.raises(InputError, match=r"--format points.*--format headed-points"):
        Salesman.parse(text)
    assert [Salesman.parse(text, format=f).size for f in ("points", "headed-points")] == [4, 3]


@pytest.mark.parametrize(
    "text",
    [
        ",2,9,4\n2,0,3,5\n9,3,0,7\n4,5,7,0",
        ",1,2,3\n1,,3,5\n2,3,,7\n3,5,7,",
        "\n".join(" ".join(str(abs(a - b)) for b in range(6)) for a in range(6)),
    ],
)
def test_the_first_row_of_a_table_may_be_names_or_distances(text):
    size = text.count("\n") + 1
    for read in (Salesman.parse, Colouring.parse):
        with pytest.raises(InputError, match=r"--format matrix.*--format named-matrix"):
            read(text)
    assert Salesman.parse(text, format="matrix").size == size
    assert Salesman.parse(text, format="named-matrix").size == size - 1


@pytest.mark.parametrize(
    "text",
    [
        "Ash,0\nBay,2,0\nCove,9,3,0\nDale,4,5,7,0",
        "Distances\nAsh,0\nBay,2,0\nCove,9,3,0\nDale,4,5,7,0",
        "Ash\nBay 2\nCove 9 3\nDale 4 5 7",
        "Ash,0,2,9,4\nBay,2,0,3,5\nCove,9,3,0,7\nDale,4,5,7,0",
        "4\n0 2 9 4\n0 3 5\n0 7\n0",
    ],
)
def test_a_triangle_of_distances_may_have_names_down_its_side(text):
    assert list(Salesman.parse(text).distances) == [0, 2, 9, 4, 2, 0, 3, 5, 9, 3, 0, 7, 4, 5, 7, 0]


def test_a_mistyped_corner_does_not_make_names_of_the_first_distances():
    with pytest.raises(InputError):
        Salesman.parse("about 0,2,9,4\n2,0,3,5\n9,3,0,7\n4,5,7,0")


def test_cities_may_be_records():
    records = '[{"name": "Ash", "y": 0, "x": 1}, {"x": "4", "y": "4", "name": "Bay"}]'
    salesman = Salesman.parse(f'{{"cities": {records}}}')
    assert (salesman.names, salesman.points) == (["Ash", "Bay"], [(1, 0), (4, 4)])
    with pytest.raises(InputError, match="no other data"):
        Salesman.parse(f'{{"cities": {records}, "distances": [[0, 9], [9, 0]]}}')


@pytest.mark.parametrize(
    "text",
    [
        "+++++\n+S+G+\n+   +\n+++++",
        "00000\n0S0G0\n0   0\n00000",
        "#####\n#S#G#\n#+++#\n#####",
        "xxxxx\nxsxgx\nx***x\nxxxxx",
        "4\n5\n#####\n#S#G#\n#   #\n#####",
        "#####\n#S###\n#    \n#####",
        "11111\n12131\n10001\n11111",
    ],
)
def test_what_a_maze_leaves_unsaid_may_follow_from_its_shape(text):
    assert solve(Maze.parse(text)).solution.cost == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S....\n.~~~.\n....G", "unknown symbol '~'"),
        ("00000\n02030\n01210\n00000", "unknown symbol '2'"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0', "line 2.*one direction only"),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(2, 2)",0,0,0,0', "every cell"),
        ("S***x\nx***x\nx***G", "unknown symbol"),
        ("3 4\n1 1\n2 3\n....\n..#.\n....", "line 2.*the cell of an end"),
    ],
)
def test_a_refused_maze_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Maze.parse(text)


@pytest.mark.parametrize(
    ("text", "options", "goal"),
    [
        ("1 2 3 4 0 6 7 5 8\n0 1 2 3 4 5 6 7 8", {}, "012345678"),
        ("3\n1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0", {}, "123456780"),
        ("Goal state:\n123\n804\n765\nStart state:\n123\n406\n758", {}, "123804765"),
        ("start 123406758\ngoal 123804765", {}, "123804765"),
        ("```\n1,2,3,4,0,6,7,5,8,\n0,1,2,3,4,5,6,7,8,\n```", {}, "012345678"),
        ("Final round\n123406758\n123456780", {}, "123456780"),
        ("123406758\n123804765", {"goal": "123804765"}, "123804765"),
        ("123804765\n123406758\n867254301", {"number": 2}, "123456780"),
        ("1 8 6 7 2 5 4 3 0 1\n2 1 2 3 4 0 6 7 5 8", {"number": 2}, "123456780"),
    ],
)
def test_a_file_may_have_several_tile_boards(text, options, goal):
    puzzle = SlidingPuzzle.parse(text, **options)
    assert puzzle.initial().tiles == (1, 2, 3, 4, 0, 6, 7, 5, 8)
    assert puzzle.goal == tuple(map(int, goal))


def test_a_second_tile_board_may_be_a_goal_or_a_puzzle():
    with pytest.raises(InputError, match=r"--goal 123/804/765 for.*--number 1"):
        SlidingPuzzle.parse("123406758\n123804765")
    with pytest.raises(InputError, match="--number"):
        SlidingPuzzle.parse("123406758", number=2)


def test_other_ways_to_list_the_cells_of_a_sudoku():
    sudoku = Sudoku.example()
    digits = "".join(map(str, sudoku.givens))
    listed = [(*divmod(at, 9), given) for at, given in enumerate(sudoku.givens) if given]
    for text in (
        "\n".join(digits),
        digits.replace("0", " "),
        "\n".join(f"{row},{column},{given}" for row, column, given in listed),
        "".join(f"{row + 1} {column + 1} {given}\n" for row, column, given in listed) + "-1",
        "".join(map(str, solve(sudoku).solution.states[-1][:81])) + "\n" + digits.replace("0", "#"),
        "3\n" + "\n".join(re.findall(".{9}", digits)),
    ):
        assert Sudoku.parse(text).givens == sudoku.givens


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "123456789abcdef0", "ABCDEFGHIJKLMNOP"])
def test_a_large_sudoku_may_be_in_letters(symbols):
    text = "\n".join(["." * 16] * 15 + [symbols])
    assert list(Sudoku.parse(text).givens) == [0] * 240 + list(range(1, 17))


def test_a_maze_may_list_the_open_sides_of_each_cell():
    cells = '"(1, 1)",0,0,0,1\n"(2, 1)",1,0,1,0\n"(1, 2)",0,0,0,1\n"(2, 2)",0,1,1,0'
    maze = Maze.parse(f"  cell  ,E,W,N,S\n{cells}", start=(0, 0), goal=(0, 1))
    assert solve(maze).solution.cost == 3


@pytest.mark.parametrize(
    "text",
    [
        "Ash: Bay, Cove.\nBay: Ash.\nCove: Ash.\nDale: .",
        "4 towns\nAsh: Bay, Cove.\nBay: Ash.\nCove: Ash.\nDale:",
        "Ash: Bay Cove\nBay: Ash.\nCove: Ash\nDale:",
        "4\nAsh Bay Cove Dale\n0 1 1 0\n1 0 0 0\n1 0 0 0\n0 0 0 0",
    ],
)
def test_a_count_and_a_full_stop_are_no_part_of_the_graph(text):
    plain = Colouring.parse("Ash: Bay Cove\nBay: Ash\nCove: Ash\nDale:")
    read = Colouring.parse(text)
    assert (read.nodes, read.neighbours) == (plain.nodes, plain.neighbours)


@pytest.mark.parametrize(
    "text", ["Inn,Oak St.\nInn,Elm St.", "Inn,Oak St.\nOak St.,Elm St.\nSt Ives,Inn"]
)
def test_a_name_keeps_a_full_stop_of_its_own(text):
    assert {"Oak St.", "Elm St."} <= set(Colouring.parse(text).nodes)


def test_a_first_line_that_may_be_a_node_and_its_neighbour_is_no_count():
    with pytest.raises(InputError, match="line 1"):
        Colouring.parse("3 b\na: b c\nb: a\nc: a")


def test_a_refusal_says_when_only_the_first_line_is_in_the_way():
    with pytest.raises(InputError, match="if line 1 is a title or headings, take it out"):
        Graph.parse("n,out,kind\nS,p:2,q:5\np,q:1,G:9\nq,G:2\nG")


@pytest.mark.parametrize("count", ["", "4\n"])
@pytest.mark.parametrize("names", ["Ash\nBay\nOld Cove\nDale", "Ash,Bay,Old Cove,Dale"])
def test_the_names_of_a_table_of_distances_may_be_listed_above_it(count, names):
    table = "0 2 9 4\n2 0 6 3\n9 6 0 8\n4 3 8 0"
    salesman = Salesman.parse(f"{count}{names}\n{table}")
    assert list(salesman.names) == ["Ash", "Bay", "Old Cove", "Dale"]
    assert salesman.distances == Salesman.parse(table).distances


def test_a_sudoku_of_a_cell_a_line_may_have_a_space_for_an_empty_one():
    line = ".2.4" + "." * 70 + "5...9.."
    assert Sudoku.parse("\n".join(line.replace(".", " "))).givens == Sudoku.parse(line).givens
    with pytest.raises(InputError):
        Sudoku.parse("\n".join(line[1:].replace(".", " ")))


def test_connect_four_may_have_a_padded_frame():
    rows = [". . . . . . ."] * 4 + [". . . X . . .", ". . O X . . ."]
    padded = "".join(f"| {row} |\n|{' ' * 15}|\n" for row in rows)
    text = f"|{'~' * 15}|\n{padded}|{'~' * 15}|"
    assert ConnectFour.parse(text).start == ConnectFour.parse("434").start


@pytest.mark.parametrize(
    "text",
    [
        "4\nAsh Bay Cove\nBay Ash\nCove Ash Dale\nDale Cove",
        "4,,\nAsh,Bay,Cove\nBay,Ash,\nCove,Ash,Dale\nDale,Cove,",
        "4\n0 1 2\n1 0\n2 0 3\n3 2",
        "4\n1 2 3 4\n2 1\n3 1\n4 1",
        "4\nA: B(2), C(5)\nB: A(2)\nC: A(5), D(1)\nD: C(1)",
        "4\nA,B:2,C:5\nB,A:2\nC,A:5,D:1\nD,C:1",
        "4\nA: B C\nC: D",
        "4\n1\n2\n3\n4\n1 2\n1 3\n3 4",
        "4\nAsh\nBay\nCove\nDale\nAsh Bay\nAsh Cove\nCove Dale",
    ],
)
def test_the_number_of_nodes_above_their_lines_is_no_node(text):
    assert Colouring.parse(text).describe().startswith("graph of 4 nodes and 3 edges")


@pytest.mark.parametrize(
    "lists", ["Ash Bay Cove\nBay Ash\nCove Ash", "A: B C\nB: A\nC: A", "A: B(2), C(5)\nB: C(1)"]
)
def test_a_wrong_count_above_lists_of_neighbours_is_refused(lists):
    with pytest.raises(InputError, match="line 1, column 1: this may count 5 nodes, but 3 follow"):
        Colouring.parse(f"5\n{lists}")


def test_a_first_node_with_no_neighbours_is_no_count():
    assert "5" in Colouring.parse("5\n1 2 3\n2 1\n3 1 4\n4 3").nodes


def test_a_matrix_whose_column_and_row_differ_in_name_is_refused_there():
    with pytest.raises(InputError, match=r"line 1, column 8: .* named 'E', but its row 'D'"):
        Colouring.parse(",A,B,C,E\nA,0,1,1,0\nB,1,0,0,0\nC,1,0,0,1\nD,0,0,1,0")


def test_the_highest_number_is_the_blank_of_a_board_that_has_no_other():
    assert SlidingPuzzle.parse("1 2 3\n4 9 5\n7 8 6").tiles == (1, 2, 3, 4, 0, 5, 7, 8, 6)
    with pytest.raises(InputError, match="unknown tile '9'"):
        SlidingPuzzle.parse("1 2 3\n4 9 5\n7 0 6")


def test_each_board_of_a_collection_may_be_under_its_own_size():
    text = "2\n1 2\n0 3\n\n3\n1 2 3\n4 0 5\n7 8 6\n\n3\n1 2 3\n4 5 6\n7 0 8"
    assert SlidingPuzzle.parse(text).tiles == (1, 2, 0, 3)
    assert SlidingPuzzle.parse(text, number=2).tiles == (1, 2, 3, 4, 0, 5, 7, 8, 6)


def test_the_symbol_that_fills_the_top_row_of_connect_four_is_the_empty_cell():
    board = "2222222\n" * 4 + "2220222\n2210222"
    assert ConnectFour.parse(board).start == ConnectFour.parse("434").start
    with pytest.raises(InputError, match="--first"):
        ConnectFour.parse("2222222\n" * 5 + "2210222")


def test_a_word_on_the_diagonal_of_a_named_matrix_is_pointed_at():
    with pytest.raises(InputError, match="line 3, column 5: a cost must be a number"):
        Colouring.parse(",A,B,C\nA,0,1,1\nB,1,self,0\nC,1,0,0")


def test_a_top_wall_of_digits_is_not_the_size_of_the_maze():
    assert Maze.parse("11111\n1S G1\n11111").goals == Maze.parse("#####\n#S G#\n#####").goals


@pytest.mark.parametrize(
    "text",
    [
        "A: B5, C6\nB: A5\nC: A5, B3, D5\nD: B3",
        "A: B-5, C-6\nB: D-2\nC: D-1",
        "A 5B 6C\nB 2D\nC 1D",
        "A,B5\nB,D2.5\nA,D9",
    ],
)
def test_a_cost_that_is_joined_to_a_name_makes_no_node(text):
    with pytest.raises(InputError, match="may be 'B' and a cost"):
        Graph.parse(text, start="A", goal="B")


def test_names_that_end_in_numbers_are_nodes_where_they_lead_on():
    assert len(Colouring.parse("A: A1, A2\nB: B1").nodes) == 5
    assert len(Colouring.parse("A: B1\nB: A1\nB1: A1").nodes) == 4


@pytest.mark.parametrize(
    "text", ["4\n4 20 30\n5 7\n10", "4,,\n4,,\n20,5,\n30,7,10", "0\n4 0\n20 5 0\n30 7 10 0"]
)
def test_half_a_matrix_is_a_graph_or_a_tour(text):
    assert solve(Graph.parse(text, start="3", goal="0")).solution.cost == 11
    assert solve(Salesman.parse(text)).value == 41


@pytest.mark.parametrize(
    "data",
    [
        {"nodes": [*"pqr"], "edges": [["p", "q", 2], ["q", "r", 3], ["p", "r", 9]]},
        {"vertices": [*"pqr"], "edges": {"p": {"q": 2, "r": 9}, "q": {"r": 3}}},
        {"p": {"q": 2, "r": 9}, "q": {"r": 3}, "r": {}},
        {
            "nodes": {name: {"id": name} for name in "pqr"},
            "edges": {
                a + b: {"id": a + b, "left": a, "right": b, "cost": cost}
                for a, b, cost in [("p", "q", 2), ("q", "r", 3), ("p", "r", 9)]
            },
        },
    ],
)
def test_nodes_and_edges_in_json_are_a_graph_or_a_tour(data):
    text = json.dumps(data, indent=2)
    assert solve(Graph.parse(text, start="p", goal="r")).solution.cost == 5
    assert solve(Salesman.parse(text)).value == 14


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#  ###\n#    #\n###  #", "a gap in its border is wider than one cell"),
        ("# # ##\n#    #\n### ##", "its border has 3 gaps"),
    ],
)
def test_a_maze_says_why_its_gaps_are_not_its_ends(text, cause):
    with pytest.raises(InputError, match=cause):
        Maze.parse(text)


def test_a_board_that_cannot_reach_the_usual_goal_names_that_goal():
    assert "taken to be 123/456/780" in SlidingPuzzle("283/164/705").describe()
    assert "taken to be" not in SlidingPuzzle("283/164/705", "123/804/765").describe()


@pytest.mark.parametrize(
    "text",
    [
        "Ash: 2 Old Bay\nAsh: 9 Cove\nOld Bay: 3 Cove",
        "Ash: 2 Old Bay, 9 Cove\nOld Bay: 3 Cove\nCove: 3 Old Bay",
    ],
)
def test_a_cost_may_come_before_its_neighbour(text):
    assert solve(Graph.parse(text, start="Ash", goal="Cove")).solution.cost == 5


def test_a_name_may_begin_with_a_number():
    text = "Ash: 2 Mill Lane\n2 Mill Lane: Cove\nCove: Ash"
    assert sorted(Colouring.parse(text).nodes) == ["2 Mill Lane", "Ash", "Cove"]
    assert "9 High Street" in Colouring.parse("Ash: 2 Mill Lane, 9 High Street\nBay: Ash").nodes


@pytest.mark.parametrize(
    "numbers",
    [
        "0 4 0 20 5 0 30\n7 10 0",
        "0 4 20 30 0 5\n7 0 10 0",
        "0 4 20 30 4 0 5 7\n20 5 0 10 30 7 10 0",
    ],
)
def test_distances_under_their_size_may_wrap_anywhere(numbers):
    assert solve(Salesman.parse(f"4\n{numbers}")).value == 41


@pytest.mark.parametrize(
    "text", ["#\n1 2 3\n4 5 6\n7 0 8", "2\n3\n1 2 3\n4 5 6\n7 0 8\n3\n0 1 2\n3 4 5\n6 7 8"]
)
def test_an_empty_comment_or_a_count_may_stand_above_tile_boards(text):
    assert SlidingPuzzle.parse(text).tiles == (1, 2, 3, 4, 5, 6, 7, 0, 8)
