"""Options at the end of a file, one to a line, so that a saved puzzle loads whole.

>>> without_options(with_options("S.G", neighbours=8, terrain=None), "neighbours", "terrain")
('S.G', {'neighbours': '8'})
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from searchkit import InputError


class LacksOptions(InputError):
    """The input cannot be read without some options, for which the page may take `guesses`."""

    def __init__(
        self, message: str, guesses: Mapping[str, str] | None = None, note: str = ""
    ) -> None:
        super().__init__(message)
        self._guess = guesses or {}, note

    def __guess__(self) -> tuple[Mapping[str, str], str]:
        return self._guess


class Choice(NamedTuple):
    """One way to read an input: the option that asks for it, and what the input then is."""

    option: str
    value: str
    meaning: str

    def __str__(self) -> str:
        value = "" if self.value == "yes" else f" {self.value}"
        return f"--{self.option}{value} for {self.meaning}"


class Ambiguous(InputError):
    """The input leaves a doubt, which any of `choices` settles. The page has a button for each."""

    def __init__(self, cause: object, choices: Sequence[Choice] = ()) -> None:
        advice = ", or ".join(map(str, choices))
        super().__init__(f"{cause}; give {advice}" if choices else cause)
        self._cause, self._choices = str(cause), choices

    def __choices__(self) -> tuple[str, Sequence[tuple[str, str, str]]]:
        return self._cause, self._choices


def two_readings(meanings: Mapping[str, str]) -> Ambiguous:
    """The error for an input that fits several formats, with what it would be in each."""
    choices = [Choice("format", name, meaning) for name, meaning in meanings.items()]
    return Ambiguous("the input can be read in more than one way", choices)


def with_options(text: str, **options: object) -> str:
    """`text`, and a line such as `--neighbours 8` for each option that is not None."""
    lines = [f"--{name} {value}" for name, value in options.items() if value is not None]
    return "\n".join([text, *lines, ""])


def without_options(text: str, *names: str) -> tuple[str, dict[str, str]]:
    """`text` less its last lines that give one of `names`, and what those lines give."""
    options: dict[str, str] = {}
    while True:
        before, _, line = text.rstrip().rpartition("\n")
        flag, _, value = line.partition(" ")
        if not (flag.startswith("--") and flag[2:] in set(names) - set(options)):
            return text, options
        text, options[flag[2:]] = before, value.strip()
