"""What a row is, and the bench on which it is measured: each workload in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from benchmarks.stopwatch import Measure

ROOT = Path(__file__).parent.parent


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
    _known: dict[str, Measure] = field(default_factory=dict, init=False)

    def time(self, target: str, runs: int | None = None, **arguments: Any) -> Measure:
        """Measure the workload `target`, such as "ours.puzzles.queens"."""
        request = json.dumps([target, arguments, runs], sort_keys=True)
        if request not in self._known:
            python = self.peers / "bin/python" if target.startswith("peers.") else sys.executable
            if not Path(python).exists():
                raise Skipped("the peers are not installed: use make bench")
            with tempfile.TemporaryDirectory() as cache:
                done = subprocess.run(
                    [os.path.abspath(python), "-m", "benchmarks.stopwatch"],
                    input=request,
                    capture_output=True,
                    text=True,
                    cwd=self.source,
                    env=os.environ | ({"SEARCHKIT_CACHE": cache} if self.cold else {}),
                )
            if done.returncode:
                raise Failed(f"{target} ended with status {done.returncode}\n{done.stderr}")
            self._known[request] = Measure(*json.loads(done.stdout.splitlines()[-1]))
        return self._known[request]


Side = Callable[[Bench], Measure]
"""One side of a comparison."""


def in_turns(*entrants: tuple[Side, Bench], rounds: int = 3) -> list[Measure]:
    """The best measure of each. They take turns, so that a slow spell of the machine hits all."""
    measures = [[side(replace(bench)) for side, bench in entrants] for _ in range(rounds)]
    return [min(own, key=lambda each: each.seconds) for own in zip(*measures, strict=True)]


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
