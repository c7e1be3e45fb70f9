"""What a row is, and the bench on which it is measured: each workload in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple, TypeVar, cast

from benchmarks.stopwatch import ANSWER, Measure

T = TypeVar("T")

ROOT = Path(__file__).parent.parent

_LEAST_PAIRS, _MOST_PAIRS, _SECONDS = 5, 41, 8


class Skipped(Exception):
    """A row lacks something that it needs."""


class Failed(Exception):
    """A workload crashed, or gave the wrong answer."""


@dataclass
class Bench:
    """The settings of one run of the table, and what it has measured so far.

    Attributes:
        data: The folder of public data, without which instances are seeded.
        peers: The environment that holds the peers.
        long: Whether to run what takes minutes or gigabytes.
        cold: Whether each workload starts with an empty cache.
        source: The checkout whose workloads and searchkit are run.
    """

    data: Path | None = None
    peers: Path = ROOT / ".venv-peers"
    long: bool = False
    cold: bool = True
    source: Path = ROOT
    _known: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def time(self, target: str, runs: int | None = None, **arguments: Any) -> Measure:
        """Measure the workload `target`, such as "ours.puzzles.queens"."""
        request = json.dumps([target, arguments, runs], sort_keys=True)

        def measure() -> Measure:
            with self.stopwatch(target.startswith("peers.")) as ask:
                return ask(request)

        return self.once(request, measure)

    def once(self, key: Hashable, measure: Callable[[], T]) -> T:
        """What `measure` gives, which several rows may share."""
        if key not in self._known:
            self._known[key] = measure()
        return cast(T, self._known[key])

    @contextmanager
    def stopwatch(self, of_peer: bool = False) -> Iterator[Callable[[str], Measure]]:
        """A process that measures what it is asked to."""
        python = os.path.abspath(self.peers / "bin/python" if of_peer else sys.executable)
        if not Path(python).exists():
            raise Skipped("the peers are not installed: use make bench")
        with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+") as errors:
            settings = {"PYTHONPATH": str(self.source)}
            settings |= {"SEARCHKIT_CACHE": cache} if self.cold else {}
            with subprocess.Popen(
                [python, "-P", ROOT / "benchmarks/stopwatch.py"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=self.source,
                env=os.environ | settings,
            ) as process:

                def ask(request: str) -> Measure:
                    assert process.stdout is not None
                    print(request, file=process.stdin, flush=True)
                    for line in process.stdout:
                        if line.startswith(ANSWER):
                            return Measure(*json.loads(line.removeprefix(ANSWER)))
                    errors.seek(0)
                    raise Failed(f"{request:.60} ended with {process.wait()}\n{errors.read()}")

                yield ask


@dataclass
class _Lap(Bench):
    """Measures one run at a time, in a process that stays."""

    ask: Callable[[str], Measure] | None = None

    def time(self, target: str, runs: int | None = None, **arguments: Any) -> Measure:
        assert self.ask is not None
        return self.ask(json.dumps([target, arguments, 1]))


Side = Callable[[Bench], Measure]
"""One side of a comparison."""


def in_turns(one: tuple[Side, Bench], other: tuple[Side, Bench]) -> tuple[Measure, Measure]:
    """Two sides run by turns, so that a slow spell of the machine hits both: the median pair."""
    with one[1].stopwatch() as first, other[1].stopwatch() as second:
        laps = _Lap(one[1].data, ask=first), _Lap(other[1].data, ask=second)
        pairs = [(one[0](laps[0]), other[0](laps[1]))]  # this one compiles, too
        enough = time.monotonic() + _SECONDS
        while len(pairs) < _LEAST_PAIRS or (len(pairs) < _MOST_PAIRS and time.monotonic() < enough):
            pairs.append((one[0](laps[0]), other[0](laps[1])))
    return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[len(pairs) // 2]


class Outcome(NamedTuple):
    """The figure that a row is judged by, and the measures behind it."""

    figure: float
    ours: Measure | None = None
    peer: Measure | None = None
    note: str = ""


class Row(NamedTuple):
    """One line of the table. `unit` follows the figure, which has a `least` or a `most`.

    A `caveat` says why the comparison flatters us.
    """

    name: str
    work: str
    peer: str
    unit: str
    measure: Callable[[Bench], Outcome]
    least: float | None = None
    most: float | None = None
    caveat: str = ""


def agree(one: Any, other: Any) -> None:
    """Raise unless two answers are the same."""
    if one != other:
        raise Failed(f"the answers differ: {one!r:.200} and {other!r:.200}")


def speed_up(ours: Measure, peer: Measure) -> Outcome:
    """How many times as fast we are, at the same answer."""
    agree(ours.answer, peer.answer)
    return Outcome(peer.seconds / ours.seconds, ours, peer)


def time_share(ours: Measure, peer: Measure) -> Outcome:
    """How many times as long we take, at the same answer."""
    agree(ours.answer, peer.answer)
    return Outcome(ours.seconds / peer.seconds, ours, peer)


def worst(outcomes: dict[str, Outcome]) -> Outcome:
    """The highest figure, with all of them in its note."""
    each = ", ".join(f"{name} {outcome.figure:.3g}" for name, outcome in outcomes.items())
    return max(outcomes.values(), key=lambda outcome: outcome.figure)._replace(note=each)


def mean(outcomes: dict[str, Outcome]) -> Outcome:
    """The geometric mean of the figures, with all of them in its note."""
    figures = [outcome.figure for outcome in outcomes.values()]
    return Outcome(geometric_mean(figures), note=worst(outcomes).note)


def faster(
    name: str, work: str, peer: str, ours: Side, theirs: Side, least: float, caveat: str = ""
) -> Row:
    row = Row(name, work, peer, "× as fast", lambda b: speed_up(ours(b), theirs(b)))
    return row._replace(least=least, caveat=caveat)


def within(name: str, work: str, peer: str, ours: Side, theirs: Side, most: float) -> Row:
    return Row(name, work, peer, "× the time", lambda b: time_share(ours(b), theirs(b)), most=most)
