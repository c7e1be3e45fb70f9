"""A random graph, written in any style that we read, comes back the same or is refused."""

import csv
import json
from io import BytesIO, StringIO
from random import Random

import networkx as nx
import pandas as pd
import pytest

from problems.graph import Graph
from searchkit import InputError
from tests.problems.forms import lines, table_forms

pytestmark = pytest.mark.filterwarnings("error")

SEEDS = range(12)
NAMES = {
    "letters": list("ABCDEFGH"),
    "from 0": list("01234567"),
    "from 1": list("12345678"),
    "words": ["Rome", "Oslo", "Bern", "Riga", "Lyon", "York", "Cork", "Graz"],
    "keywords": ["u", "v", "w", "a", "c", "e", "p", "Depot"],
    "spaces": [
        "New York",
        "Salem",
        "San Luis Obispo",
        "York",
        "Santa Fe",
        "Reno",
        "El Paso",
        "Waco",
    ],
    "digits": ["Gate 1", "Gate 2", "n3", "Hall", "Pier 39", "R2D2", "5th Avenue", "66"],
    "dashes": [
        "Stoke-on-Trent",
        "Derby",
        "a-1",
        "a-2",
        "Baden-Baden",
        "Aix",
        "Saint-Malo",
        "x-ray",
    ],
}


def random_graph(random, names, is_priced):
    """Connected, with its nodes and its edges in no order."""
    nodes = names[: random.randint(3, len(names))]
    order = random.sample(nodes, len(nodes))
    pairs = [(node, random.choice(order[:at])) for at, node in enumerate(order) if at]
    pairs += [random.sample(nodes, 2) for _ in range(random.randint(0, 4))]
    costs = random.choice([[1, 2, 3], [2, 2.5, 40], range(1, 100)])
    network = nx.Graph()
    network.add_nodes_from(nodes if random.random() < 0.5 else order)
    for pair in random.sample(pairs, len(pairs)):
        network.add_edge(*pair, **({"weight": random.choice(costs)} if is_priced else {}))
    return network


def rows_of(network):
    return [[node, other, *map(str, data.values())] for node, other, data in network.edges.data()]


def written(write, network):
    write(network, file := BytesIO())
    return file.getvalue()


def as_csv(rows):
    csv.writer(file := StringIO()).writerows(rows)
    return file.getvalue()


def library_forms(network):
    """Those in which the ends of every name are marked."""
    edges, matrix = nx.to_pandas_edgelist(network), nx.to_pandas_adjacency(network)
    return {
        "GraphML": written(nx.write_graphml, network),
        "GML": written(nx.write_gml, network),
        "GEXF": written(nx.write_gexf, network),
        "Pajek": written(nx.write_pajek, network),
        "node-link": json.dumps(nx.node_link_data(network, edges="edges")),
        "node-link with links": json.dumps(nx.node_link_data(network, edges="links"), indent=1),
        "adjacency data": json.dumps(nx.adjacency_data(network)),
        "dict of dicts": str(nx.to_dict_of_dicts(network)),
        "pandas": edges.to_csv(),
        "pandas, no index": edges.to_csv(index=False),
        "pandas, no names": pd.DataFrame(rows_of(network)).to_csv(),
        "pandas, more columns": edges.assign(id=range(len(edges)), note="a, b").to_csv(),
        "pandas JSON": edges.to_json(),
        "pandas records": edges.to_json(orient="records"),
        "pandas matrix": matrix.to_csv(),
        "pandas matrix, no index": matrix.to_csv(index=False),
        "csv": as_csv(rows_of(network)),
        "csv with headings": as_csv([list(edges), *rows_of(network)]),
    }


def spaced_library_forms(network):
    """networkx parts names by spaces here, whether or not they have spaces in them."""
    forms = {
        "edge list": written(nx.write_edgelist, network),
        "weighted edge list": written(nx.write_weighted_edgelist, network),
        "multiline adjacency list": written(nx.write_multiline_adjlist, network),
    }
    if not nx.is_weighted(network):
        forms["adjacency list"] = written(nx.write_adjlist, network)
    return forms


def typed_forms(network):
    rows = rows_of(network)
    costs = {
        node: {to: data.get("weight") for to, data in network[node].items()} for node in network
    }

    def listed(pattern, gap, head="{}: "):
        return "".join(
            head.format(node) + gap.join(pattern.format(*step) for step in steps.items()) + "\n"
            for node, steps in costs.items()
        )

    def linked(link, end="\n"):
        return end.join(" ".join([link.join(row[:2]), *row[2:]]) for row in rows)

    forms = table_forms(rows) | {
        "size": f"{len(network)} {len(rows)}\n{lines(rows)}",
        "title and size": f"Roads\n{len(network)}\n{lines(rows)}",
        "dashes": linked("-"),
        "dashes in a line": linked("-", ", "),
        "spaced dashes": linked(" - "),
        "arrows": linked(" <-> "),
        "decimal commas": lines(rows).replace(".", ","),
    }
    # These change the names; and the title of the last, two words and a number, is an edge.
    del forms["lower case"], forms["floats"], forms["cp1252"]
    if not nx.is_weighted(network):
        return forms | {
            "colons": listed("{}", " "),
            "colons and commas": listed("{}", ", "),
            "lists": listed("{}", " ", "{} "),
            "dictionary": str({node: list(steps) for node, steps in costs.items()}),
        }
    return forms | {
        "headings": "cost,to,from\n" + lines([row[::-1] for row in rows], ","),
        "spaced headings": "from to cost\n" + lines(rows),
        "pairs": listed("{},{}", "\t", "{}\t"),
        "brackets": listed("{}({})", ", "),
        "costs after colons": listed("{}:{}", ",", "{},"),
        "costs after spaces": listed("{} {}", ", "),
        "costs in turn": listed("{} {}", " "),
        "dictionary": str(costs),
        "costs first": str({n: [(c, to) for to, c in steps.items()] for n, steps in costs.items()}),
    }


def framed_forms(network):
    """With the nodes, the ends or an end mark around the edges; and the rarer spellings."""
    rows, nodes = rows_of(network), list(network)
    edges, counts = lines(rows, ","), f"{len(nodes)} {len(rows)}"
    places = [[str(nodes.index(row[0])), str(nodes.index(row[1])), *row[2:]] for row in rows]
    records = [
        {"id": node, "neighbours": [{"to": to, **data} for to, data in network[node].items()]}
        for node in nodes
    ]
    links = (
        f'"{row[0]}" -- "{row[1]}"' + "".join(f" [weight={w}]" for w in row[2:]) for row in rows
    )
    forms = {
        "nodes on lines": "\n".join([counts, *nodes, edges]),
        "nodes on a line": "\n".join([counts, ",".join(nodes), edges]),
        "sections": "\n".join(["Nodes:", *nodes, "Edges:", edges]),
        "start below": f"{counts}\n{edges}\n{nodes[0]}",
        "undirected": f"{counts} undirected\n{edges}",
        "end mark": f"{edges}\n-1",
        "stray tab": lines(rows).replace("\n", "\t\n", 1),
        "stray comma": lines(rows).replace("\n", ",\n", 1),
        "DOT": "graph {\n" + ";\n".join(links) + "\n}",
        "records": json.dumps(records),
    }
    if not any(map(str.isdecimal, nodes)):
        forms["places"] = "\n".join([counts, *nodes, lines(places)])
    if not nx.is_weighted(network):
        return forms
    placed = [f"{node},{at},-{at}.5" for at, node in enumerate(nodes)]
    return forms | {
        "coordinates": "\n".join([counts, *placed, edges]),
        "both ends below": f"{counts}\n{edges}\n{nodes[0]},{nodes[1]}",
        "slashes": lines(rows, "/"),
        "units": "".join(f"{','.join(row)} km\n" for row in rows),
    }


def refusals(write, names):
    """The error of each form that is refused, and the number of forms. No other is misread."""
    errors, total = [], 0
    for seed in SEEDS:
        network = random_graph(Random(seed), NAMES[names], is_priced=seed % 2)
        expected = {n: {to: d.get("weight", 1) for to, d in network[n].items()} for n in network}
        end = next(iter(network))
        for name, data in write(network).items():
            total += 1
            try:
                graph = Graph.load(
                    data.encode() if isinstance(data, str) else data, start=end, goal=end
                )
            except InputError as error:
                errors.append((name, data, error))
            else:
                assert graph.edges == expected, (name, data)
    return errors, total


def is_ambiguity(error):
    return hasattr(error, "choices") or "not clear where the first name ends" in str(error)


@pytest.mark.parametrize("names", NAMES)
def test_what_libraries_write_is_read_unless_it_is_ambiguous(names):
    errors, total = refusals(library_forms, names)
    assert [each for each in errors if not is_ambiguity(each[2])] == []
    assert len(errors) < total / 20


@pytest.mark.parametrize("names", NAMES)
def test_what_networkx_parts_by_spaces(names):
    errors, total = refusals(spaced_library_forms, names)
    others = [error for _, _, error in errors if not is_ambiguity(error)]
    # In `Hall Gate 1`, the number may be a cost that other lines lack.
    assert all(names == "digits" and "has no cost" in str(error) for error in others)
    assert len(errors) < total / (2 if " " in "".join(NAMES[names]) else 10)


@pytest.mark.parametrize("names", NAMES)
def test_what_people_type(names):
    errors, total = refusals(typed_forms, names)
    assert len(errors) < total / (2 if " " in "".join(NAMES[names]) else 8)


@pytest.mark.parametrize("names", NAMES)
def test_what_people_put_around_the_edges(names):
    errors, total = refusals(framed_forms, names)
    assert len(errors) < total / (3 if " " in "".join(NAMES[names]) else 6)
