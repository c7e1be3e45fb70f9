"""Options at the end of a file, one to a line, so that a saved puzzle loads whole.

>>> without_options(with_options("S.G", neighbours=8, terrain=None), "neighbours", "terrain")
('S.G', {'neighbours': '8'})
"""

import re
from collections.abc import Mapping

from searchkit.text import Ambiguous, Choice


def two_readings(meanings: Mapping[str, str]) -> Ambiguous:
    """The error for an input that fits several formats, with what it would be in each."""
    choices = [Choice("format", name, meaning) for name, meaning in meanings.items()]
    return Ambiguous("the input can be read in more than one way", choices)


def with_options(text: str, **options: object) -> str:
    """`text`, and a line such as `--neighbours 8` for each option that is not None."""
    lines = [f"--{name} {value}" for name, value in options.items() if value is not None]
    return "\n".join([text, *lines, ""])


def options_in(text: str) -> set[str]:
    """The names of the options that lines of `text` give."""
    return set(re.findall(r"^--([a-z]+) ", text, re.MULTILINE))


def without_options(text: str, *names: str) -> tuple[str, dict[str, str]]:
    """`text` less its last lines that give one of `names`, and what those lines give."""
    options: dict[str, str] = {}
    while "--" in text:
        before, _, line = text.rstrip().rpartition("\n")
        flag, _, value = line.partition(" ")
        if not (flag.startswith("--") and flag[2:] in set(names) - set(options)):
            break
        text, options[flag[2:]] = before, value.strip()
    return text, options
