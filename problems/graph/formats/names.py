"""Where one name ends and the next begins, when what parts them may also be inside them.

A name that appears whole elsewhere in the file is one name.

>>> pairs = [Span("New York Boston"), Span("Boston Salem"), Span("Santa Fe New York")]
>>> split_pairs(pairs, r"\\s+")
[('New York', 'Boston'), ('Boston', 'Salem'), ('Santa Fe', 'New York')]
"""

import re
from collections import defaultdict
from collections.abc import Collection

from problems._reading import Span
from problems.graph.formats.reading import has_words

Pair = tuple[Span, Span]
Witnesses = dict[str, set[int]]
"""For each name, the numbers of the lines that show it to be one; -1 where that is certain."""

MOST_WORDS = 8
"""In one name, where nothing but spaces or dashes marks its ends."""


def split_pairs(lines: list[Span], gap: str, known: Collection[str] = ()) -> list[Pair]:
    """The two names on each line, which a match of `gap` parts. Raises where that is not clear."""
    ways = [_ways_to_split(line, gap) for line in lines]
    names = {*known, *(name.text for each in ways if len(each) == 1 for name in each[0])}
    open_lines = {number: each for number, each in enumerate(ways) if len(each) > 1}
    firsts, lasts = ({way[n].text for each in open_lines.values() for way in each} for n in (0, 1))
    witnesses: Witnesses = defaultdict(set, {name: {-1} for name in names | (firsts & lasts)})
    _add_partners(witnesses, open_lines)
    return [
        _the_one(line, _likeliest(ways[number], number, witnesses))
        for number, line in enumerate(lines)
    ]


def split_names(text: Span, known: Collection[str]) -> list[Span]:
    """The words of `text`, with those joined that spell a `known` name."""
    words, names, at = text.fields(), [], 0
    while at < len(words):
        spans = (joined(words[at:end]) for end in range(at + MOST_WORDS, at + 1, -1))
        may_join = " " in text.text and at + 1 < len(words)
        name = next((span for span in spans if span.text in known), None) if may_join else None
        names.append(name or words[at])
        at += len(name.text.split()) if name else 1
    return names


def joined(words: list[Span]) -> Span:
    """The words as one name."""
    return words[0]._replace(text=" ".join(word.text for word in words))


def _ways_to_split(line: Span, gap: str) -> list[Pair]:
    gaps = list(re.finditer(gap, line.text))
    ways = [
        (line.part(0, each.start()), line.part(each.end()))
        for each in (gaps if len(gaps) < 2 * MOST_WORDS else ())
    ]
    return [way for way in ways if len(ways) == 1 or all(map(_may_be_a_name, way))]


def _may_be_a_name(name: Span) -> bool:
    """Letters and numbers, such as `B C` or `2 5`, do not join up into one."""
    return len(name.text.split()) == 1 or has_words([name.text])


def _add_partners(witnesses: Witnesses, open_lines: dict[int, list[Pair]]) -> None:
    """What stands beside a known name is a name too, which may settle a further line."""
    lines_with = defaultdict(list)
    for number, ways in open_lines.items():
        for name in {name.text for way in ways for name in way}:
            lines_with[name].append(number)
    waiting = sorted(witnesses.keys() & lines_with.keys())
    while waiting:
        for number in lines_with[waiting.pop()]:
            best = _likeliest(open_lines[number], number, witnesses)
            for end in best[0] if len(best) == 1 else ():
                waiting += [end.text] if end.text not in witnesses else []
                witnesses[end.text].add(number)


def _likeliest(ways: list[Pair], line: int, witnesses: Witnesses) -> list[Pair]:
    """The ways that give the most names which some other line has."""
    scores = [sum(not witnesses.get(end.text, set()) <= {line} for end in way) for way in ways]
    return [way for way, score in zip(ways, scores, strict=True) if score == max(scores)]


def _the_one(line: Span, ways: list[Pair]) -> Pair:
    if not ways:
        raise line.error(f"expected two nodes and perhaps a cost, such as A B 3, not {line!r}")
    if len(ways) > 1:
        raise line.error(
            f"it is not clear where the first name ends in {line!r}: put a comma between "
            "the nodes, or begin a remark with #"
        )
    return ways[0]
