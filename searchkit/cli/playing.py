"""`searchkit play`: any game, against the computer or another person."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from searchkit import Game, GeneralGame, InputError, Strategy, solve
from searchkit.app.fields import Field
from searchkit.app.position import Position, words
from searchkit.app.strategies import level, warm_up
from searchkit.cli import reports
from searchkit.cli.arguments import Request
from searchkit.cli.families import handler_for
from searchkit.cli.terminal import safe, say, writing
from searchkit.errors import brief
from searchkit.json_data import title
from searchkit.planning import check_player
from searchkit.run.options import Keywords, read_options
from searchkit.visual.families import ORDINALS, presenter

_HELP = "Type a move, or: moves, hint, undo, save FILE, quit."


class Play:
    """One game, in which the players in `people` are asked for their moves."""

    def __init__(self, request: Request, options: Keywords) -> None:
        self.handler = handler_for(request.problem).for_playing(request)
        self.game: Game | GeneralGame = self.handler.problem
        self.request = request
        read_options(options)
        self.options, self.rng = options, Random(request.seed)
        self.position = Position.first(self.game).after_labels(request.moves)
        self.players = presenter(self.game).players(self.position.state)
        self.saved: set[Path] = set()

    def play(self, level_name: str | None, spec: str | None, side: str | None) -> None:
        if level_name and spec:
            raise InputError("give --level or --strategy, not both")
        name, opponent = level(self.game, level_name)
        how = f"at level {name}"
        if spec:
            how = f"with {title(opponent := player(self.request, spec))}"
        check_player(self.game, opponent)
        self.people = _people(self.players, side, self._player(self.position))
        reports.introduce(self.game)
        if len(self.people) < len(self.players):
            say(f"The computer plays {how}, {self._prepare(opponent)}.", "dim")
        if self.people:
            say(_HELP, "dim")
        self._roll_and_show()
        while True:
            if not self.position.is_over and self._player(self.position) not in self.people:
                self._make_move(self._best_move(opponent))
            elif not self.people or not self._ask():
                return

    def _prepare(self, strategy: Strategy) -> str:
        """Compile `strategy` ahead of its first move, and return where it will run, in words."""
        if self.options.get("engine") == "python":
            return "on the python engine"
        refusal = warm_up(self.game, strategy)
        if refusal and self.options.get("engine") == "native":
            raise refusal
        return f"on the python engine ({refusal})" if refusal else "on the native engine"

    def _ask(self) -> bool:
        """Read and obey one line. False if the person has quit, or the input has ended."""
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
                self._make_move(named[0])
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
                *_, strongest = presenter(self.game).levels().values()
                self._prepare(strongest)
                say(f"Hint: {self.game.label(self._best_move(strongest))}")
            case _:
                example = f", such as {self.game.label(legal[len(legal) // 2])}" if legal else ""
                raise InputError(f"{brief(line)} is no legal move{example}. {_HELP}")
        return True

    def _best_move(self, strategy: Any) -> Any:
        check_player(self.game, strategy)
        return solve(self.game, strategy, **self.options | {"start": self.position.state}).move

    def _make_move(self, move: Any) -> None:
        say(f"{self._mover()} plays {self.game.label(move)}.", "bold")
        self.position = self.position.after(move)
        self._roll_and_show()

    def _roll_and_show(self) -> None:
        for _, position in self.position.rolls(self.rng):
            say(f"Chance: {self.game.label(position.move)}.")
            self.position = position
        self._show()

    def _undo(self) -> None:
        """Take back the last move that a person made, and all that has followed it."""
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
        record = self.position.file_text(path.suffix.lower())
        with writing(path):
            if path.exists() and path not in self.saved:
                raise InputError(f"{path} exists already: choose another name.")
            path.write_text(record, encoding="utf-8")
        self.saved.add(path)
        say(f"Saved {path}.")

    def _show(self) -> None:
        say(f"\n{self.game.render(self.position.state)}\n")
        if self.position.is_over:
            say(f"{self.handler.final_score(self.position.state, self.players)}.", "bold green")

    def _player(self, position: Position) -> int:
        return self.game.player(position.state)

    def _mover(self) -> str:
        return self.players[self._player(self.position)]


def player(request: Request, spec: str) -> Any:
    """The strategy that `spec` names: one of the game's levels, or as for `solve --strategy`."""
    levels = presenter(request.problem).levels()
    return levels.get(spec) or replace(request, seed=None).strategy(spec, Strategy())


def _people(players: list[str], side: str | None, mover: int) -> tuple[int, ...]:
    """The players that `--side` gives to people; by default the one whose turn it is."""
    if side is None:
        return (max(mover, 0),)
    places = range(len(players))
    sides: dict[str, tuple[int, ...]] = {
        name: (place,)
        for names in (players, ORDINALS)
        for place, name in zip(places, names, strict=False)
    }
    sides |= {"both": tuple(places), "all": tuple(places), "none": ()}
    return sides[Field("--side", "choice", choices=tuple(sides)).read(side)]
