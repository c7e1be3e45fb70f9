"""What the puzzles that are drawn as points and lines share."""

import math

Sketch = tuple[list[tuple[float, float, str, int | None]], list[tuple[int, int]]]
"""Each point as x, y (downwards), text and colour number; each line as the places of two points."""


def circle(count: int) -> list[tuple[float, float]]:
    """So many points round a circle, for things that have no place of their own."""
    angles = (math.tau * number / count for number in range(count))
    return [(round(math.sin(angle), 6), round(-math.cos(angle), 6)) for angle in angles]
