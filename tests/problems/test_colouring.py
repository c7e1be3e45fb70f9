"""Colourings against brute force and the published numbers, and the reader."""

import json
from itertools import combinations, product
from random import Random

import pytest

from problems.colouring import Colouring
from searchkit import InputError, Status, count, explain, solve
from searchkit.cli import main

FEWEST = {"myciel4": 5, "myciel5": 6, "queen6_6": 7, "queen7_7": 7, "queen8_8": 9}
FEWEST |= {"jean": 10, "anna": 11, "games120": 9, "miles250": 8}
CROWN = "p edge 6 6\ne 1 4\ne 1 6\ne 3 2\ne 3 6\ne 5 2\ne 5 4"
"""Two colours are enough, and a greedy colouring takes three."""
PENTAGON = {node: [(node + 1) % 5] for node in range(5)}


def is_proper(graph, colours):
    return all(colours[node] != colours[other] for node in graph for other in graph[node])


@pytest.mark.parametrize("seed", range(30))
def test_against_brute_force(seed):
    dice = Random(seed)
    graph, density = {node: [] for node in range(dice.randint(1, 6))}, dice.random()
    for node, other in combinations(graph, 2):
        graph[node] += [other] * (dice.random() < density)
    ways = {}
    for colours in range(1, min(len(graph), 4) + 1):
        every = product(range(colours), repeat=len(graph))
        ways[colours] = sum(is_proper(graph, each) for each in every)
        assert count(Colouring(graph, colours), engine="python") == ways[colours]
        lean = count(Colouring(graph, colours, break_symmetry=True), engine="python")
        assert lean <= ways[colours] and bool(lean) == bool(ways[colours])
    assert solve(Colouring(graph), engine="python").status is Status.SOLVED
    fewest = Colouring(graph).fewest_colours(engine="python")
    assert fewest.proved and is_proper(graph, fewest.assignment)
    assert set(fewest.assignment.values()) == set(range(fewest.colours))
    assert all(bool(ways[colours]) == (colours >= fewest.colours) for colours in ways)


@pytest.mark.slow
@pytest.mark.parametrize("name", FEWEST)
def test_the_published_numbers(data, name):
    path = data / "colouring" / f"{name}.col"
    colours, assignment, proved = Colouring.load(path).fewest_colours(engine="native")
    assert (colours, proved) == (FEWEST[name], True)
    edges = [line.split()[1:] for line in path.read_text().splitlines() if line.startswith("e")]
    assert all(assignment[int(node)] != assignment[int(other)] for node, other in edges)


@pytest.mark.slow
def test_it_compiles():
    assert not explain(Colouring.example()).findings
    assert count(Colouring(PENTAGON, 4), engine="native") == 3**5 - 3


@pytest.mark.parametrize("limit", [{"node_limit": 1}, {"node_limit": 30}, {"time_limit": 1e-9}])
def test_a_limit_leaves_a_colouring_and_no_proof(limit):
    dice = Random(0)
    graph = {node: [n for n in range(node) if dice.random() < 0.5] for node in range(50)}
    fewest = Colouring(graph).fewest_colours(engine="python", **limit)
    assert is_proper(graph, fewest.assignment) and not fewest.proved


def test_each_search_for_fewer_colours_has_a_checkpoint_of_its_own(tmp_path):
    dice = Random(1)
    graph = {node: [n for n in range(node) if dice.random() < 0.5] for node in range(25)}
    colouring = Colouring(graph)
    fewest = colouring.fewest_colours(engine="python")
    assert fewest.colours < colouring.colours
    for _ in range(2):
        assert colouring.fewest_colours(engine="python", checkpoint=tmp_path / "saved") == fewest


def test_the_command_line_finds_the_fewest_unless_a_number_is_given(capsys):
    assert Colouring.parse(CROWN).colours == 3
    assert main(["solve", "colouring", CROWN]) == 0
    output = capsys.readouterr().out
    assert "Solved: 2 colours, proved the fewest." in output and "colour 2" not in output
    assert main(["solve", "colouring", CROWN, "--colours", "3"]) == 0
    assert "fewest" not in capsys.readouterr().out


def test_at_a_limit_the_command_line_claims_no_proof(capsys):
    dice = Random(0)
    graph = {str(node): [str(n) for n in range(node) if dice.random() < 0.5] for node in range(50)}
    assert main(["solve", "colouring", str(graph), "--node-limit", "60", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert is_proper(graph, answer["assignment"]) and answer["optimal"] is False
    assert (
        f"{len({*answer['assignment'].values()})} colours, the fewest found"
        in answer["description"]
    )


def test_it_says_where_the_number_of_colours_came_from():
    assert Colouring(PENTAGON).describe().endswith("3 colours, as many as a greedy colouring takes")
    assert Colouring(PENTAGON, 2).describe() == "graph of 5 nodes and 5 edges; 2 colours"


@pytest.mark.parametrize(
    "text",
    [
        "c A path, and a node alone\np edge 4 2\ne 1 2\ne 2 3\n",
        "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p col 4 2\nn 1 7\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "A: B\nB: C\nD:",
        "D:\nA: B\nB: A, C",
        "{'A': ['B'], 'C': ['B'], 'D': []}",
        "0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0",
    ],
)
def test_a_node_with_no_edge_counts(text):
    assert count(Colouring.parse(text, colours=3), engine="python") == 3 * 2 * 2 * 3


def test_directions_and_costs_are_ignored():
    assert Colouring.parse("A -> B 3\nB C 0").neighbours == [{1}, {0, 2}, {1}]


def test_a_file_that_is_cut_short_is_refused():
    with pytest.raises(InputError, match="states 3 edges, and has 2; give --format dimacs"):
        Colouring.parse(text := "p edge 3 3\ne 1 2\ne 2 3")
    assert Colouring.parse(text, format="dimacs").neighbours == [{1}, {0, 2}, {1}]


def test_a_loop_in_dimacs_is_left_out_as_the_published_numbers_assume():
    colouring = Colouring.parse("p edge 3 3\ne 2 2\ne 1 3\ne 2 2")
    assert colouring.neighbours == [{2}, set(), {0}]
    assert "left out the edge from 2 to itself" in colouring.describe()


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("Upper Vale: Old Town, Port\nOld Town: Port\nPort: New East Side\nIsle:", 5),
        ("Old Town: Port New Side\nPort: New Side\nNew Side:", 3),
        ('"x","y"\n"7","8"\n"8","9"', 3),
        ("P Q\nQ R\nR P\nT", 4),
        ("P Q\nP R\nT\nQ R", 4),
        ("5 2\n1 2 7\n2 3 7", 5),
    ],
)
def test_each_node_counts_once(text, nodes):
    assert len(Colouring.parse(text).nodes) == nodes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no edges"),
        ("A B\nB B", "'B' is joined to itself"),
        ("p edge 2 1\ne 0 1", "line 2.*from 1 to 2, not '0'"),
        ("p edge 2 1\ne 1", "line 2.*expected an edge"),
        ("e 1 2\ne 2 3\np edge 3 2", "line 1.*p edge"),
        ("p edge 999999999 0", "line 1.*the number of nodes"),
        ("p edge 5001 0", "1 to 5,000 nodes"),
        ("A B\n--colours many", "colours must be"),
    ],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Colouring.parse(text)


def test_what_is_saved_loads_again():
    colouring = Colouring.example(colours=4)
    again = Colouring.parse(colouring.file_text(colouring.initial()))
    assert (again.nodes, again.neighbours) == (colouring.nodes, colouring.neighbours)
    assert (again.colours, again.adjusted(colours=2).colours) == (4, 2)


def test_the_sketch_has_each_edge_once_and_the_colours_so_far():
    colouring = Colouring(PENTAGON)
    start = colouring.initial()
    points, lines = colouring.sketch(colouring.result(start, next(colouring.actions(start))))
    assert [point[2:] for point in points[:2]] == [("0", 0), ("1", None)]
    assert lines == [(0, 1), (0, 4), (1, 2), (2, 3), (3, 4)]


@pytest.mark.parametrize(
    "line", ["colors = 4", "Colours: 4", "number of colors 4\r", "num_colors=4"]
)
def test_a_line_may_give_the_number_of_colours(line):
    text = f"# A triangle\n{line}\n# Its edges\n1,2\n2,3\n3,1\n"
    assert count(Colouring.parse(text)) == 4 * 3 * 2
    assert count(Colouring.parse(text, colours=3)) == 3 * 2
    with pytest.raises(InputError, match="gives 4 colours, and then 5"):
        Colouring.parse(text + "colors = 5")
