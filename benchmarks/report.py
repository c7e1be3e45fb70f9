"""The results as a table and a plot, for the terminal and for docs/performance.md."""

import math
import os
import platform
import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Outcome, Row
from benchmarks.stopwatch import Measure

HEADINGS = ("Row", "Work", "Against", "searchkit", "Peer", "Result", "Target", "Met")
DETAILS = ("Nodes", "Peer's", "Peak MB", "Peer's", "First run")
_BEGIN, _END = "<!-- results -->\n", "<!-- /results -->"
_OUTSIDE = {"C", "heapq loop", "simpleai", "aima3", "didppy", "pyastar2d", "networkx", "CP-SAT"}
_OUTSIDE |= {"bitbully", "easyAI", "python-constraint2"}


class Line(NamedTuple):
    """A row and what came of it; without an outcome, `trouble` says why."""

    row: Row
    outcome: Outcome | None
    trouble: str = ""

    @property
    def met(self) -> bool | None:
        row = self.row
        if self.outcome is None or (row.least is None and row.most is None):
            return None
        return (row.least or 0) <= self.outcome.figure <= (row.most or math.inf)

    @property
    def result(self) -> str:
        return _number(self.outcome.figure) + self.row.unit if self.outcome else self.trouble

    def cells(self) -> list[str]:
        row = self.row
        _, ours, peer, _ = self.outcome or Outcome(0)
        target = f"≥ {row.least:,.10g}" if row.least else f"≤ {row.most:,.10g}" if row.most else ""
        (time, nodes, memory), (peer_time, peer_nodes, peer_memory) = _facts(ours), _facts(peer)
        return [
            *(row.name, row.work, row.peer, time, peer_time),
            self.result,
            target,
            {True: "yes", False: "NO", None: ""}[self.met],
            *(
                nodes,
                peer_nodes,
                memory,
                peer_memory,
                _seconds(ours.first) if ours and ours.first else "",
            ),
        ]


def table(lines: list[Line]) -> str:
    """Markdown whose columns line up, with the rows' notes below it."""
    grid = _markdown((*HEADINGS, *DETAILS), [line.cells() for line in lines])
    return "\n".join([grid, "", *_notes(lines)]).rstrip()


def _notes(lines: list[Line]) -> list[str]:
    notes = [f"- `{row.name}`: {got.note}" for row, got, _ in lines if got and got.note]
    return notes + [f"- `{row.name}` is unfair: {row.caveat}" for row, *_ in lines if row.caveat]


def _markdown(headings: tuple[str, ...], cells: list[list[str]]) -> str:
    rows = [[*headings], *cells]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)


def projections(lines: list[Line]) -> str:
    """A list of what was worked out, and not measured."""
    return "\n".join(
        f"- Projected for {line.row.work}: {line.result}, from {line.outcome.note}"
        for line in lines
        if line.outcome
    )


def machine() -> str:
    """The hardware and the Python that ran the rows."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.machine()
    python = f"Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"


def plot(lines: list[Line]) -> str:
    """An SVG of our speed as a multiple of each outside peer's, on a log scale."""
    bars = [
        (row, got.figure**-1 if row.unit == "× the time" else got.figure)
        for row, got, _ in lines
        if got and got.peer and row.peer in _OUTSIDE
    ]
    bars.sort(key=lambda bar: -bar[1])
    powers = [math.log10(speed) for _, speed in bars]
    low, high = math.floor(min([-1, *powers])), math.ceil(max([1, *powers]))
    bottom = 40 + 24 * len(bars)

    def x(power: float) -> float:
        return round(310 + 400 * (power - low) / (high - low), 1)

    parts = ['<text x="510" y="20" text-anchor="middle">searchkit\'s speed; the peer is 1×</text>']
    for tick in range(low, high + 1):
        stroke = "#ddd" if tick else "#333"
        parts.append(f'<path d="M{x(tick)} 32V{bottom}" stroke="{stroke}"/>')
        label = f"{10.0**tick:,g}×"
        parts.append(f'<text x="{x(tick)}" y="{bottom + 16}" text-anchor="middle">{label}</text>')
    for at, ((row, speed), power) in enumerate(zip(bars, powers, strict=True)):
        y, (left, right) = 40 + 24 * at, sorted((x(0), x(power)))
        label = f"{row.work}: {row.peer}" + " (unfair)" * bool(row.caveat)
        colour = "#bbb" if row.caveat else "#1f77b4" if speed >= 1 else "#d95f02"
        parts += [
            f'<text x="300" y="{y + 12}" text-anchor="end">{escape(label)}</text>',
            f'<path d="M{left} {y}H{right}v16H{left}z" fill="{colour}"/>',
            f'<text x="{right + 5}" y="{y + 12}">{_number(speed)}×</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {bottom + 28}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def write(lines: list[Line], docs: Path, inputs: str) -> None:
    """Put the table and the plot between the markers in the page."""
    page = docs / "performance.md"
    (docs / "images").mkdir(exist_ok=True)
    (docs / "images/benchmarks.svg").write_text(plot(lines), encoding="utf-8")
    grid = _markdown(HEADINGS, [line.cells()[: len(HEADINGS)] for line in lines])
    results = (
        f"Measured on {machine()}, with {inputs}.\n\n{grid.replace('*', '&ast;')}\n\n"
        "![searchkit's speed beside each peer's](images/benchmarks.svg)\n\n"
    )
    text = page.read_text("utf-8")
    first, end = text.index(_BEGIN) + len(_BEGIN), text.index(_END)
    page.write_text(text[:first] + results + text[end:], encoding="utf-8")


def _facts(measure: Measure | None) -> tuple[str, str, str]:
    if measure is None:
        return "", "", ""
    nodes = "" if measure.nodes is None else f"{measure.nodes:,}"
    return (
        _seconds(measure.seconds),
        nodes,
        f"{measure.memory / 1e6:,.0f}" if measure.memory else "",
    )


def _seconds(seconds: float) -> str:
    return f"{_number(seconds)} s" if seconds >= 1 else f"{_number(seconds * 1000)} ms"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
