"""What people put around a graph's edges, and the rarer ways in which they write them."""

import json

import pytest

from problems.colouring import Colouring
from problems.graph import Graph
from searchkit import InputError, solve

NUMBERED = "0 1 3\n1 2 4\n2 3 1\n0 3 9\n0 2 8"
ROADS = [("A", "B", 3), ("B", "C", 4), ("C", "D", 1), ("A", "D", 9)]
BOTH_WAYS = {
    "A": {"B": 3, "D": 9},
    "B": {"A": 3, "C": 4},
    "C": {"B": 4, "D": 1},
    "D": {"C": 1, "A": 9},
}
ONE_WAY = {"A": {"B": 3, "D": 9}, "B": {"C": 4}, "C": {"D": 1}, "D": {}}
MATRIX = "0 3 0 9\n3 0 4 0\n0 4 0 1\n9 0 1 0"


def spelt(pattern):
    return "\n".join(pattern.format(*road) for road in ROADS)


def edges(text, **options):
    return Graph.parse(text, start="A", goal="D", **options).edges


@pytest.mark.parametrize(
    "text",
    [
        *map(spelt, ["{}/{}/{}", "{}-{}-{}", "{0} {2} {1}", "{0},{2},{1}", "{0} --{2}-- {1}"]),
        *map(spelt, ["{} {} {} km", "{} {}\t{}", "{} {} {};", "{}\n{}\n{}"]),
        "A B C D\n" + spelt("{} {} {}"),
        "Vertices: A, B, C, D\nEdges:\n" + spelt("{} {} {}"),
        "NODES\n4\nA 0.5 1\nB 2 1\nC 3 -3\nD 4 0\nARCS\n" + spelt("{} {} {}"),
        "4\nA\nB\nC\nD\n4\n1 2 3\n2 3 4\n3 4 1\n1 4 9",
        f"4\nA, 0, 1\nB, 2, 1\nC, 3, 3\nD, 4, 0\n{MATRIX}",
        ",A,B,C,D\nC,,4,,1\nA,,3,,9\nD,9,,1,\nB,3,,4,",
        "A B C D\nA 0 3 -1 9\nB 3 0 4 -1\nC -1 4 0 1\nD 9 -1 1 0",
        "A B C D\nA 0 3 999 9\nB 3 0 4 999\nC 999 4 0 1\nD 9 999 1 0",
        "A B C D\nA 0 3 100 9\nB 3 0 4 100\nC 100 4 0 1\nD 9 100 1 0",
        "A B 3 D 9\nB C 4\nC D 1",
        spelt("{} {} {}") + "\nSource: AIMA",
        "digraph {\nedge [dir=none]\n" + spelt("{} -> {} [label={}]") + "}",
        "graph {\n" + spelt("{} -- {} [label={}, penwidth=2]; // a road") + "\n}",
        json.dumps(
            {
                "nodes": [*"ABCD"],
                "matrix": [[*map(int, r)] for r in map(str.split, MATRIX.split("\n"))],
            }
        ),
    ],
)
def test_roads_that_go_both_ways(text):
    assert edges(text) == BOTH_WAYS


@pytest.mark.parametrize(
    "text",
    [
        spelt("{0} -{2}-> {1}"),
        "digraph {\n" + spelt("{1} -> {0} [dir=back, label={2}]") + "}",
        *(
            json.dumps({"edges": ROADS, key: each})
            for key, each in [("directed", 1), ("type", "directed")]
        ),
        "D 4 4\n" + spelt("{} {} {}"),
        "4 4 directed\n" + spelt("{} {} {}"),
        "digraph G {\nrankdir=LR; node [shape=box]\n" + spelt('"{}" -> {} [weight={}]') + "}",
        json.dumps(
            {n: [{"to": to, "weight": c} for to, c in s.items()] for n, s in ONE_WAY.items()}
        ),
        json.dumps(
            [{"id": n, "neighbors": [*s], "distances": [*s.values()]} for n, s in ONE_WAY.items()]
        ),
        json.dumps({n: {"x": 5, "neighbours": steps} for n, steps in ONE_WAY.items()}),
    ],
)
def test_roads_that_go_one_way(text):
    assert edges(text) == ONE_WAY


@pytest.mark.parametrize(
    "text",
    [
        f"4 5\n{NUMBERED}\n3 1",
        f"4\n5\n{NUMBERED}\n3\n1",
        f"4 5 3 1\n{NUMBERED}",
        f"4 5\n3 1\n{NUMBERED}",
        f"{NUMBERED}\n-1\n3 1",
        f"source: 3\ndestination: 1\n{NUMBERED}",
        f"4\n{MATRIX}\n3 1",
        "4 5\n"
        + "\n".join(f"{n} {row}" for n, row in enumerate(NUMBERED.split("\n"), 1))
        + "\nstart: 3\ngoal: 1",
    ],
)
def test_the_ends_may_stand_beside_edges_that_are_counted(text):
    assert solve(Graph.parse(text)).solution.states == ("3", "2", "1")


@pytest.mark.parametrize("stray", ["\t", ",", ";"])
@pytest.mark.parametrize("line", range(4))
def test_a_stray_separator_loses_no_edge(stray, line):
    lines = spelt("{} {} {}").split("\n")
    lines[line] += stray
    assert edges("\n".join(lines)) == BOTH_WAYS


def test_a_name_alone_is_not_split_where_other_lines_have_it_whole():
    graph = Graph.parse("New York,Salem\nSalem,York\nNew York", start="York", goal="Salem")
    assert set(graph.edges) == {"New York", "Salem", "York"}


def test_costs_that_differ_between_the_two_ways_throughout_show_a_directed_graph():
    costs = {(a, b): 10 * i + j + 1 for i, a in enumerate("ABCD") for j, b in enumerate("ABCD")}
    steps = [(a, b, cost) for (a, b), cost in costs.items() if a != b]
    links = [{"source": a, "target": b, "value": cost} for a, b, cost in steps]
    as_json = json.dumps({"nodes": [{"id": node} for node in "ABCD"], "links": links})
    for text in as_json, "\n".join(f"{a} {b} {cost}" for a, b, cost in steps):
        assert edges(text)["D"] == {"A": 31, "B": 32, "C": 33}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B 1\nB A 1\nB C 2\nC B 2\nC D 5\nA D 9", "listed both ways, but not 'C' to 'D'"),
        ("A: B 3, D 9\nB: D 2\nD:", "'D', whose own line lists no way back.*--directed"),
        ("A -3-> B\nB -> D", "line 1.*seems to end in a cost"),
        ("7,Ash Vale,8,Bay,3\n8,Bay,9,Cove,4\n7,Ash Vale,9,Cove,9", "further columns"),
        ("4\nA\nB\nC\nD\n2\n1 2 3\n2 3 4", "from 0 or from 1"),
        ("graph\nroads.graphml\n1 5", "line 2.*expected two nodes"),
        (
            ",Ash,Bay,Ash,Cove\nAsh,,1,2,3\nBay,1,,2,3\nAsh,2,2,,3\nCove,3,3,3,",
            "two columns.*'Ash'",
        ),
        ("Nodes:\nA\nB\nD\nEdges:\nA,B,n/a\nB,D,4\nA,D,9", "line 6.*a cost must be a number"),
        ("A\nB\nD\nA,B,n/a\nB,D,4\nA,D,9", "line 4.*a cost must be a number|mistyped edge"),
        ("graph { A -> D }", "a graph's are --"),
        ('graph { A -- D [label="w=3"] }', "'w=3' may hold a cost"),
        ('{"edges": [["A", "D"]], "weights": [3]}', "'weights' are not read"),
        ('[{"from": "A", "to": "D", "label": 3}]', "--cost label"),
        ("A B 3\nB D 4\nh A 7\nh B 4\nh D 0", "line 3.*may be a heuristic"),
        ("5 4\n0 1\n1 2\n2 3\n3 4\n0 4", "--format counted-edges.*--format edges"),
        ("Exercise 3\nA B\nB D", "line 1.*'3' looks like"),
        ("digraph {\nA -> D", "line 1.*never closed"),
        ("<roads>\n<road from='A' to='D'/>\n</roads>", "this kind of XML is not read"),
        ("INSERT INTO roads VALUES ('A', 'D', 3);", "a database is not read"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        edges(text)


@pytest.mark.parametrize(
    "text",
    [
        "5 4\n2 3\n1 3\n1 2 5\n\n3",
        "5\n8\n1 2 3\n2 1 3\n3 1 2 5\n4\n5 3",
        "5\n1: 2 3 #\n2: 3 #\n3: 5 #\n4: #\n5: #",
        "5\n1 2\n0 2\n0 1 4\n\n2",
        "A: B, C\nB: C\nC: E\nD: none\nE: -",
        "01100\n10100\n11001\n00000\n00100",
    ],
)
def test_a_triangle_with_a_tail_beside_a_lone_node(text):
    assert sorted(map(len, Colouring.parse(text).neighbours)) == [0, 1, 2, 2, 3]


def test_dimacs_edges_need_no_line_that_counts_them():
    assert list(Colouring.parse("e 1 2\ne 2 3").nodes) == [1, 2, 3]


def test_a_graph_to_colour_has_no_start():
    with pytest.raises(InputError, match="'3' is neither an edge nor a count"):
        Colouring.parse(f"4\n{MATRIX}\n3")


def test_a_node_may_be_named_like_a_key_or_a_tag():
    text = "{'nodes': {'matrix': 2}, 'matrix': {}}"
    assert solve(Graph.parse(text, start="nodes", goal="matrix")).solution.cost == 2
    assert solve(Graph.parse("<hub> G 2\nS <hub> 3")).solution.cost == 5
