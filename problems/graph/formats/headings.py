"""A table of edges under headings, which say what each column holds."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations

from problems._reading import Span, shown
from problems._tables import is_number
from problems.graph.formats.reading import NO_COSTS, Edge, Reading, cost_of
from searchkit import InputError
from searchkit.text import Ambiguous, Choice

_NODE = r"(?:node|vertex|city|town|station|stop|country|state|region|airport|id|name|code|idx)"
_FROM = re.compile(rf"{_NODE}?(?:from|source|src|origin|orig|start|u|tail|parent){_NODE}*")
_TO = re.compile(rf"{_NODE}?(?:to|target|tgt|dst|dest|destination|end|v|head|child){_NODE}*")
_NEIGHBOUR = re.compile(r"neighbou?r(?:ing)?|adjacent|borders?")
_COST = re.compile(r"cost|weight|distance|length|w")
_MEASURE = re.compile(
    r"cost|custo|kost|weight|gewicht|peso|poids|dist|length|mile|km|(?:^|in|kilo)met[er]{2}|minute|hour|second"
    r"|duration|^(?:travel)?time$|price|fare|^value$|^len$|^wt$"
)
_WAY_BACK = re.compile(r"(?:reverse|back|backward|return)(?:cost|weight|dist|length|time)")
_ASIDE = re.compile(r"|unnamed\d+|(?:edge|row)?(?:id|index|key|no|number)|label|name|type|kind")
_ONE_WAY = re.compile(r"(?:is)?(?:oneway|directed|unidirectional)")
_TWO_WAY = re.compile(r"(?:is)?(?:twoway|bothways|undirected|bidirectional)")
_PLACE = re.compile(r"x|y|lat(?:itude)?|lon(?:g|gitude)?|lng|h|heuristic")
_TRUTHS = dict.fromkeys(["true", "yes", "y", "t", "1", "1.0"], True)
_TRUTHS |= dict.fromkeys(["false", "no", "n", "f", "0", "0.0", ""], False)
_DIRECTIONS = dict.fromkeys(["directed", "oneway", "forward"], True)
_DIRECTIONS |= dict.fromkeys(["undirected", "twoway", "both", "bidirectional"], False)


def names_the_ends(headings: Sequence[Span]) -> bool:
    """Whether two of `headings` are such as `from` and `to`, or `city1` and `city2`."""
    return not any(map(is_number, headings)) and _named_ends(_plain(headings)) is not None


def names_a_measure(heading: Span) -> bool:
    return bool(_MEASURE.search(name := _plain([heading])[0]) or _COST.fullmatch(name))


def read_table(headings: list[Span], table: list[list[Span]], cost: str | None) -> Reading:
    """The edges in the rows of `table`. `cost` is the heading of their costs, if that was given."""
    for row in table:
        if len(row) > len(headings):
            raise row[len(headings)].error("this line has more fields than the headings name")
        row += [row[-1].part(len(row[-1].text))] * (len(headings) - len(row))
    names, columns = _plain(headings), [list(column) for column in zip(*table, strict=True)]
    if not columns:
        raise InputError("there are no edges in the input")
    if back := next((at for at, name in enumerate(names) if _WAY_BACK.match(name)), None):
        raise headings[back].error("a cost for the way back is not read: give each way a line")
    directions = {at: found for at, n in enumerate(names) if (found := _one_way(n, columns[at]))}
    ends = _named_ends(names) or _unnamed_ends(headings, directions, cost)
    numeric = {
        heading.text: column
        for at, (heading, column) in enumerate(zip(headings, columns, strict=True))
        if at not in (*ends, *directions)
        if heading.text == cost or names_a_measure(heading) or any(map(is_number, column))
    }
    if all(map(is_number, headings[-2:])) and cost is None:  # They are only numbered.
        cost = next(reversed(numeric), "") or NO_COSTS
    chosen = cost_heading(list(numeric), cost)
    costs = [None] * len(table) if chosen is None else map(cost_of, numeric[chosen])
    one_way = next(iter(directions.values()), [None] * len(table))
    edges = list(map(Edge, columns[ends[0]], columns[ends[1]], costs, one_way))
    note = f"edges from {headings[ends[0]]!r} to {headings[ends[1]]!r}"
    return Reading(edges, note + ("" if chosen is None else f", with the cost in {shown(chosen)}"))


def read_unheaded_table(rows: list[Span], cost: str | None) -> Reading | None:
    """Four or more columns with no headings, of which the first two, and no others, hold nodes."""
    if not rows[0].separator or len(rows[0].filled_fields()) < 4:
        return None
    table = [row.filled_fields() for row in rows]
    if len(set(map(len, table))) > 1:
        return None
    starts, ends, *others = ({cell.text for cell in column} for column in zip(*table, strict=True))
    numeric = [at for at, texts in enumerate(others, 3) if all(is_number(Span(t)) for t in texts)]
    words = {text for at, texts in enumerate(others, 3) if at not in numeric for text in texts}
    is_numbered = all(is_number(Span(text)) for text in starts)
    is_unclear = is_numbered and (len(numeric) != 1 or len(starts) == len(rows))
    has_directions = any(_plain([Span(word)])[0] in _TRUTHS | _DIRECTIONS for word in words)
    if is_unclear or has_directions or not starts & ends or words & (starts | ends):
        return None
    headings = ["from", "to", *(f"column{at}" for at in range(3, len(others) + 3))]
    only = f"column{numeric[0]}" if len(numeric) == 1 else None
    return read_table([*map(Span, headings)], table, cost or only)


def cost_heading(numeric: Sequence[str], wanted: str | None) -> str | None:
    """Which of the columns or attributes that hold numbers is the cost; None if none is."""
    plain = dict(zip(numeric, _plain([*map(Span, numeric)]), strict=True))
    if wanted == NO_COSTS:
        return None
    if wanted is not None:
        if found := [name for name in numeric if name.casefold() == wanted.casefold()]:
            return found[0]
        others = ", ".join([*map(shown, numeric[:8]), NO_COSTS])
        raise InputError(f"no costs are named {shown(wanted)}: --cost may be {others}")
    open_ = [
        name for name in numeric if plain[name] == "label" or not _ASIDE.fullmatch(plain[name])
    ]
    exact = [name for name in open_ if plain[name] in ("cost", "weight")]
    usual = [name for name in open_ if _COST.fullmatch(plain[name])]
    likely = exact or usual or [name for name in open_ if names_a_measure(Span(name))]
    if len(likely) == 1 or not open_:
        return next(iter(likely), None)
    offered = [name for name in likely or open_ if name.isprintable()][:8]
    choices = [Choice("cost", name, f"the costs in {shown(name)}") for name in offered]
    choices.append(Choice("cost", NO_COSTS, "a cost of 1 a step"))
    raise Ambiguous("it is not clear which column is the cost", choices)


def _plain(headings: Sequence[Span]) -> list[str]:
    return [re.sub(r"[\W_]", "", heading.text.lower()) for heading in headings]


def _named_ends(names: list[str]) -> tuple[int, int] | None:
    starts, ends = ([at for at, n in enumerate(names) if end.fullmatch(n)] for end in (_FROM, _TO))
    if starts and ends:
        return starts[0], ends[0]
    for (at, one), (later, other) in combinations(enumerate(names[:20]), 2):
        stem, marks = one[:-1], one[-1:] + other[-1:]
        is_node = re.fullmatch(_NODE, stem) or (len(stem) > 2 and marks == "12")
        if stem == other[:-1] and is_node and marks in ("12", "ab", "01", "uv", "ij"):
            return at, later
        if re.fullmatch(_NODE, one) and _NEIGHBOUR.match(other):
            return at, later
    return None


def _unnamed_ends(
    headings: list[Span], taken: Collection[int], cost: str | None
) -> tuple[int, int]:
    """The two columns that are nothing else, or the first two of three."""
    names = _plain(headings)
    if len(names) > 2 and any(map(_PLACE.fullmatch, names[2:])):
        raise headings[0].error("these headings are those of places: list the edges between them")
    free = [
        at
        for at, heading in enumerate(headings)
        if not (at in taken or heading.text == cost or names_a_measure(heading))
        if not _ASIDE.fullmatch(names[at]) or len(names) == 2 or (at and not names[at])
    ]
    if len(free) == 2 or len(free) == sum(map(bool, names)) == 3:
        return free[0], free[1]
    raise headings[0].error("it is not clear which columns hold the nodes: name them from and to")


def _one_way(name: str, column: list[Span]) -> list[bool | None]:
    """Whether each edge goes one way, if this column says so; or else nothing."""
    if _ONE_WAY.fullmatch(name) or _TWO_WAY.fullmatch(name):
        is_one_way = bool(_ONE_WAY.fullmatch(name))
        meanings = {word: truth == is_one_way for word, truth in _TRUTHS.items()}
        words = [cell.text.lower() for cell in column]
    else:
        meanings, words = _DIRECTIONS, _plain(column) if name in ("direction", "type") else []
        if name != "direction" and not any(word in meanings for word in words):
            return []
    for cell, word in zip(column, words, strict=True):
        if word not in meanings:
            example = "one-way or both" if meanings is _DIRECTIONS else "yes or no"
            raise cell.error(f"{cell!r} does not say whether the edge is one-way: write {example}")
    return [meanings[word] for word in words]
