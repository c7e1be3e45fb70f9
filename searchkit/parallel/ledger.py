"""How far a split search has come: all that is needed to go on from there."""

import json
import math
from concurrent.futures import Future
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from searchkit.parallel.tasks import Report
from searchkit.parallel.units import WHOLE, Route, Unit


@dataclass(eq=False)
class Piece:
    """A unit that is still to be walked. `future` is its task, while that is out or has failed."""

    unit: Unit
    future: Future[Report | None] | None = None


@dataclass
class Ledger:
    """One walk of the tree, and what the walks before it have left.

    Attributes:
        entries: The pieces to walk and the solutions to yield, in the order of one worker.
        goals: The count so far.
        best: The last solution that lowered `bound`.
    """

    bound: float = math.inf
    floor: float = -1
    entries: list[Piece | list[Route]] = field(default_factory=lambda: [Piece(WHOLE)])
    least_cut: float | None = None
    goals: int = 0
    best: Route | None = None
    nearest: float = math.inf
    closest: Route | None = None

    def settle(self, piece: Piece, report: Report) -> None:
        """Put in the place of `piece` what was found in it and what is left of it."""
        at = self.entries.index(piece)
        found = [report.found] if report.found else []
        self.entries[at : at + 1] = [*found, *map(Piece, report.left)]
        self.goals += report.goals
        cuts = [cut for cut in (self.least_cut, report.least_cut) if cut is not None]
        self.least_cut = min(cuts, default=None)
        if report.nearest < self.nearest:
            self.nearest, self.closest = report.nearest, report.closest

    def share_done(self) -> float:
        return max(0.0, 1.0 - sum(e.unit.share for e in self.entries if isinstance(e, Piece)))

    def dumps(self) -> str:
        """The ledger as JSON. A piece whose task is out is written as not begun."""
        entries = [{"unit": e.unit} if isinstance(e, Piece) else {"found": e} for e in self.entries]
        return json.dumps({**vars(self), "entries": entries}, default=_number)

    @classmethod
    def loads(cls, text: str) -> Self:
        fields = json.loads(text, object_hook=_revive)
        for name in ("best", "closest"):
            fields[name] = fields[name] and _route(fields[name])
        return cls(**fields)


def _number(value: Any) -> dict[str, Any]:
    """A cost that is neither an int nor a float, such as a Fraction, without rounding."""
    exact = value if hasattr(value, "as_integer_ratio") else int(value)
    return {"ratio": exact.as_integer_ratio()}


def _revive(fields: dict[str, Any]) -> Any:
    match fields:
        case {"unit": [path, *rest]}:
            return Piece(Unit(tuple(path), *rest))
        case {"found": routes}:
            return [_route(route) for route in routes]
        case {"ratio": [above, below]}:
            return Fraction(above, below)
    return fields


def _route(fields: list[Any]) -> Route:
    return Route(tuple(fields[0]), fields[1])
