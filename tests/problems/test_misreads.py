"""Files that are easily taken for another puzzle. Each gives its answer, or says what is wrong."""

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
        ("Ash: Bay,2 Cove,9\nBay: Cove,2.5", "Ash", "Cove", 4.5),
        ("A: B(4), C(2)\nB: D(5)\nC: B(1)", "A", "D", 8),
        ("1 2 5 6\n2 3\n3\n5 3\n6", "6", "3", 3),
        ("u v\nv w\nw x", "u", "x", 3),
        ("{'P': [(2, 'Q'), (8, 'R')], 'Q': [(3, 'R')]}", "P", "R", 5),
        ("Port Said Cairo 7\nCairo Luxor 9\nLuxor Abu Simbel 4", "Port Said", "Abu Simbel", 20),
        ("Bath-Wells 20\nWells-Frome 15\nBath-Frome 40", "Bath", "Frome", 35),
        ("0,1,2\n0,3,8\n3,0,4\n8,4,0", "0", "2", 7),
        ("Bath to Wells: 20\nWells to Frome: 15", "Bath", "Frome", 35),
        ("Bath - Wells - 20\nWells - Frome - 15", "Bath", "Frome", 35),
        ("# cost,from,to\n7,1,2\n4,2,3", "1", "3", 11),
        ("P,Q: 3\nQ,R: 4", "P", "R", 7),
        ("u,v,cost\n1,2.0,4\n2,3.0,5", "1", "3", 9),
        (",5,9\n5,,3\n9,3,", "0", "2", 8),
        ('```json\n{"P": {"Q": "3"}}\n```', "P", "Q", 3),
        ("Towns,,Figures\nfrom,to,km\nP,Q,2\nQ,R,3", "P", "R", 5),
        ("1,2,9,Ash - Bay\n1,3,1,Ash - Cove\n3,2,4,Cove - Bay", "1", "2", 5),
        ("Ash,Bay,Mill Road,9\nBay,Cove,High Street,4", "Ash", "Cove", 13),
        ("from,to,time,distance\nP,Q,1,7", "P", "Q", 7),
        ("{'nodes': ['edges'], 'edges': ['links'], 'links': []}", "nodes", "links", 2),
        ("1: 2 7, 3 20\n2: 3 5", "1", "3", 12),
        ("P-Q, Q-R, R-T", "P", "T", 3),
        ("P->Q, Q->R, R->P", "P", "R", 2),
        ("Stoke-on-Trent Derby 30\nDerby Ross-on-Wye 90", "Stoke-on-Trent", "Ross-on-Wye", 120),
        ("P,Q:1,T:7\nQ,T:4", "P", "T", 5),
        ("P: [Q, R]\nQ: [T]\nR: [Q]", "P", "T", 2),
        ("P: (Q, 2), (T, 9)\nQ: (T, 3)", "P", "T", 5),
        ("#\n1 2 3\n2 2 4\n3\n4 5\n5", "1", "5", 3),
        ("u,v,key,oneway,length\n1,2,0,True,4\n2,3,0,False,3\n3,1,0,True,2", "1", "3", 7),
        (
            "Source,Target,Type,Weight\nP,Q,Directed,1\nP,R,Undirected,2\nQ,R,Directed,4",
            "Q",
            "P",
            6,
        ),
        ("id,city1,city2,km,road\n1,P,Q,3,A1\n2,Q,R,4,M6", "P", "R", 7),
        ("# Directed graph: roads\n1 2\n2 3\n3 1", "1", "3", 2),
        ("| from | to | cost |\n|---|---|---|\n| P | Q | 2 |\n| Q | R | 3 |", "P", "R", 5),
        (",G,A,S\nG,0,,\nA,4,0,\nS,9,1,0", "G", "S", 5),
        ("4\n4\n0 1\n1 2\n0 3\n1 3", "0", "2", 2),
        ("#a,#b,2\n#b,#c,3\nd,#a,1", "d", "#b", 3),
        ("start: a b\na: goal\nb: start", "start", "goal", 2),
        ("c costs: [1, 9]\nc from: (1993) a paper\np sp 3 1\na 1 2 4", "1", "2", 4),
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
        (ROADS.format("York-London 210"), "line 2.*no cost"),
        ("S,A,1\nA G,4\nS,G,9", "line 2.*no cost"),
        ("S A 4\nA G\nS G 9", "line 2.*no cost.*--cost none"),
        ("S,A,4\nS,G,9\nA,G,", "line 3.*no cost"),
        ("4\n1 2 6\n2 4 1\n4 3 2\n1 3", "line 5.*no cost"),
        ("Leeds York 25\nYork Hull 40\nLeeds Hull", "line 3.*no cost"),
        ("{'S': {'A': 2}, 'A': ['G']}", "'A' to 'G' has no cost"),
        ("S A {'weight': 2}\nA G {}", "'A' to 'G' has no cost"),
        ("3 2\nS A 4\nA G 3\nS G 9", "line 4.*counts 2 edges, but 3 follow"),
        ("9\nS A 4\nA G 3", "line 1.*neither the number of nodes"),
        ("{'S': ['A'], 'A': ['G'], 'S': ['G']}", "'S' comes twice"),
        ('{"S": {"G": 1, "G": 2}}', "'G' comes twice"),
        ("{'S': ['A']}\nA G 3", "line 2.*outside the dictionary"),
        ("Port Said Abu Simbel 9\nS G 1", "line 1.*where the first name ends"),
        ("from,to,oneway\nS,G,perhaps", "line 2.*one-way"),
        ("city,x,y\nS,1,2\nG,3,4", "places"),
        ("S,A,1,yes\nA,G,2,no", "line 1.*need headings"),
        ("1,S,A,4\n2,A,G,2", "line 1.*need headings"),
        ("S,A,1,7\nA,G,2,8", "--cost column3 .* --cost column4"),
        ("Leeds York 25\nYork Hull 40\nBath Wells", "line 3.*no cost"),
        ("from,to,cost,reverse_cost\nS,G,1,2", "the way back"),
        ("from,to,flow,diameter\nS,G,1,2", "which column is the cost"),
        ("S, 10, 20, G, 7\nG, 30, 40, S, 7", "line 1"),
        ("digraph {\nS -> {A G};\n}", "line 2.*DOT's groups"),
        ('from,to\n"S\nmore",G', "line 2.*quote"),
        ("to,km\nS,4\nA,5\nG,6", "column|a cost"),
        ("p max 2 1\na 1 2 5", "p sp or p edge"),
        ("<graphml><graph>", "cannot be read as GraphML"),
        ("from,to,cost\n", "there are no edges"),
        ("Source;Target\n;\n", "there are no edges"),
        ("p sp 2 1\nx 1 2 3", "line 2.*DIMACS"),
    ],
)
def test_graphs_that_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        Graph.parse(text)


def test_a_number_may_be_a_node_among_words():
    assert cost("S G 7\nS 1 2\nG 1 4", "S", "G", format="edges") == 6


def test_a_node_that_dimacs_declares_needs_no_edge():
    assert solve(Graph.parse("p sp 3 1\na 1 2 4", start="1", goal="3")).solution is None


def choices_for(read, source, **options):
    """The options that the refusal offers, each of which its message names too."""
    with pytest.raises(InputError) as refusal:
        read(source, **options)
    choices = refusal.value.choices
    assert all(f"--{option}" in str(refusal.value) for option, _, _ in choices)
    return [{option: value} for option, value, _ in choices]


@pytest.mark.parametrize(
    ("text", "ends", "answers"),
    [
        ("4 3\n1 2\n2 4\n3 1", "34", {"counted-edges": 3, "edges": 1}),
        ("0 1 5\n1 0 3\n2 1 0", "02", {"matrix": 4, "edges": 3}),
        ("0,1,2\n1,0,7\n2,7,0", "12", {"matrix": 3, "named-matrix": 7}),
        ("0,1,2\n0,3,8\n1,0,4\n8,4,0", "02", {"named-matrix": 7, "edges": None}),
        ("1 2 5\n2 1 3\n3 2 4\n4 3 5\n5 4 1", "13", {"edges": 7, "lists": 2}),
        ("1: 2 5 3 8\n2: 3 1\n3:", "13", {"edges": 1, "neighbours": 6}),
        ("{1: [(7, 2)], 2: [(5, 1)]}", "12", {"dictionary": None, "cost-first": 7}),
        ("Town plan\nS A\nA G", "SG", {"headed-edges": 2, "edges": 2}),
        ("from,to,cost\nS,Park,2\npark,G,3\nS,G,20", "SG", {"edges": 20}),
        ("{'S': {'a': 1, 'G': 5}, 'A': {'G': 1}}", "SG", {"dictionary": 5}),
        ("p sp 3 3\na 1 2 1\na 2 3 1", "13", {"dimacs": 2}),
        ("S: Old Town\nG: S", "SG", {"edges": 1}),
    ],
)
def test_a_doubt_is_refused_and_each_format_settles_it(text, ends, answers):
    offered = choices_for(Graph.parse, text, start=ends[0], goal=ends[1])
    assert {each["format"] for each in offered} >= set(answers)
    for format, answer in answers.items():
        if answer is not None:
            assert cost(text, *ends, format=format) == answer


@pytest.mark.parametrize("text", ["S G 7\nG S 2", "One-way streets\nS A 3\nA G 4\nG S 2"])
def test_signs_of_direction(text):
    assert choices_for(Graph.parse, text) == [{"directed": "yes"}, {"format": "edges"}]
    assert (cost(text, "S", "G", directed=True), cost(text, "S", "G", format="edges")) == (7, 2)


@pytest.mark.parametrize("text", ["source,target,year\nS,G,1999", "S G {'year': 1999}"])
def test_a_number_of_unknown_meaning_is_no_cost_unless_it_is_named(text):
    assert choices_for(Graph.parse, text) == [{"cost": "year"}, {"cost": "none"}]
    answers = [solve(Graph.parse(text, cost=name)).solution.cost for name in ("year", "none")]
    assert answers == [1999, 1]


def test_a_format_that_does_not_fit():
    with pytest.raises(InputError, match="do not fit 'matrix'"):
        Graph.parse("S G 1", format="matrix")
    with pytest.raises(InputError, match="format is one of cells"):
        Maze.parse("S.G", format="picture")


def test_the_command_line_names_both_readings_and_takes_the_format(capsys):
    line = ["solve", "graph", "4 3/1 2/2 4/3 1", "--start=3", "--goal=4"]
    assert main(line) == 2
    output, errors = capsys.readouterr()
    assert not output and "--format counted-edges" in errors and "--format edges" in errors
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
    with pytest.raises(InputError, match=r"no edge has a 'weight'.*'minutes'"):
        shortest()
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
    ("text", "sizes"),
    [
        ("S #  \n#   #\n  # G", [(3, 5), (3, 3)]),
        ("  S#\n  ##\n  G#", [(3, 2), (3, 4)]),
        ("S,#,G\n,#,\n,,\n", [(3, 3), (2, 3)]),
    ],
)
def test_a_maze_in_two_formats(text, sizes):
    mazes = [Maze.parse(text, **options) for options in choices_for(Maze.parse, text)]
    assert [(maze.rows, maze.columns) for maze in mazes] == sizes


@pytest.mark.parametrize("legend", ["0 = wall, 1 = path", "Walls are 0, and paths are 1."])
def test_a_legend_says_which_symbol_is_wall(legend):
    assert steps(f"S 0 G\n1 0 1\n1 1 1\n{legend}".encode()) == 6


def test_gaps_do_not_stand_in_for_ends_that_are_given_in_words():
    text = "\n".join([*WINDING, "Start position: 1, 5"])
    with pytest.raises(InputError, match="give --goal"):
        Maze.parse(text)
    assert steps(text.encode(), goal=(3, 5)) == 2


def test_a_wall_with_a_word_in_it_is_no_title():
    with pytest.raises(InputError, match=r"line 1.*as wide as the maze"):
        Maze.parse("##exit##\n#S....G#\n########")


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


def test_a_margin_that_may_be_floor():
    data = png([".......", ".#####.", ".#S#G#.", ".#.#.#.", ".#.#.#."])
    assert choices_for(Maze.load, data) == [{"format": "picture"}, {"format": "open-picture"}]
    assert steps(png([".....", "S.#.G", "....."])) == 6


def shrunk(wall, scale):
    """Walls of this width, drawn ten pixels apart, in a picture that was then made smaller."""
    image = Image.new("L", (400, 400), 255)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 399, 399), outline=0, width=16)
    for number, y in enumerate(range(57, 360, 47)):
        draw.rectangle((0, y, 339, y + wall) if number % 2 else (60, y, 399, y + wall), 0)
    image.resize((400 // scale,) * 2, Image.Resampling.LANCZOS).save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_no_path_goes_through_walls_that_shrinking_has_made_grey():
    ends = {"start": (6, 70), "goal": (74, 70)}
    as_wall, as_floor = choices_for(Maze.load, data := shrunk(1, 5), **ends)
    assert steps(data, **ends, **as_wall) > 400 and steps(data, **ends, **as_floor) == 68
    assert steps(shrunk(14, 5), **ends) > 400


@pytest.mark.parametrize("scale", [1, 5])
def test_green_and_red_are_the_ends(scale):
    maze = Maze.load(png(["#####", "#S..#", "###.#", "#G..#", "#####"], scale=scale))
    assert (maze.start, maze.goals) == ((scale * 3 // 2,) * 2, [(scale * 7 // 2, scale * 3 // 2)])
    assert solve(maze).solution.cost == {1: 6, 5: 26}[scale]


@pytest.mark.parametrize("colours", [{"#": (0, 120, 0)}, COLOURS | {"o": (150,) * 3}])
def test_a_picture_that_is_not_clear(colours):
    data = png([WINDING[0], "#.ooo.#", *WINDING[2:]], colours=colours)
    assert steps(data, **choices_for(Maze.load, data)[-1]) == 12


def test_marks_fill_their_cells_between_grid_lines():
    image = Image.new("RGB", (51, 31), "white")
    for at, fill in enumerate(["black"] * 6 + ["green", "white", "red"] + ["black"] * 6):
        y, x = (10 * each for each in divmod(at, 5))
        ImageDraw.Draw(image).rectangle((x, y, x + 10, y + 10), fill, "lightgray")
    image.save(file := BytesIO(), "PNG")
    assert steps(file.getvalue()) == 20


def test_marks_deep_in_wall_suggest_the_other_tone():
    data = png([".....", ".###.", ".#S#.", ".###.", ".#G#.", ".###.", "....."])
    assert choices_for(Maze.load, data) == [{"wall": "white"}, {"wall": "black"}]
    assert steps(data, wall="white") == 2


def test_a_goal_in_the_text_of_a_board_is_not_dropped():
    with pytest.raises(InputError, match=r"line 3.*--goal"):
        SlidingPuzzle.parse("1 2\n3 0\ngoal: 0123")


@pytest.mark.parametrize("colours", [("red", "blue"), ("lime", "blue")])
def test_a_blue_spot_is_the_goal_beside_one_other(colours):
    picture = Image.new("RGB", (9, 5), "black")
    ImageDraw.Draw(picture).rectangle((1, 1, 7, 3), "white")
    for place, colour in zip([(2, 2), (6, 3)], colours, strict=True):
        ImageDraw.Draw(picture).point(place, colour)
    picture.save(file := BytesIO(), "PNG")
    maze = Maze.load(file.getvalue())
    assert (maze.initial(), maze.goals) == ((2, 2), [(3, 6)])


def test_a_rounded_corner_is_no_way_in():
    picture = Image.new("L", (100, 60), "white")
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 99, 59), radius=4, outline="black", width=5)
    for left in (0, 95):
        pen.rectangle((left, 20, left + 4, 40), "white")
    picture.save(file := BytesIO(), "PNG")
    assert steps(file.getvalue()) == 99
