"""Neighbours in records, such as `{"id": "A", "neighbours": [{"to": "B", "weight": 3}]}`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from problems._reading import shown
from searchkit import InputError

_NAME = re.compile(r"id|identifier|name|node|vertex|city|label", re.I)
_NEIGHBOURS = re.compile(r"neighbou?rs|adjacen(?:t|ts|cies)|connections|edges", re.I)
COSTS = re.compile(r"costs|weights|distances", re.I)
_TO = re.compile(rf"to|target|dest(?:ination)?|neighbou?r|{_NAME.pattern}", re.I)


def by_node(value: Any) -> dict[Any, Any] | None:
    """Each node's neighbours, from a record for each that has its name and lists them."""
    if isinstance(value, dict) and list(value) in (["nodes"], ["vertices"]):
        [value] = value.values()
    records = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(records, list) or not all(isinstance(one, dict) for one in records):
        return None
    graph = {}
    for at, record in zip(value, records, strict=True):
        name = at if isinstance(value, dict) else record.get(matching_key(record, _NAME))
        neighbours = record.get(matching_key(record, _NEIGHBOURS))
        if not isinstance(name, str | int) or not isinstance(neighbours, list | dict):
            return None
        if name in graph:
            raise InputError(f"the node {shown(name)} has two records: join them")
        others = (each for each in record.values() if each is not neighbours)
        if (costs := record.get(matching_key(record, COSTS))) is not None:
            if not isinstance(costs, list) or len(costs) != len(neighbours):
                raise InputError(f"{shown(name)} must have a cost for each of its neighbours")
            neighbours = list(zip(neighbours, costs, strict=True))
        elif any(isinstance(each, list | dict) for each in others):
            return None
        graph[name] = neighbours
    return graph


def by_neighbour(neighbours: Any) -> Any:
    """Records such as `{"to": "B", "weight": 3}`, as a dictionary from each neighbour."""
    if not isinstance(neighbours, list) or not all(isinstance(one, dict) for one in neighbours):
        return neighbours
    keys = [matching_key(one, _TO) for one in neighbours]
    pairs = [(one.get(key), one) for one, key in zip(neighbours, keys, strict=True)]
    if not all(isinstance(name, str | int) for name, _ in pairs):
        return neighbours
    check_keys(name for name, _ in pairs)
    return {name: {k: one[k] for k in one if not _TO.fullmatch(str(k))} for name, one in pairs}


def matching_key(record: dict[Any, Any], pattern: re.Pattern[str]) -> Any:
    return next((key for key in record if pattern.fullmatch(str(key))), None)


def check_keys(keys: Iterable[Any]) -> None:
    """Of two entries under one key, Python would drop the first."""
    for key, times in Counter(keys).items():
        if times > 1:
            raise InputError(f"the key {shown(key)} comes twice in one dictionary: join the two")
