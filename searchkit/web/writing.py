"""What a search has found, as text for a person to read and to save."""

from contextlib import suppress
from typing import Any

from searchkit import InputError, Problem, Solution, Trace
from searchkit.visual.families import presenter

_MOST_CHARACTERS = 5_000_000
"""No more solutions are written once there is so much text."""
_MOST_DRAWN = 2_000
"""Of a longer path only the end is drawn, as `render_path` may draw each state."""


def written_answer(problem: Problem, trace: Trace) -> dict[str, Any]:
    """The answer as `text`. That of a local search is also a `file`, which starts from it."""
    shown, file = presenter(problem), None
    path, _ = shown.answer(trace.result)
    if len(trace.solutions) > 1:
        return {"text": _numbered(problem, trace.solutions), "file": None}
    if path is None:
        return {"text": "", "file": None}
    if shown.is_local:
        with suppress(InputError):
            file = shown.file_text(path.states[-1], (), "")
    is_closest = path is trace.result.closest and not trace.result.solution
    note = "The closest path, which is no solution:\n" * is_closest
    return {"text": note + _written(problem, path), "file": file}


def _numbered(problem: Problem, solutions: tuple[Solution, ...]) -> str:
    parts: list[str] = []
    room = _MOST_CHARACTERS
    for number, solution in enumerate(solutions, 1):
        if room < 0:
            parts.append(f"The other {len(solutions) - len(parts):,} are left out.")
            break
        parts.append(f"Solution {number}\n{_written(problem, solution)}")
        room -= len(parts[-1])
    return "\n\n".join(parts)


def _written(problem: Problem, path: Solution) -> str:
    shown, states = presenter(problem), path.states
    if len(shown.steps_to_draw(path)) == 1:
        return shown.text(states[-1])
    text = "Moves: " + "; ".join(map(shown.phrase, states, path.actions))
    with suppress(Exception):  # A subclass with other states may inherit a `render` that fails.
        is_short = len(states) <= _MOST_DRAWN
        text += "\n\n" + (problem.render_path(states) if is_short else shown.text(states[-1]))
    return text
