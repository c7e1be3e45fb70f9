"""The progress bar: one line on standard error, on a terminal only."""

import sys
from typing import TYPE_CHECKING

from searchkit.results import Stats

if TYPE_CHECKING:
    from rich.progress import Progress

_UNITS = (("years", 365 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


class Bar:
    """A progress callback that keeps one line up to date. After `close`, a call shows it again."""

    def __init__(self) -> None:
        self._shown: Progress | None = None

    def __call__(self, stats: Stats) -> None:
        if not sys.stderr.isatty():
            return
        progress = self._shown = self._shown or _started()
        if not progress.tasks or (stats.done or 0) < progress.tasks[0].completed:
            for earlier in progress.task_ids:  # A new round has begun, at a pace of its own.
                progress.remove_task(earlier)
            progress.add_task("", total=None, completed=stats.done or 0)  # type: ignore[arg-type]
        (task,) = progress.tasks
        progress.update(task.id, total=1 if stats.done else None, completed=stats.done)
        progress.update(task.id, description=line(stats, task.time_remaining), refresh=True)

    def close(self) -> None:
        if self._shown:
            self._shown.stop()
            self._shown = None


def _started() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    progress = Progress(
        BarColumn(20),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True, force_jupyter=False),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    progress.start()
    progress.console.show_cursor()  # A stream of solutions may be left open for ever.
    return progress


def line(stats: Stats, seconds_left: float | None = None) -> str:
    """`stats` in one line, with what is known of the time left, the best and the bound."""
    parts = [f"{stats.expanded:,} expanded, {_span(stats.seconds)}, {stats.engine}"]
    known = {"best": stats.best, "bound": stats.bound}
    if gap := [f"{name} {_figure(value)}" for name, value in known.items() if value is not None]:
        parts.insert(0, ", ".join(gap))
    if stats.done:
        left = "" if seconds_left is None else f", {_span(seconds_left)} left"
        parts.insert(0, f"{stats.done:.1%}{left}")
    return "; ".join(parts)


def _figure(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{float(value):,.7g}"


def _span(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("s", 1))
    return f"{seconds / size:,.0f} {unit}"
