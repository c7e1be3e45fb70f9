"""`searchkit play`: any game, against the computer or another person."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from searchkit import prepare, solve
from searchkit.app.fields import Field
from searchkit.cli import reports
from searchkit.cli.terminal import safe, say, writing
from searchkit.cli.words import Request
from searchkit.errors import InputError, NotCompilable, ProblemError, brief, no_result
from searchkit.problem import Game, overrides
from searchkit.results import GameResult
from searchkit.run.contract import check_class
from searchkit.run.options import Keywords, read_options
from searchkit.strategy import Strategy

_HELP = "Type a move, or: moves, hint, undo, save FILE, quit."


def run(request: Request, level: str | None, side: str | None, options: Keywords) -> None:
    request.refuse_rest()
    read_options(options)
    game = request.problem
    if not isinstance(game, Game):
        raise InputError(f"{request.puzzle.name} is no game for two: use searchkit solve")
    check_class(game)
    levels = game.levels()
    names = tuple(levels)
    level = Field("--level", "choice", choices=names).read(level or names[len(names) // 2])
    match = Match(game, levels[level], levels[names[-1]], options)
    match.replay(request.moves)
    match.people = _people(game, side, match.states[-1])
    reports.introduce(request)
    if len(match.people) < 2:
        say(
            f"The computer plays at level {level}, {_warm_up(game, levels[level], options)}.", "dim"
        )
    if match.people:
        say(_HELP, "dim")
    match.play()


class Match:
    """One game from its start, in which the players in `people` are asked for their moves."""

    def __init__(
        self, game: Game[Any, Any], opponent: Strategy, adviser: Strategy, options: Keywords
    ) -> None:
        self.game = game
        self.people: tuple[int, ...] = ()
        self.opponent = opponent
        self.adviser = adviser
        self.options = options
        self.states = [game.initial()]
        self.moves: list[Any] = []
        self.saved: set[Path] = set()

    def replay(self, record: str) -> None:
        """Make the moves whose labels follow one another in `record`."""
        words = _words(record)
        while words:
            spelt = {_words(self.game.label(move)): move for move in self._legal()}
            name = max((name for name in spelt if name == words[: len(name)]), key=len, default=())
            if not name:
                raise InputError(
                    f"move {len(self.moves) + 1} of INPUT, {brief(words[0])}, is not legal"
                )
            self._advance(spelt[name])
            words = words[len(name) :]

    def play(self) -> None:
        self._show()
        while True:
            if not self._is_over() and self.game.player(self.states[-1]) not in self.people:
                self._make(self._think(self.opponent))
            elif not self.people or not self._ask():
                return

    def _ask(self) -> bool:
        """Read and obey one line. False if it is time to go."""
        prompt = "undo, save FILE or quit" if self._is_over() else f"{self._mover()} to move"
        print(safe(prompt), end="> ", flush=True)
        line = sys.stdin.readline()
        if not line or not sys.stdin.isatty():
            say(line.rstrip("\r\n"))
        try:
            return bool(line) and self._obey(line.strip())
        except InputError as error:
            say(str(error), "yellow")
            return True

    def _obey(self, line: str) -> bool:
        legal = self._legal()
        named = [move for move in legal if self.game.label(move) == line] or [
            move for move in legal if line and _words(self.game.label(move)) == _words(line)
        ]
        command, _, argument = line.partition(" ")
        match command.lower():
            case _ if named:
                self._make(named[0])
            case "quit" | "exit" | "q":
                return False
            case "undo" | "u":
                self._undo()
            case "save":
                self._save(argument.strip())
            case "help" | "?" | "":
                say(_HELP)
            case _ if self._is_over():
                raise InputError("The game is over.")
            case "moves":
                say(", ".join(map(self.game.label, legal)))
            case "hint":
                _warm_up(self.game, self.adviser, self.options)
                say(f"Hint: {self.game.label(self._think(self.adviser))}")
            case _:
                example = f", such as {self.game.label(legal[len(legal) // 2])}" if legal else ""
                raise InputError(f"{brief(line)} is no legal move{example}. {_HELP}")
        return True

    def _think(self, strategy: Strategy) -> Any:
        result = solve(self.game, strategy, **self.options | {"start": self.states[-1]})
        if not isinstance(result, GameResult):
            raise ProblemError(f"levels() offers {strategy!r}, which picks no move")
        return result.move

    def _make(self, move: Any) -> None:
        say(f"{self._mover()} plays {self.game.label(move)}.", "bold")
        self._advance(move)
        self._show()

    def _advance(self, move: Any) -> None:
        child = self.game.result(self.states[-1], move)
        if child is None:
            raise no_result(self.states[-1], move)
        self.states.append(child)
        self.moves.append(move)

    def _undo(self) -> None:
        """Take back the last move that a person made, and the computer's replies to it."""
        movers = map(self.game.player, self.states[:-1])
        turns = [turn for turn, player in enumerate(movers) if player in self.people]
        if not turns:
            raise InputError("There is no move of yours to take back.")
        say(f"Taken back: {', '.join(map(self.game.label, self.moves[turns[-1] :]))}.", "bold")
        del self.moves[turns[-1] :], self.states[turns[-1] + 1 :]
        self._show()

    def _save(self, name: str) -> None:
        if not name or "\0" in name:
            raise InputError("Say where: save FILE.")
        path = Path(os.path.expanduser(name.strip("'\"")))
        record = self.game.transcript(self.moves, path.suffix.lower())
        if not (overrides(self.game, "transcript") or self._reloads(record)):
            raise InputError(
                f"{type(self.game).__name__}.parse() would not read the moves back: "
                "give the game a transcript() that it does read."
            )
        with writing(path):
            if path.exists() and path not in self.saved:
                raise InputError(f"{path} exists already: choose another name.")
            path.write_text(record, encoding="utf-8")
        self.saved.add(path)
        say(f"Saved {path}.")

    def _reloads(self, record: str) -> bool:
        """Whether the moves in `record` give this position. Without a reader they are replayed."""
        game = self.game
        if not (overrides(game, "parse") or overrides(game, "load")):
            return True
        try:
            return game.key(game.load(record.encode()).initial()) == game.key(self.states[-1])
        except Exception:
            return False

    def _show(self) -> None:
        say(f"\n{self.game.render(self.states[-1])}\n")
        if self._is_over():
            say(f"{reports.outcome(self.game, self.game.score(self.states[-1]))}.", "bold green")

    def _legal(self) -> list[Any]:
        return [] if self._is_over() else list(self.game.actions(self.states[-1]))

    def _is_over(self) -> bool:
        return self.game.is_over(self.states[-1])

    def _mover(self) -> str:
        return self.game.players()[self.game.player(self.states[-1])]


def _people(game: Game[Any, Any], side: str | None, state: Any) -> tuple[int, ...]:
    """The players that `--side` gives to people; by default the one whose turn it is."""
    if side is None:
        return (game.player(state),)
    first, second = game.players()
    sides = {first: (0,), second: (1,), "first": (0,), "second": (1,), "both": (0, 1), "none": ()}
    return sides[Field("--side", "choice", choices=tuple(sides)).read(side)]


def _warm_up(game: Game[Any, Any], strategy: Strategy, options: Keywords) -> str:
    """Compile ahead, since a search under a short time limit would not. Says how that went."""
    if options.get("engine") == "python":
        return "on the python engine"
    try:
        prepare(game, strategy)
    except NotCompilable as error:
        if options.get("engine") == "native":
            raise
        return f"on the python engine ({error})"
    return "on the native engine"


def _words(label: str) -> tuple[str, ...]:
    """What matters of a move's name, so that `1 2` and `1,2` pass for `(1, 2)`."""
    return tuple(re.findall(r"[^\s,()\[\]'\"]+", label.lower()))
