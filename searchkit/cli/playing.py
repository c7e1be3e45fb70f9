"""`searchkit play`: any game, against the computer or another person."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from searchkit import Game, GameResult, InputError, ProblemError, Strategy, solve
from searchkit.app.fields import Field
from searchkit.app.position import Position
from searchkit.app.records import record_of, replayed, words
from searchkit.app.strategies import level, warm_up
from searchkit.cli import reports
from searchkit.cli.terminal import safe, say, writing
from searchkit.cli.words import Request
from searchkit.errors import brief
from searchkit.run.options import Keywords, read_options

_HELP = "Type a move, or: moves, hint, undo, save FILE, quit."


def run(request: Request, level_name: str | None, side: str | None, options: Keywords) -> None:
    request.refuse_rest()
    read_options(options)
    game = request.problem
    if not isinstance(game, Game):
        raise InputError(f"{request.puzzle.name} is no game for two: use searchkit solve")
    position = replayed(Position.first(game), request.moves)
    name, opponent = level(game, level_name)
    match = Match(game, position, _people(game, side, position.state), options)
    reports.introduce(request)
    if len(match.people) < 2:
        say(f"The computer plays at level {name}, {match.ready(opponent)}.", "dim")
    if match.people:
        say(_HELP, "dim")
    match.play(opponent)


@dataclass
class Match:
    """One game, in which the players in `people` are asked for their moves."""

    game: Game
    position: Position
    people: tuple[int, ...]
    options: Keywords
    saved: set[Path] = field(default_factory=set)

    def ready(self, strategy: Strategy) -> str:
        """Warm `strategy` up, and say where it will run."""
        if self.options.get("engine") == "python":
            return "on the python engine"
        refusal = warm_up(self.game, strategy)
        if refusal and self.options.get("engine") == "native":
            raise refusal
        return f"on the python engine ({refusal})" if refusal else "on the native engine"

    def play(self, opponent: Strategy) -> None:
        self._show()
        while True:
            if not self.position.is_over and self._player(self.position) not in self.people:
                self._make(self._think(opponent))
            elif not self.people or not self._ask():
                return

    def _ask(self) -> bool:
        """Read and obey one line. False if it is time to go."""
        prompt = "undo, save FILE or quit" if self.position.is_over else f"{self._mover()} to move"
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
        legal = self.position.legal()
        named = [move for move in legal if self.game.label(move) == line] or [
            move for move in legal if line and words(self.game.label(move)) == words(line)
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
            case _ if self.position.is_over:
                raise InputError("The game is over.")
            case "moves":
                say(", ".join(map(self.game.label, legal)))
            case "hint":
                *_, strongest = self.game.levels().values()
                self.ready(strongest)
                say(f"Hint: {self.game.label(self._think(strongest))}")
            case _:
                example = f", such as {self.game.label(legal[len(legal) // 2])}" if legal else ""
                raise InputError(f"{brief(line)} is no legal move{example}. {_HELP}")
        return True

    def _think(self, strategy: Strategy) -> Any:
        result = solve(self.game, strategy, **self.options | {"start": self.position.state})
        if not isinstance(result, GameResult):
            raise ProblemError(f"levels() offers {strategy!r}, which picks no move")
        return result.move

    def _make(self, move: Any) -> None:
        say(f"{self._mover()} plays {self.game.label(move)}.", "bold")
        self.position = self.position.after(move)
        self._show()

    def _undo(self) -> None:
        """Take back the last move that a person made, and the computer's replies to it."""
        _, *earlier = self.position.backwards()
        turn = next((each for each in earlier if self._player(each) in self.people), None)
        if turn is None:
            raise InputError("There is no move of yours to take back.")
        undone = self.position.history[len(turn.history) :]
        say(f"Taken back: {', '.join(map(self.game.label, undone))}.", "bold")
        self.position = turn
        self._show()

    def _save(self, name: str) -> None:
        if not name or "\0" in name:
            raise InputError("Say where: save FILE.")
        path = Path(os.path.expanduser(name.strip("'\"")))
        record = record_of(self.position, path.suffix.lower())
        with writing(path):
            if path.exists() and path not in self.saved:
                raise InputError(f"{path} exists already: choose another name.")
            path.write_text(record, encoding="utf-8")
        self.saved.add(path)
        say(f"Saved {path}.")

    def _show(self) -> None:
        say(f"\n{self.game.render(self.position.state)}\n")
        if self.position.is_over:
            score = self.game.score(self.position.state)
            say(f"{reports.outcome(self.game, score)}.", "bold green")

    def _player(self, position: Position) -> int:
        return self.game.player(position.state)

    def _mover(self) -> str:
        return self.game.players()[self._player(self.position)]


def _people(game: Game, side: str | None, state: Any) -> tuple[int, ...]:
    """The players that `--side` gives to people; by default the one whose turn it is."""
    if side is None:
        return (game.player(state),)
    first, second = game.players()
    sides = {first: (0,), second: (1,), "first": (0,), "second": (1,), "both": (0, 1), "none": ()}
    return sides[Field("--side", "choice", choices=tuple(sides)).read(side)]
