import json

import networkx as nx
import pytest

from problems.graph import Graph
from searchkit import AStar, InputError, count, solve
from tests.problems.forms import damaged, table_forms

EDGES = [["S", "A", "2"], ["S", "G", "9"], ["A", "B", "3"], ["B", "G", "1"]]
MAPPING = {"S": {"A": 2, "G": 9}, "A": {"B": 3}, "B": {"G": 1}, "G": {}}
FORMS = table_forms(EDGES) | {
    "size": b"4 4\nS A 2\nS G 9\nA B 3\nB G 1",
    "title and size": b"Roads\n4\nS A 2\nS G 9\nA B 3\nB G 1",
    "cp1252": "Routes d'été\nS A 2\nS G 9\nA B 3\nB G 1".encode("cp1252"),
    "headings": b"Roads\nFrom,To,Miles\nS,A,2\nS,G,9\nA,B,3\nB,G,1",
    "other columns": b'cost,note,to,from\n2,"a, b",A,S\n9,,G,S\n3,,B,A\n1,,G,B',
    "arrows": b"# one way\nS -> A 2\nS->G: 9\nA -> B (3)\nB -> G 1",
    "decimal commas": b"S;A;2,0\nS;G;9\nA;B;3,0\nB;G;1",
    "matrix": b",S,A,B,G\nS,0,2,,9\nA,,0,3,\nB,0,0,0,1\nG,0,0,0,0",
    "dictionary": f"graph = {MAPPING}".encode(),
    "json dictionary": json.dumps(MAPPING, indent=1).encode(),
    "pairs": str({node: list(steps.items()) for node, steps in MAPPING.items()}).encode(),
}


def test_the_example(engine):
    graph = Graph.example()
    solution = solve(graph, engine=engine).solution
    assert (solution.cost, graph.render_path(solution.states)) == (8, "S → A → B → C → D → G")


def test_an_inconsistent_heuristic(engine):
    edges = {"S": {"A": 1, "B": 1}, "A": {"C": 1}, "B": {"C": 2}, "C": {"G": 3}}
    graph = Graph(edges, "S", "G", heuristic={"A": 4})
    assert graph.heuristic("A") == 4
    assert solve(graph, AStar(), engine=engine).solution.cost == 5


def test_a_cycle_that_costs_nothing(engine):
    graph = Graph.parse("S A 0/A S 0/A B 0/B S 0/B G 3", directed=True)
    assert (count(graph, engine=engine), solve(graph, engine=engine).solution.cost) == (1, 3)


def test_nodes_that_cannot_be_compared():
    s, a, b, g = (object() for _ in range(4))
    assert solve(Graph({s: [a, b], a: [g], b: [g]}, s, g), AStar()).solution.cost == 2


def test_pairs_as_nodes_and_several_goals(engine):
    graph = Graph({(0, 0): [(0, 1)], (0, 1): [((1, 1), 0.5), (2, 2)]}, (0, 0), [(2, 2), (1, 1)])
    assert solve(graph, engine=engine).solution.cost == 1.5
    assert list(graph.predecessors((1, 1))) == [((0, 1), (1, 1))]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_networkx_agrees(engine, kind):
    network = kind()
    network.add_weighted_edges_from(((n % 23, n * n % 29, n % 7) for n in range(90)), "miles")
    for goal, miles in nx.shortest_path_length(network, 2, weight="miles").items():
        assert solve(Graph(network, 2, goal, weight="miles"), engine=engine).solution.cost == miles


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table(form):
    graph = Graph.load(FORMS[form], directed=True)
    assert json.dumps(graph.edges, sort_keys=True).upper().replace(".0", "") == json.dumps(
        MAPPING, sort_keys=True
    )
    assert (graph.start + "".join(graph.goals)).upper() == "SG"


@pytest.mark.parametrize(
    ("text", "options", "path"),
    [
        ("G A\nA S", {}, "S A G"),
        ("S: A B\nB: G", {}, "S B G"),
        ("start: Rome\ngoal: Oslo\nRome, New York, 5\nOslo, New York, 2", {}, "Rome New York Oslo"),
        (
            "Rome Paris\nOslo Bergen\nOslo Paris",
            {"start": "rome", "goal": "OSLO"},
            "Rome Paris Oslo",
        ),
        ("Rome Oslo 4\nBern Bonn 1", {"start": "Rome", "goal": "Oslo"}, "Rome Oslo"),
        ("3 2\n1 2\n2 3", {"start": "3", "goal": "1"}, "3 2 1"),
        ("0 1 0\n0 0 1\n1 0 0", {"start": "1", "goal": "0"}, "1 2 0"),
    ],
)
def test_other_ways_to_write_a_graph(text, options, path):
    assert " ".join(solve(Graph.parse(text, **options)).solution.states) == path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S A 1\nA G -2", "line 2, column 5: a cost must be a number, 0 or more, not '-2'"),
        ("S A 1\nA G nan", "line 2.*'G nan' has no cost"),
        ("S;G;1.500", "two readings"),
        ("from,to,cost\nS,A,1\nA,G,", "line 3, column 4: a cost must be"),
        ("S \x1b[2J 1", "control character"),
        ("from,to,fare,miles\nS,G,1,2", "which column is the cost"),
        ("S;G;1,500", "two readings"),
        ("S A 1\nA\nA G 1", "line 2, column 1: expected two nodes"),
        ("S A 1\nA G 1 2", "line 2, column 1: expected two nodes"),
        ("S,A,1\n,G,1", "line 2, column 1: a node's name is missing"),
        ("S: A 3\nA: G", "line 1, column 6: '3' looks like a cost"),
        ("A B\nB G", "give --start with a node such as 'A'"),
        ("{'S': {'G': -1}}", "from 'S' to 'G' costs -1"),
        ("{'S': 3}", "the neighbours of 'S'"),
        ("{'S': open('x')}", "more than names"),
        ("{'S': ['G'],\n 'G' []}", "line 2"),
        ("", "no edges"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        Graph.parse(text)


def test_an_end_must_be_a_node():
    with pytest.raises(InputError, match="the goal 'Z' is no node"):
        Graph(MAPPING, "S", "Z")
    with pytest.raises(InputError, match="the start 'Z' is no node"):
        solve(Graph(MAPPING, "S", "G"), start="Z")


def test_damaged_files_give_a_graph_or_an_input_error():
    outcomes = set()
    for data in damaged(list(FORMS.values()), 2500):
        try:
            graph = Graph.load(data)
            outcomes.add(all(c >= 0 for steps in graph.edges.values() for c in steps.values()))
        except InputError as error:
            outcomes.add("error" if str(error).isprintable() else str(error))
    assert outcomes == {True, "error"}
