"""Files that are easily taken for another puzzle. Each gives its answer, or says what is wrong."""

import warnings
from io import BytesIO

import networkx as nx
import pytest
from PIL import Image, ImageDraw, ImageOps

from problems.graph import Graph
from problems.maze import Maze
from problems.sliding_puzzle import SlidingPuzzle
from searchkit import InputError, solve
from searchkit.cli import main
from tests.problems.forms import COLOURS, png

pytestmark = pytest.mark.filterwarnings("error")

ROADS = "Leeds York 25\n{}\nLeeds London 300"
WINDING = ["#.#####", "#.....#", "#####.#", "#.....#", "#.#####"]
SIDEWAYS = ["#######", "..#....", "#.#.#.#", "#...#.#", "#######"]


def cost(text, start, goal, **options):
    return solve(Graph.parse(text, start=start, goal=goal, **options)).solution.cost


def steps(source, **options):
    return solve(Maze.load(source, **options)).solution.cost


def edited(data, edit):
    edit(Image.open(BytesIO(data))).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "start", "goal", "answer"),
    [
        ("0,0,0,1\n0,0,1,0\n0,1,0,1\n1,0,1,0", "0", "1", 3),
        ("0 2 9 7\n2 0 3 8\n9 3 0 1\n7 8 1 0", "0", "3", 6),
        (",10,20\n10,0,3\n20,3,0", "10", "20", 3),
        (ROADS.format("York London 210,5"), "Leeds", "London", 235.5),
        ("A -> B 1,5\nB -> C 2,25", "A", "C", 3.75),
        ("c three towns\np sp 3 3\na 1 2 4\na 2 3 5\na 1 3 12", "1", "3", 9),
        ("p edge 3 2\ne 1 2\nc a remark\ne 2 3", "3", "1", 2),
        ("1\t2,4\t3,12\t4,30\n2\t1,4\t3,5\n3\t1,12\t2,5\t4,1\n4\t1,30\t3,1", "1", "4", 10),
        ("Ash: Bay,2 Cove,9\nBay: Cove,2.5\nCove:", "Ash", "Cove", 4.5),
        ("A: B(4), C(2)\nB: D(5)\nC: B(1)", "A", "D", 8),
        ("1 2 5 6\n2 3\n3\n5 3\n6", "6", "3", 3),
        ("u v\nv w\nw x", "u", "x", 3),
    ],
)
def test_graphs(text, start, goal, answer):
    assert cost(text, start, goal) == answer


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Ash, 0, 0\nBay, 4, 3\nCove, 0, 6\n#\nAsh, Bay, 5\nBay, Cove, 5",
            "line 1.*position",
        ),
        ("S G 7\nS 1.5 2\nG 3 4", "line 2.*position"),
        (ROADS.format("York London 1,200"), "line 2.*two readings"),
        (ROADS.format("York-London 210"), "line 2.*a cost"),
        ("S,A,1\nA G,4\nS,G,9", "line 2.*a cost"),
        ("from,to,cost\n", "there are no edges"),
        ("Roads\nSource;Target\n;\n", "there are no edges"),
        ("p sp 2 1\nx 1 2 3", "line 2.*DIMACS"),
    ],
)
def test_graphs_that_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        Graph.parse(text)


def test_a_number_may_be_a_node_among_words():
    assert cost("S G 7\nS 1 2\nG 1 4", "S", "G", format="edges") == 6


@pytest.mark.parametrize(
    ("text", "ends", "usual", "answer", "rival", "other"),
    [
        ("4 3\n1 2\n2 4\n3 1", "34", "counted-edges", 3, "edges", 1),
        ("9 2\n2 3\n3 4", "24", "edges", 2, "counted-edges", 2),
        ("0 1 5\n1 0 3\n2 1 0", "02", "matrix", 4, "edges", 3),
        ("0,1,2\n1,0,7\n2,7,0", "12", "matrix", 3, "named-matrix", 7),
        ("1 2 5\n2 1 3\n3 2 4\n4 3 5\n5 4 1", "13", "edges", 7, "lists", 2),
        ("1: 2,3\n2: 1,3", "12", "edges", 1, "neighbours", 3),
    ],
)
def test_two_formats_fit(text, ends, usual, answer, rival, other):
    with pytest.warns(UserWarning) as heard:
        assert cost(text, *ends) == answer
    assert f"{usual}, and would be another puzzle as {rival}" in str([w.message for w in heard])
    assert cost(text, *ends, format=rival) == other


@pytest.mark.parametrize(
    ("text", "answer", "message"),
    [
        ("from,to,cost\nS,Park,2\npark,G,3\nS,G,20", 20, "'Park' and 'park' are two nodes"),
        ("{'S': {'a': 1, 'G': 5}, 'A': {'G': 1}}", 5, "'A' and 'a' are two nodes"),
        ("S A 4\nA G\nS G 9", 5, "line 2 gives no cost"),
        ("S,A,4\nS,G,9\nA,G,", 5, "line 3 gives no cost"),
        ("3 2\nS A 4\nA G 3\nS G", 7, "line 4 is beyond the count"),
        ("Anfang;Ende;Strecke\nS;G;4", 4, "the columns for from, to and cost"),
        ("source,target,year\nS,G,1999", 1999, "'year' is taken for the cost"),
        ("# Directed graph\nG S", 1, "without --directed"),
        ("p sp 3 3\na S A 1\na A G 1", 2, "states 3 edges, and has 2"),
        (",G,A,S\nG,0,,\nA,4,0,\nS,9,1,0", 5, "half of the matrix is empty"),
        ("Town plan\nS A\nA G", 2, "line 1 is taken for a remark"),
    ],
)
def test_graphs_with_a_doubt(text, answer, message):
    with pytest.warns(UserWarning, match=message):
        assert cost(text, None, None) == answer


def test_a_format_that_does_not_fit():
    with pytest.raises(InputError, match="do not fit 'matrix'"):
        Graph.parse("S G 1", format="matrix")
    with pytest.raises(InputError, match="format is one of cells"):
        Maze.parse("S.G", format="picture")


def test_the_command_line_warns_and_takes_the_format(capsys):
    warnings.simplefilter("default")
    line = ["solve", "graph", "4 3/1 2/2 4/3 1", "--start=3", "--goal=4"]
    assert main(line) == 0
    output, errors = capsys.readouterr()
    assert "Solved: 3 moves" in output and errors.startswith("searchkit: warning: the input is")
    assert main([*line, "--format", "edges"]) == 0
    output, errors = capsys.readouterr()
    assert "Solved: 1 move" in output and not errors


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
def test_the_weight_of_a_networkx_edge(kind):
    network = kind()
    network.add_weighted_edges_from([("s", "g", 50), ("s", "a", 2), ("a", "g", 3)], "minutes")

    def shortest(**options):
        return solve(Graph(network, "s", "g", **options)).solution.cost

    def without_a(one, other, attributes):
        return None if "a" in (one, other) else 7

    assert (shortest(weight="minutes"), shortest(weight=None)) == (5, 1)
    assert shortest(weight=without_a) == nx.shortest_path_length(network, "s", "g", without_a) == 7
    with pytest.raises(InputError, match="no edge has the attribute 'minute'; they have 'minutes'"):
        shortest(weight="minute")
    with pytest.warns(UserWarning, match="no edge has a 'weight'.*'minutes'"):
        assert shortest() == 1
    network.add_edge("g", "b")
    with pytest.warns(UserWarning, match="some edges have no 'minutes'"):
        assert shortest(weight="minutes") == 5


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("3\n 1\t2  3\n 4  0  6\n 7  5  8\n", 2),
        ("1 2\t3\n4\t0 5", 1),
        ("3 1 2 3 4 0 6 7 5 8", 2),
        ("2 3 1 2 3 0 4 5", 2),
    ],
)
def test_tile_boards(text, moves):
    assert solve(SlidingPuzzle.parse(text)).solution.cost == moves


@pytest.mark.parametrize("frame", ["Level 3\n" + "-" * 20 + "\n{}", "===\nLevel\n===\n{}\n==="])
def test_a_title_between_rules(frame):
    maze = Maze.parse(frame.format("#####\n#S..#\n###.#\n#E..#\n#####"))
    assert (maze.rows, solve(maze).solution.cost) == (5, 6)


@pytest.mark.parametrize(
    ("text", "rival", "usual_size", "size"),
    [
        ("S #  \n#   #\n  # G", "spaced", (3, 5), (3, 3)),
        ("  S#\n  ##\n  G#", "exact", (3, 2), (3, 4)),
        ("S,#,G\n,#,\n,,\n", "cells", (2, 3), (3, 3)),
    ],
)
def test_a_maze_in_two_formats(text, rival, usual_size, size):
    with pytest.warns(UserWarning, match=rival):
        usual = Maze.parse(text)
    other = Maze.parse(text, format=rival)
    assert [(maze.rows, maze.columns) for maze in (usual, other)] == [usual_size, size]


@pytest.mark.parametrize(("wall", "floor"), [(170, 255), (10, 90), (220, 250)])
def test_walls_are_told_by_the_pictures_own_tones(wall, floor):
    assert steps(png(WINDING, "L", colours={"#": (wall,) * 3, ".": (floor,) * 3})) == 12


@pytest.mark.parametrize(("wall", "line"), [(90, 200), (150, 0)])
def test_grid_lines_belong_to_their_cells(wall, line):
    def ruled(image):
        for row in range(5):
            for column in range(7):
                corners = column * 10, row * 10, column * 10 + 9, row * 10 + 9
                ImageDraw.Draw(image).rectangle(corners, outline=line)
        return image

    data = edited(png(WINDING, "L", 10, {"#": (wall,) * 3}), ruled)
    assert steps(data, start=(5, 15), goal=(45, 15)) == 110


@pytest.mark.parametrize(("rows", "scale", "answer"), [(WINDING, 4, 49), (SIDEWAYS, 1, 10)])
def test_no_path_goes_through_the_margin(rows, scale, answer):
    data = edited(png(rows, "L", scale), lambda image: ImageOps.expand(image, 3, 255))
    assert steps(data) == answer
    with pytest.raises(InputError, match="--format open-picture"):
        Maze.load(data, start=(0, 0), goal=(0, 5))
    assert steps(data, format="open-picture", start=(0, 0), goal=(0, 5)) == 5


def test_an_open_map_keeps_its_margin_and_says_so():
    with pytest.warns(UserWarning, match="read as open-picture"):
        assert steps(png([".....", "S.#.G", "....."])) == 6


@pytest.mark.parametrize("scale", [1, 5])
def test_green_and_red_are_the_ends(scale):
    maze = Maze.load(png(["#####", "#S..#", "###.#", "#G..#", "#####"], scale=scale))
    assert (maze.start, maze.goals) == ((scale * 3 // 2,) * 2, [(scale * 7 // 2, scale * 3 // 2)])
    assert solve(maze).solution.cost == {1: 6, 5: 26}[scale]


@pytest.mark.parametrize(
    ("colours", "message"),
    [
        ({"#": (0, 120, 0)}, "green in the picture is not one small spot"),
        (COLOURS | {"o": (150,) * 3}, "more than two tones"),
    ],
)
def test_a_picture_that_is_not_clear(colours, message):
    rows = [WINDING[0], "#.ooo.#", *WINDING[2:]]
    with pytest.warns(UserWarning, match=message):
        assert steps(png(rows, colours=colours)) == 12


def test_marks_fill_their_cells_between_grid_lines():
    image = Image.new("RGB", (51, 31), "white")
    for at, fill in enumerate(["black"] * 6 + ["green", "white", "red"] + ["black"] * 6):
        y, x = (10 * each for each in divmod(at, 5))
        ImageDraw.Draw(image).rectangle((x, y, x + 10, y + 10), fill, "lightgray")
    image.save(file := BytesIO(), "PNG")
    assert steps(file.getvalue()) == 20


def test_marks_deep_in_wall_suggest_the_other_tone():
    data = png([".....", ".###.", ".#S#.", ".###.", ".#G#.", ".###.", "....."])
    with pytest.warns(UserWarning, match="--wall"):
        Maze.load(data, format="open-picture")
    assert steps(data, wall="white") == 2


def test_a_goal_in_the_text_of_a_board_is_not_taken_in_silence():
    with pytest.warns(UserWarning, match="--goal"):
        assert SlidingPuzzle.parse("1 2\n3 0\ngoal: 0123").goal == (1, 2, 3, 0)
