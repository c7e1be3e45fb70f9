"""The formats that networkx reads for us. It comes with the `graphs` extra."""

import re
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from io import StringIO
from typing import Any

from problems._reading import Span, filled_lines
from problems.graph.formats.names import split_pairs
from problems.graph.formats.reading import Reading
from problems.graph.formats.values import check_size, read_values
from searchkit import InputError

_ATTRIBUTES = re.compile(r"""[ \t,;]\{(?:\}|["'].*\})[ \t]*$""", re.M)
_STAMP = re.compile(r"^# GMT \w{3} \w{3} +\d+ [\d:]{8} \d{4}$", re.M)
"""What networkx writes above an adjacency list."""
_STATES_DIRECTION = "GraphML", "GEXF", "GML", "Pajek", "node-link JSON"


def read_network(text: str, cost: str | None) -> Reading | None:
    """The graph, if `text` is in one of networkx's formats other than JSON."""
    if re.match(r"\s*<[?!a-z]", text) and (tag := re.search(r"<(graphml|gexf)\b", text)):
        if "<!ENTITY" in text:
            raise InputError("XML that declares entities is not read: save the graph without them")
        if len(re.findall(r"<graph[\s>]", text)) > 1:
            raise InputError("the file holds more than one graph: give one alone")
        if tag[1] == "gexf":
            return _read("GEXF", text, lambda nx: nx.read_gexf(StringIO(text.strip())), cost)
        return _read("GraphML", text, lambda nx: nx.parse_graphml(text.strip()), cost)
    if re.search(r"^[ \t]*graph\s*\[", text, re.M) and re.search(r"\bnode\s*\[", text):
        return _read("GML", text, lambda nx: _gml(nx, text), cost)
    if re.search(r"^\*vertices[ \t]+\d", text, re.I | re.M):
        return _read("Pajek", text, lambda nx: _pajek(nx, text), cost)
    return _read_lines(text, cost)


def _read_lines(text: str, cost: str | None) -> Reading | None:
    """The formats in which networkx writes an edge or a node on each line."""
    is_a_literal = re.search(r"(?:^|[=:])\s*[\[{]", text[: text.find("{") + 1], re.M)
    has_attributes = _ATTRIBUTES.search(text) and not is_a_literal
    # Without networkx, an adjacency list is left to the format `lists`.
    if not (has_attributes or (_STAMP.search(text[:4096]) and find_spec("networkx"))):
        return None
    lines = [line for line in filled_lines(text) if not line.text.lstrip().startswith("#")]
    if not has_attributes:
        return _read("an adjacency list", text, _adjacency_list(lines), cost)
    if lines and re.fullmatch(r"[^{]+ \d+", lines[0].text):
        return _read("a multiline adjacency list", text, _multiline_list(lines), cost)
    return _read("an edge list with attributes", text, _edge_list(lines), cost)


def read_node_link(data: Mapping[str, Any], cost: str | None) -> Reading:
    """`data` has "nodes"; and "links", "edges" or "adjacency"."""

    def parse(nx: Any) -> Any:
        if "adjacency" in data:
            return nx.adjacency_graph(data)
        key = "links" if "links" in data else "edges"
        graph = nx.node_link_graph(data, directed=True, edges=key)  # Unless `data` says not.
        if len(graph) > len(data["nodes"]):  # D3 may link the nodes by their places in the list.
            raise InputError("a link names a node that is not the id of any in the list of nodes")
        return graph

    return _read("node-link JSON" if "directed" in data else "JSON", "", parse, cost)


def _read(form: str, text: str, parse: Callable[[Any], Any], cost: str | None) -> Reading:
    check_size(text, form)
    if not find_spec("networkx"):
        raise InputError(f"reading {form} needs the graphs extra: pip install networkx")
    import networkx

    try:
        graph = parse(networkx)
    except InputError:
        raise
    except Exception as error:  # networkx has no one class for a damaged file.
        raise InputError(f"the input cannot be read as {form}: {str(error)!r:.200}") from None
    defaults = graph.graph.get("edge_default", {})
    steps = [(node, other, defaults | data) for node, other, data in graph.edges(data=True)]
    one_way = (graph.is_directed() or None) if form in _STATES_DIRECTION else None
    reading = read_values(graph, steps, one_way, cost)
    return reading._replace(note=form + reading.note)


def _gml(nx: Any, text: str) -> Any:
    """Nodes go by their labels, if each has one of its own. An edge may be listed twice."""
    if not re.search(r"\bmultigraph\s+1", text):
        text = re.sub(r"^([ \t]*graph\s*\[)", r"\1 multigraph 1 ", text, count=1, flags=re.M)
    graph = nx.parse_gml(text, label=None)
    labels = nx.get_node_attributes(graph, "label")
    return nx.relabel_nodes(graph, labels) if len({*labels.values()}) == len(graph) else graph


def _pajek(nx: Any, text: str) -> Any:
    """networkx reads one section of edges, and passes over any other without a word."""
    sections = re.findall(r"^\*(?!network|vertices)(\w+)", text, re.I | re.M)
    if [section.lower() for section in sections] not in (["edges"], ["arcs"]):
        raise InputError("a Pajek file is read only if it has one section, *Edges or *Arcs")
    return nx.parse_pajek([line.text for line in filled_lines(text)])


def _adjacency_list(lines: list[Span]) -> Callable[[Any], Any]:
    """Every node has a line. A word that has none is part of a name, whose ends are lost."""
    separator = next(filter(None, (line.separator for line in lines)), None)
    table = [line.text.strip().split(separator) for line in lines]
    nodes = {names[0] for names in table}
    for line, names in zip(lines, table, strict=True):
        if len(nodes) < len(lines) or not nodes.issuperset(names):
            raise line.error(
                "it is not clear where the first name ends, as some names have spaces: "
                "write the list with delimiter=','"
            )
    return lambda nx: nx.parse_adjlist(map("\t".join, table), "\0", "\t", nx.DiGraph)


def _multiline_list(lines: list[Span]) -> Callable[[Any], Any]:
    """A tab takes the place of the space after each name, which may have spaces of its own."""
    parted = [re.sub(r" (?=\{|\d+$)", "\t", line.text, count=1) for line in lines]
    return lambda nx: nx.parse_multiline_adjlist(iter(parted), "\0", "\t", nx.MultiDiGraph)


def _edge_list(lines: list[Span]) -> Callable[[Any], Any]:
    """networkx writes names with their spaces, but would read them back as several."""
    matches = [_ATTRIBUTES.search(line.text) for line in lines]
    heads = [
        line.part(0, match.start() if match else None).stripped()
        for line, match in zip(lines, matches, strict=True)
    ]
    is_parted = all(head.separator for head in heads)
    pairs = split_pairs(heads, r"\s*[,;\t]\s*" if is_parted else r"\s+")
    parted = [
        f"{node.text}\t{other.text}\t{match[0][1:].strip() if match else {}}"
        for (node, other), match in zip(pairs, matches, strict=True)
    ]
    return lambda nx: nx.parse_edgelist(parted, None, "\t", nx.MultiDiGraph)
