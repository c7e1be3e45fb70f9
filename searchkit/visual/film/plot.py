"""The value of a local search over its steps: that of the present state, and the best so far."""

from collections.abc import Sequence

from searchkit.visual.film.playback import Event
from searchkit.visual.svg import ACCENT, SOFT, Panel, label
from searchkit.visual.wording import written

PRESENT = "#d98a1c"
_LEFT, _TOP, _BOTTOM = 76, 10, 24


def plot(samples: Sequence[Event], shown: int, width: int, height: int) -> Panel:
    """The first `shown` of the `samples`, on axes that hold them all."""
    steps = [sample.details["steps"] for sample in samples]
    times, unit = (steps, "steps") if steps[-1] else (list(range(len(steps))), "states")
    curves = {
        PRESENT: [sample.value for sample in samples],
        ACCENT: [sample.details["best"] for sample in samples],
    }
    finite = [value for curve in curves.values() for value in curve if not isinstance(value, str)]
    low, high, floor = min(finite, default=0), max(finite, default=0), height - _BOTTOM

    def y(value: float) -> float:
        return floor - (floor - _TOP) * ((value - low) / (high - low) if high > low else 0.5)

    parts = [
        f'<path d="M{_LEFT} {_TOP}V{floor}H{width}" fill="none" stroke="{SOFT}"/>',
        *(label(_LEFT - 6, y(end) + 4, written(end), "end", fill=SOFT) for end in (low, high)),
        label(_LEFT, height - 6, "0", fill=SOFT),
        label(width, height - 6, f"{times[-1]:,} {unit}", "end", fill=SOFT),
    ]
    for colour, values in curves.items():
        points = " ".join(
            f"{_LEFT + (width - _LEFT) * time / (times[-1] or 1):.1f},{y(value):.1f}"
            for time, value in zip(times[:shown], values, strict=False)
            if not isinstance(value, str)
        )
        looks = f'fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round"'
        parts.append(f'<polyline points="{points}" {looks}/>')
    return Panel("".join(parts), width, height)
