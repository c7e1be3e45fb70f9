"""What the commands do differently for each family of problems. No other file here asks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import searchkit as sk
from searchkit import GameResult, Reason, Result, Solution, Status, Strategy
from searchkit.app.strategies import on_offer, warm_up
from searchkit.cli import reports
from searchkit.cli.arguments import Request, without_steps
from searchkit.cli.reports import STYLES, game_over, number, stopped
from searchkit.cli.terminal import Gallery, plural, say
from searchkit.families.family import PerFamily, family_of, objective_of
from searchkit.families.losses import has_prices
from searchkit.run.options import Keywords
from searchkit.strategies.local.solver import LocalSolver
from searchkit.strategies.own import is_built_in, solver_for
from searchkit.visual.families import presenter

Comparison = tuple[Mapping[str, Strategy], float | None]

GAME_SECONDS = 10
"""For a game search that nothing else would end."""
_BETTER = {"cost": "costs less than", "reward": "has more reward than"}


class Handler:
    """The steps of the commands that depend on the family, as they are for a search for paths."""

    asks_for = "a move"
    """What the problem asks for, where no strategy can list or count its solutions."""
    heading = ""
    """That of the column in which `compare` shows what was found."""

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.objective = objective_of(problem).name
        self._assigns = isinstance(problem, sk.ConstraintProblem)
        self._has_moves = not (self._assigns or isinstance(problem, sk.PermutationProblem))
        self._has_length = self._has_moves or has_prices(problem)
        """An ordering or an assignment with no cost of its own is as good as any other."""
        self._has_optimum = self._has_length or not self._assigns
        self.heading = self.heading or self.objective.title() * self._has_optimum

    def begin_solving(self, strategy: Strategy, options: Keywords, as_json: bool) -> Keywords:
        """Print any warning about `strategy`, and return the options for the search."""
        return options

    def record_first(self, strategy: Strategy, options: Keywords) -> sk.Trace | None:
        """The search for `--html`, unless that can be recorded by running it a second time."""
        return None

    def comparison(self, request: Request, options: Keywords) -> Comparison:
        """The strategies that `compare` runs, and the seconds for each if none are given."""
        request.refuse_unused()
        return on_offer(self.problem), 3

    def for_playing(self, request: Request) -> "GameHandler":
        request.refuse_unused()
        raise sk.InputError(f"{request.puzzle.name} is no game: use searchkit solve")

    def show(self, result: Result, steps: bool) -> None:
        style, is_solved = STYLES[result.status], result.status is Status.SOLVED
        if result.solution is not None:
            self.show_path(result.solution, steps)
            found = "Solved" if is_solved else f"{stopped(result.reason)}; best"
            claim = "optimal" if result.optimal else "not proved optimal"
            say(f"{self.caption(found, result.solution, claim)}.", style)
        else:
            if result.closest is not None and result.closest.actions:
                say(f"The closest path takes {self._length(result.closest)}:")
                say(self.problem.render_path(result.closest.states))
            doubt = f"{stopped(result.reason)}; there may be a solution."
            say(doubt if result.reason else "No solution.", style)
        if result.bound is not None and self._has_optimum and not result.optimal:
            say(f"No solution {_BETTER[self.objective]} {number(result.bound)}.")

    def show_path(self, solution: Solution, steps: bool) -> None:
        if steps:
            reports.show_steps(self.problem, solution)
            return
        say(self.problem.render_path(solution.states))
        if solution.actions and self._has_moves:
            say(f"Moves: {reports.labels(self.problem, solution.actions)}")

    def caption(self, opening: str, solution: Solution, *claims: str) -> str:
        """Such as "Solved: 4 moves, optimal", or "#2: 5 moves"."""
        if not self._has_length:
            return opening
        return f"{opening}: {', '.join([self._length(solution), *claims])}"

    def drawn_among_many(self, solution: Solution) -> str:
        """Where only a solution's end would be drawn, in one line, its moves are given instead."""
        picture: str = self.problem.render_path(solution.states)
        if "\n" in picture or self._assigns or not self._has_length:
            return picture
        if picture != self.problem.render(solution.states[-1]):
            return picture
        return ", ".join(map(self.problem.label, solution.actions))

    def pictured(self, result: Result) -> Solution:
        """What `--svg` draws."""
        (path, _), reason = presenter(self.problem).answer(result), result.reason
        is_limit = reason is Reason.TIME_LIMIT or reason is Reason.MEMORY_LIMIT
        if self._assigns and reason and is_limit and not result.stats.expanded:
            raise sk.LimitReached(reason, 0, (), result.stats)  # Even its start needs the tables.
        return path or Solution(self.problem, self.problem.initial(), ())

    def outcome(self, result: Result) -> str:
        """How the search ended, for the table of `compare`."""
        is_optimal = result.optimal and result.status is Status.SOLVED and self._has_optimum
        return "optimal" if is_optimal else (result.reason or result.status).replace("_", " ")

    def answer(self, result: Any) -> str:
        """What stands under `heading`."""
        is_shown = result.solution and self._has_optimum
        return number(getattr(result.solution, self.objective)) if is_shown else ""

    def _length(self, solution: Solution) -> str:
        steps, total = len(solution.actions), getattr(solution, self.objective)
        price = f"{self.objective} {number(total)}"
        if self._assigns:
            return price
        is_obvious = (self.objective, total) == ("cost", steps)
        return plural(steps, "move") + ("" if is_obvious else f", {price}")


class LocalHandler(Handler):
    """The answer is a state and its value. A search uses all the time that it is given."""

    asks_for = "its best state"
    heading = "Value"

    def record_first(self, strategy: Strategy, options: Keywords) -> sk.Trace:
        """A second search by the clock would end elsewhere."""
        return sk.record(self.problem, strategy, **options)

    def comparison(self, request: Request, options: Keywords) -> Comparison:
        """The strategies share the settings, such as `--steps`."""
        strategies = {
            name: request.strategy(None, each) if isinstance(each, LocalSolver) else each
            for name, each in on_offer(self.problem).items()
        }
        for strategy in strategies.values() if options.get("engine") != "python" else ():
            warm_up(self.problem, strategy)  # Or the first would spend its time on compiling.
        is_counted = "steps" in request.unused or options.get("node_limit") is not None
        return strategies, None if is_counted else 1

    def show(self, result: Any, steps: bool) -> None:
        say(self.problem.render(result.state))
        value, style = number(result.value), STYLES[result.status]
        if self.problem.is_goal(result.state):
            say(f"Solved: a goal, with the value {value}.", style)
            return
        extreme = "highest" if self.problem.maximize else "lowest"
        best = f"{extreme} value found: {value}, not proved optimal."
        end = "No goal was met" if result.reason is Reason.INCOMPLETE else stopped(result.reason)
        say(f"{end}; {best}" if result.reason else best.capitalize(), style)

    def answer(self, result: Any) -> str:
        return number(result.value)


class GameHandler(Handler):
    """The answer is a move and its value, unless a strategy for paths was asked."""

    heading = "Move, value"

    def begin_solving(self, strategy: Strategy, options: Keywords, as_json: bool) -> Keywords:
        ends = {*map(options.get, ("time_limit", "node_limit")), getattr(strategy, "depth", None)}
        if solver_for(strategy).answer == "move":
            return options | {"time_limit": GAME_SECONDS} if ends == {None} else options
        if isinstance(self.problem, sk.Game) and not as_json:
            say("A path strategy finds ways for the game to end, not the best play.", "yellow")
        return options

    def for_playing(self, request: Request) -> "GameHandler":
        request.refuse_unused()
        return self

    def final_score(self, state: Any, players: list[str]) -> str:
        return self._winner(self.problem.score(state))

    def show(self, result: Result, steps: bool) -> None:
        if isinstance(result, GameResult):
            self.show_move(self.problem, result, STYLES[result.status])
        else:
            super().show(result, steps)

    def show_move(self, game: Any, result: GameResult, style: str) -> None:
        start = game.initial()
        with Gallery() as gallery:
            gallery.add("The position:", game.render(start))
            if result.line and result.solution and game.is_over(end := result.solution.states[-1]):
                gallery.add("After the expected play:", game.render(end))
        if not result.line:
            say(f"The game is over. {self._winner(result.value, 'has won')}.", style)
            return
        if result.status is Status.STOPPED:
            say(f"{stopped(result.reason)}.", style)
        say(f"Expected play: {', '.join(map(game.label, result.line))}")
        mover = game.players()[game.player(start)]
        say(f"Best move for {mover}: {game.label(result.move)}.{self._verdict(result)}", style)

    def _verdict(self, result: GameResult) -> str:
        if result.value is None:
            return ""
        depth = f" at depth {result.depth}" if is_built_in(result.strategy) else ""
        claim = f"{self._winner(result.value)} with best play" if result.optimal else "Not proved"
        return f" Value {number(result.value)} for {self.problem.players()[0]}{depth}. {claim}."

    def answer(self, result: Any) -> str:
        move = self.problem.label(result.move) if result.line else "none"
        values = result.values if isinstance(self.problem, sk.GeneralGame) else result.values[:1]
        return ", ".join(filter(None, [move, " / ".join(map(number, values))]))

    def _winner(self, score: float, verb: str = "wins") -> str:
        return f"{self.problem.players()[0 if score > 0 else 1]} {verb}" if score else "A draw"


class GeneralGameHandler(GameHandler):
    """Each player has a value, and chance may be to move."""

    def for_playing(self, request: Request) -> GameHandler:
        return super().for_playing(replace(request, seed=None))  # The dice will use the seed.

    def final_score(self, state: Any, players: list[str]) -> str:
        return game_over(players, self.problem.scores(state))

    def show_move(self, game: Any, result: GameResult, style: str) -> None:
        players = presenter(game).players(start := game.initial())
        with Gallery() as gallery:
            gallery.add("The position:", game.render(start))
        if game.is_over(start):
            say(f"{game_over(players, result.values)}.", style)
            return
        if result.status is Status.STOPPED:
            say(f"{stopped(result.reason)}.", style)
        if len(result.line) > 1:
            say(f"Expected play: {', '.join(map(game.label, result.line))}")
        if result.line:
            whose = f" for the {players[game.player(start)].lower()}" if len(players) > 1 else ""
            say(f"Best move{whose}: {game.label(result.move)}.", style)
        else:
            say("Chance is to move.", style)
        if not result.values:
            return
        ending, values = "s" * (len(players) > 1), reports.per_player(players, result.values)
        if result.optimal:
            say(f"Expected score{ending} with best play: {values}.", style)
        else:
            has_depth = result.depth and is_built_in(result.strategy)
            depth = f" at depth {result.depth}" if has_depth else ""
            say(f"Value{ending}{depth}: {values}. Not proved.", style)


_HANDLERS = PerFamily[type[Handler]](
    {
        sk.GeneralGame: GeneralGameHandler,
        sk.LocalProblem: LocalHandler,
        sk.Game: GameHandler,
        sk.Problem: Handler,
    }
)


def handler_for(problem: sk.Problem) -> Handler:
    return _HANDLERS(problem)(problem)


def solve_arguments(kind: type, arguments: list[str]) -> list[str]:
    """For a local search `--steps` takes a number, which Typer must leave to the strategy."""
    rest, steps = without_steps(arguments)
    is_local = issubclass(kind, sk.LocalProblem)
    return [*rest, *["--"] * ("--" not in rest), *steps] if is_local else arguments


def short_lists(puzzles: Mapping[str, type]) -> dict[tuple[str, ...], str]:
    """Short words for the lists of `puzzles` that most strategies fit."""
    answers = {name: family_of.for_class(kind).answer for name, kind in puzzles.items()}
    no_games = tuple(name for name in puzzles if answers[name] != "move")
    local = [name for name in no_games if answers[name] == "state"]
    paths = tuple(name for name in no_games if name not in local)
    return {no_games: "all but the games", paths: " and ".join(["all but the games", *local])}
