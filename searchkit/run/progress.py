"""The progress bar: one line on standard error, on a terminal only."""

import sys

from searchkit.results import Stats

_WIDTH = 20
_UNITS = (("years", 365 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


class Bar:
    """A progress callback that keeps one line up to date."""

    def __init__(self) -> None:
        self._shown = 0
        self._first: Stats | None = None

    def __call__(self, stats: Stats) -> None:
        if self._first is None or (stats.done or 0) < (self._first.done or 0):
            self._first = stats
        if sys.stderr.isatty():
            text = line(stats, self._first)
            print("\r" + text.ljust(self._shown), end="", file=sys.stderr, flush=True)
            self._shown = len(text)

    def close(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown + "\r", end="", file=sys.stderr, flush=True)
            self._shown = 0


def line(stats: Stats, first: Stats | None = None) -> str:
    """`stats` in one line, with what is known of the time left, the best and the bound.

    The pace is taken from the `first` report on, since a resumed search does not begin at nothing.
    """
    work = f"{stats.expanded:,} expanded, {_span(stats.seconds)}, {stats.engine}"
    known = {"best": stats.best, "bound": stats.bound}
    if gap := [f"{name} {_figure(value)}" for name, value in known.items() if value is not None]:
        work = f"{', '.join(gap)}; {work}"
    if not stats.done:
        return work
    bar = ("█" * int(stats.done * _WIDTH)).ljust(_WIDTH, "░")
    since = first or Stats()
    gained = stats.done - (since.done or 0)
    if gained <= 0:
        return f"{bar} {stats.done:.1%}; {work}"
    left = _span((stats.seconds - since.seconds) * (1 - stats.done) / gained)
    return f"{bar} {stats.done:.1%}, {left} left; {work}"


def _figure(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{float(value):,.7g}"


def _span(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("s", 1))
    return f"{seconds / size:,.0f} {unit}"
