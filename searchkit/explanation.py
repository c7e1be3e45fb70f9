"""`explain`: what keeps a problem from full speed."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from searchkit.compiler.refusal import Refusal
from searchkit.errors import LimitReached, NotCompilable
from searchkit.families import lacks_goal
from searchkit.planning import Measurement, Search
from searchkit.problem import Problem
from searchkit.run.options import Keywords
from searchkit.strategy import Strategy

Effect = Literal["refused", "handed back", "called out"]

_TRIAL_NODES = 2000
_HEADINGS: dict[Effect, str] = {
    "refused": "These keep the search in Python:",
    "handed back": "It compiles, but this hands the search back to Python:",
    "called out": "These are calls into Python, each of which runs at Python's speed:",
}


@dataclass(frozen=True)
class Finding:
    """One thing that keeps a problem from full speed.

        >>> from decimal import Decimal
        >>> from searchkit import explain, from_successors
        >>> halving = from_successors(Decimal(8), lambda n: [n / 2], lambda n: n == 1)
        >>> explain(halving).findings[0].effect  # A Decimal cannot be a compiled state.
        'refused'

    Attributes:
        effect: "refused" keeps the whole search in Python. "handed back" returns the search to
            Python when it is met. "called out" costs one call into Python each time that it runs.
        file: The file that it is in. It is "" if no line is at fault, as with the type of the
            start.
        line: Its line in that file, or 0.
        what: What was found.
        advice: What to write instead, if there is something.
    """

    effect: Effect
    file: str
    line: int
    what: str
    advice: str

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}: " if self.file else ""
        return where + self.what + (f"; {self.advice}" if self.advice else "")


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` returns. Print it for a report, or read its fields in a test.

        >>> from problems.queens import Queens
        >>> from searchkit import explain
        >>> explanation = explain(Queens(8))
        >>> explanation.native, explanation.findings
        (True, ())

    Attributes:
        native: Whether the search ran as native code, even if that calls into Python for some
            lines.
        findings: What keeps it from full speed, in the order of the lines.
    """

    native: bool
    findings: tuple[Finding, ...]

    def __repr__(self) -> str:
        lines = ["The search runs natively."] * self.native
        for effect, heading in _HEADINGS.items():
            if found := [f"  {one}" for one in self.findings if one.effect == effect]:
                lines += [heading, *found]
        return "\n".join(lines)


def explain(problem: Problem, strategy: Strategy | None = None) -> Explanation:
    """List every line that keeps `problem` from full speed, each with what to write instead.

    It compiles the search that `solve` would run, or `distances` if there is no `is_goal`, and
    tries it for 2,000 expansions. The problem's methods may be called in Python too, with any side
    effects that they have.

    Code that cannot be compiled raises no error here: it becomes a `Finding`.

        >>> from problems.queens import Queens
        >>> from searchkit import explain
        >>> print(explain(Queens(8)))
        The search runs natively.

    Raises:
        StrategyError: If the strategy does not fit the problem.
        ProblemError: If the problem breaks its contract.
    """
    from searchkit.engines.native.all_refusals import refusals

    options: Keywords = {"engine": "native", "node_limit": _TRIAL_NODES}
    search: Search | Measurement
    if strategy is None and lacks_goal(problem):
        search = Measurement(problem, None, options)
    else:
        search = Search(problem, strategy, "solve", options)
    engine, findings = search.run.engine, []
    try:
        with suppress(LimitReached):
            search.result()
    except NotCompilable:
        others = refusals(problem, search.run.start)
        findings += [_finding("called out" if one.lesson else "refused", one) for one in others]
        if engine.obstacle and not any(one.place == engine.obstacle.place for one in others):
            findings.append(_finding("refused", engine.obstacle))
    else:
        findings += [_finding("called out", one) for one in engine.call_outs]
        findings += [_finding("handed back", engine.obstacle)] if engine.obstacle else []
    ordered = sorted(dict.fromkeys(findings), key=lambda one: (one.file, one.line))
    return Explanation(engine.obstacle is None, tuple(ordered))


def _finding(effect: Effect, refusal: Refusal) -> Finding:
    file, line = refusal.place or ("", 0)
    return Finding(effect, file, line, refusal.what, refusal.advice)
