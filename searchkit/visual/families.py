"""How each family of problems is shown, played and saved.

`presenter(problem)` gives the problem's row of the table at the end of this file. The pictures and
the page call its methods, and never ask what family a problem is of.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import getattr_static
from itertools import islice
from typing import Any

from searchkit.errors import InputError
from searchkit.families import overrides
from searchkit.families.constraints import ConstraintProblem, renew
from searchkit.families.family import PerFamily, objective_of
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.losses import has_prices
from searchkit.mixins import Phrased, Savable
from searchkit.planning import pick
from searchkit.problem import Game, PermutationProblem, Problem
from searchkit.results import GameResult, LocalResult, Reason, Result, Solution, Status, worth
from searchkit.strategies.games.chance import headcount
from searchkit.strategies.games.monte_carlo import MonteCarlo
from searchkit.strategies.own import is_built_in
from searchkit.strategy import Strategy
from searchkit.support.hooks import hook
from searchkit.visual.recorder import PermutationRecorder, Recorder
from searchkit.visual.wording import LONGEST_LABEL, label_of, number, written

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"
_MOST_VALUES = 12
_MOST_NEIGHBOURS = 200
_LOCAL_SECONDS = 1


@dataclass
class Presenter:
    """The row for a plain `Problem`. The other rows override what differs."""

    problem: Any
    is_game = is_local = False
    has_diagram = True
    """Whether a small problem with no picture is drawn as the graph of its states."""

    # States and moves

    def text(self, state: Any) -> str:
        return str(self.problem.render(state))

    def phrase(self, state: Any, action: Any) -> str:
        """`action` as people read it: its `phrase`, or its label with a word before a number."""
        if phrase := hook(self.problem, Phrased.phrase):
            return str(phrase(state, action))[:LONGEST_LABEL]
        label = label_of(self.problem, action)
        if not label.isdecimal():
            return label
        return f"{'roll' if self.is_chance(state) else 'move'} {label}"

    def steps_to_draw(self, solution: Solution) -> range:
        """The steps of `solution` that a still picture has to show."""
        return range(len(solution.states))

    # Playing and searching

    def is_over(self, state: Any) -> bool:
        return bool(self.problem.is_goal(state))

    def offered_moves(self, state: Any) -> list[Any]:
        """The moves of an unfinished `state` that a person can make by hand."""
        return list(self.problem.actions(state))

    def first_move(self, state: Any, path: Solution) -> Any:
        """The move of `state` that follows `path`, which a search from there found; or None."""
        return path.actions[0] if path.actions else None

    def player(self, state: Any) -> int | None:
        """Whose turn it is, if it is anyone's."""
        return None

    def players(self, state: Any) -> list[str]:
        """What people call each player of a game that has come to `state`."""
        return []

    def is_chance(self, state: Any) -> bool:
        return False

    def levels(self) -> Mapping[str, Strategy]:
        """The computer players, weakest first."""
        return {}

    def wants_move(self, verb: str) -> bool:
        """Whether `verb` asks for the best move, and so for a strategy that picks one."""
        return self.is_game and verb == "solve"

    def recorder(self, limit: int) -> Recorder:
        return Recorder(self.problem, limit)

    def usual_seconds(self, strategy: Strategy | None) -> float:
        """The time limit of a search on the page, if a person sets none."""
        return math.inf

    # Files

    @classmethod
    def reads_labels(cls, kind: type) -> bool:
        """Whether the input of the class `kind` is a list of moves, each by its label."""
        return cls.is_game and not _has_reader(kind)

    def can_save(self) -> bool:
        return self.reads_labels(type(self.problem)) or bool(hook(self.problem, Savable.file_text))

    def file_text(self, state: Any, moves: Sequence[Any], suffix: str) -> str:
        """The position `state`, which `moves` led to, as the problem's own reader takes it."""
        if self.reads_labels(type(self.problem)):
            return " ".join(map(self.problem.label, moves)) + "\n"
        write = hook(self.problem, Savable.file_text)
        text = write(state) if write else ""
        if text and self._loads_as(text, state, self.problem.initial()):
            return text
        name = type(self.problem).__name__
        raise InputError(f"this {name} cannot be written as a file that would load again")

    def _loads_as(self, text: str, *states: Any) -> bool:
        """Whether the puzzle that is read from `text` starts from one of `states`."""
        problem: Problem = self.problem
        try:
            return problem.key(problem.load(text.encode()).initial()) in map(problem.key, states)
        except Exception:
            return not _has_reader(type(problem))

    # Data for the page

    def position_facts(self, state: Any) -> dict[str, Any]:
        return {"value": None, "assigns": False}

    def recording_facts(self, start: Any) -> dict[str, Any]:
        return {"rewards": objective_of(self.problem).is_gain, "assigns": False, "players": None}

    def result_facts(self, result: Result) -> dict[str, Any]:
        return {}

    # Results

    def headline(self, result: Result) -> str:
        """How the search ended, in a few words."""
        if result.solution is None:
            return "No solution" if result.status is Status.NO_SOLUTION else _stopped(result)
        if result.status is Status.SOLVED:
            return self._solved(result.solution, ", optimal" * result.optimal)
        name, value = worth(result.solution)
        bound = "" if result.bound is None else f", bound {written(result.bound)}"
        return f"{_stopped(result)}; best {name} {written(value)}{bound}"

    def _solved(self, solution: Solution, proof: str) -> str:
        steps, (name, value) = len(solution.actions), worth(solution)
        price = "" if (name, value) == ("cost", steps) else f", {name} {written(value)}"
        return f"Solved in {steps:,} step{'s' * (steps != 1)}{price}{proof}"

    def answer(self, result: Result) -> tuple[Solution | None, list[str]]:
        """The path to draw for `result`, and what to note beside it."""
        return result.solution or result.closest, []


class _Orderings(Presenter):
    def steps_to_draw(self, solution: Solution) -> range:
        return super().steps_to_draw(solution)[-1:]

    def recorder(self, limit: int) -> Recorder:
        return PermutationRecorder(self.problem, limit)


class _Constraints(_Orderings):
    """As with an ordering, the last state is the answer. The steps matter only if they cost."""

    has_diagram = False

    def recorder(self, limit: int) -> Recorder:
        renew(self.problem)  # A search with a start of its own renews only the recorder's copy.
        return Recorder(self.problem, limit)

    def text(self, state: Any) -> str:
        """With no `render` of its own, the values that are left to each variable."""
        if overrides(self.problem, "render"):
            return super().text(state)
        return "\n".join(f"{variable} {_among(left)}" for variable, left in state.domains.items())

    def recording_facts(self, start: Any) -> dict[str, Any]:
        return super().recording_facts(start) | {"assigns": not has_prices(self.problem)}

    def position_facts(self, state: Any) -> dict[str, Any]:
        return super().position_facts(state) | {"assigns": True}

    def first_move(self, state: Any, path: Solution) -> Any:
        """A search first narrows a state that was made by hand, and so may begin elsewhere."""
        if path.states[0] == state:
            return super().first_move(state, path)
        end = path.states[-1].masks[state.branch]
        afters = ((move, self.problem.result(state, move)) for move in self.offered_moves(state))
        return next((move for move, after in afters if after.masks[state.branch] == end), None)

    def _solved(self, solution: Solution, proof: str) -> str:
        name, value = worth(solution)
        return f"Solved, {name} {written(value)}{proof}" if has_prices(self.problem) else "Solved"


class _Local(Presenter):
    is_local = True
    has_diagram = False

    def offered_moves(self, state: Any) -> list[Any]:
        """There may be millions, and then none is offered."""
        moves = list(islice(self.problem.actions(state), _MOST_NEIGHBOURS + 1))
        return moves if len(moves) <= _MOST_NEIGHBOURS else []

    def usual_seconds(self, strategy: Strategy | None) -> float:
        """A search with no steps and no restarts would use all the time that it is given."""
        strategy = strategy or pick(self.problem, "solve", shortest=False, split=False)
        is_endless = all(getattr(strategy, name, None) is None for name in ("steps", "restarts"))
        return _LOCAL_SECONDS if is_endless else math.inf

    def position_facts(self, state: Any) -> dict[str, Any]:
        return super().position_facts(state) | {"value": number(self.problem.value(state))}

    def result_facts(self, result: Any) -> dict[str, Any]:
        return {"value": number(result.value)}

    def headline(self, result: Any) -> str:
        end = "No goal was met" if result.reason is Reason.INCOMPLETE else _stopped(result)
        return f"{f'{end}; best' if result.reason else 'Best'} value {written(result.value)}"

    def answer(self, result: Any) -> tuple[Solution, list[str]]:
        return Solution(self.problem, result.state, ()), []


class _AnyGame(Presenter):
    """A strategy for paths also fits a game, and then its result is a plain one."""

    is_game = True
    has_diagram = False

    def is_over(self, state: Any) -> bool:
        return bool(self.problem.is_over(state))

    def player(self, state: Any) -> int | None:
        return None if self.is_over(state) else int(self.problem.player(state))

    def position_facts(self, state: Any) -> dict[str, Any]:
        facts = {"players": self.players(self.problem.initial()), "player": self.player(state)}
        outcome = self._outcome(state) if self.is_over(state) else {}
        facts |= {"levels": list(self.levels()), "winner": None, "scores": None, **outcome}
        return super().position_facts(state) | facts

    def _outcome(self, end: Any) -> dict[str, Any]:
        raise NotImplementedError

    def _values(self, result: GameResult) -> tuple[float, ...]:
        return result.values[:1]

    def result_facts(self, result: Result) -> dict[str, Any]:
        if not isinstance(result, GameResult):
            return {}
        line = [label_of(self.problem, move) for move in result.line]
        return {"depth": result.depth, "value": number(result.value), "line": line}

    def headline(self, result: Result) -> str:
        if not isinstance(result, GameResult):
            return super().headline(result)
        if result.status is Status.STOPPED:
            return _stopped(result)
        if not (values := self._values(result)):
            return "No value was given"
        worths = f"Value{'s' * (len(values) > 1)} {' / '.join(map(written, values))}"
        depth = f" at depth {result.depth}" * is_built_in(result.strategy)
        return f"{worths}{depth}{', proved' * result.optimal}"

    def answer(self, result: Result) -> tuple[Solution | None, list[str]]:
        line = self.result_facts(result).get("line")
        return super().answer(result)[0], [f"move {line[0]}"] if line else []


class _Games(_AnyGame):
    def players(self, state: Any) -> list[str]:
        return list(map(str, self.problem.players()))

    def levels(self) -> Mapping[str, Strategy]:
        return dict(self.problem.levels())

    def can_save(self) -> bool:
        return True

    def file_text(self, state: Any, moves: Sequence[Any], suffix: str) -> str:
        record: str = self.problem.transcript(moves, suffix)
        if overrides(self.problem, "transcript") or self._loads_as(record, state):
            return record
        raise InputError(
            f"{type(self.problem).__name__}.parse() would not read the moves back: "
            "give the game a transcript() that it does read."
        )

    def _outcome(self, end: Any) -> dict[str, Any]:
        score = self.problem.score(end)
        return {"winner": None if score == 0 else int(score < 0)}


class _GeneralGames(_AnyGame):
    def players(self, state: Any) -> list[str]:
        if (count := headcount(self.problem, state)) > len(ORDINALS):
            return [f"Player {place + 1}" for place in range(count)]
        names = [f"{word.title()} player" for word in ORDINALS[:count]]
        return names if count > 1 else ["The player"]

    def is_chance(self, state: Any) -> bool:
        return self.player(state) == CHANCE

    def levels(self) -> Mapping[str, Strategy]:
        """With no `estimates`, a search that is cut short knows nothing, and playouts do better."""
        game = self.problem
        is_guided = game.default_strategy() is not None or overrides(game, "estimates")
        full = pick(game, "solve", shortest=False, split=False) if is_guided else MonteCarlo()
        return {"easy": MonteCarlo(playouts=20), "full": full}

    def _outcome(self, end: Any) -> dict[str, Any]:
        return {"scores": list(map(number, self.problem.scores(end)))}

    def _values(self, result: GameResult) -> tuple[float, ...]:
        return result.values

    def recording_facts(self, start: Any) -> dict[str, Any]:
        return super().recording_facts(start) | {"players": self.players(start)}

    def result_facts(self, result: Result) -> dict[str, Any]:
        values = {"values": [*map(number, result.values)]} if isinstance(result, GameResult) else {}
        return super().result_facts(result) | values


PRESENTERS = PerFamily[type[Presenter]](
    {
        GeneralGame: _GeneralGames,
        LocalProblem: _Local,
        ConstraintProblem: _Constraints,
        Game: _Games,
        PermutationProblem: _Orderings,
        object: Presenter,
    }
)


def presenter(problem: Problem | None) -> Presenter:
    return PRESENTERS(problem)(problem)


def presenter_for(result: Result) -> Presenter:
    """That of the problem that `result` answers. A result with no path or state names none."""
    path = result.solution or result.closest
    holder = result if isinstance(result, LocalResult) else path
    return presenter(holder._problem if holder else None)


def _has_reader(kind: type) -> bool:
    return any(getattr_static(kind, name) is not vars(Problem)[name] for name in ("parse", "load"))


def _stopped(result: Result) -> str:
    return f"Stopped: {str(result.reason).replace('_', ' ')}"


def _among(values: list[Any]) -> str:
    if len(values) < 2:
        return f"= {values[0]}" if values else "has no value left"
    more = f" and {len(values) - _MOST_VALUES:,} more" if len(values) > _MOST_VALUES else ""
    return f"in {', '.join(map(str, values[:_MOST_VALUES]))}{more}"
