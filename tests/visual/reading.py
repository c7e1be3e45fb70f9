"""A trace's data, as a saved page is given it."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple


class Node(NamedTuple):
    way: tuple[str, ...]
    """The moves that lead to it."""
    picture: int
    g: Any
    h: Any
    f: Any
    backward: bool
    dropped: bool


def recording(trace):
    return json.loads(re.search(r'id="film">(.*?)</script>', trace.html())[1])


def nodes(data):
    found = []
    for parent, picture, label, g, h, _, f, backward, dropped in data["nodes"]:
        way = (*found[parent].way, label.removeprefix("move ")) if parent >= 0 else ()
        found.append(Node(way, picture, g, h, f, backward, dropped))
    return found


def events(trace):
    """Each step as (what happened, its node, its value, its details)."""
    data = recording(trace)
    known = nodes(data)
    return [(what, known[at], value, dict(*more)) for what, at, value, *more in data["events"]]


def steps(trace):
    """Each step as (what happened, the way to its node, its value)."""
    return [(what, node.way, value) for what, node, value, _ in events(trace)]


def tally(trace):
    return Counter(what for what, *_ in recording(trace)["events"])
