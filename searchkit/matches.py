"""`match`: two strategies play many games against each other."""

import math
import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from searchkit.errors import InputError, NotCompilable, ProblemError, brief, no_moves
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.json_data import json_number, title
from searchkit.planning import check_player
from searchkit.problem import A, Game, S
from searchkit.run import require_whole
from searchkit.run.contract import check_start
from searchkit.run.options import Engine, Options
from searchkit.strategies.games.chance import odds
from searchkit.strategies.games.rules import rules_of
from searchkit.strategies.own import is_built_in
from searchkit.strategies.paths.steps import step_result
from searchkit.strategy import GameStrategy
from searchkit.verbs import prepare, solve

_LONGEST_GAME = 10_000
_Z = 1.96
"""So many standard errors on each side make an interval of 95%."""
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass(frozen=True)
class PlayedGame(Generic[A]):
    """One game of a match.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import AlphaBeta, match
        >>> perfect = AlphaBeta()
        >>> result = match(TicTacToe(), perfect, perfect, games=2, opening=0, engine="python")
        >>> [(game.side, len(game.moves), game.outcome) for game in result.games]
        [(0, 9, 'draw'), (1, 9, 'draw')]

    Attributes:
        moves: From `initial()` to the end, those of the opening and of chance included.
        side: The player that `first` was: 0 or 1.
        scores: What each player scored. In a `Game` they are `score` and its negative.
        outcome: "win", "draw" or "loss", for `first`.
    """

    moves: tuple[A, ...]
    side: int
    scores: tuple[float, ...]
    outcome: Literal["win", "draw", "loss"]


@dataclass(frozen=True, repr=False)
class MatchResult(Generic[A]):
    """What `match` returns. The counts and the score are those of `first`.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import AlphaBeta, match
        >>> perfect = AlphaBeta()
        >>> result = match(TicTacToe(), perfect, perfect, games=2, opening=0, engine="python")
        >>> result.wins, result.draws, result.losses, result.score
        (0, 2, 0, 0.5)

    Attributes:
        first: The strategy whose wins are counted.
        second: Its opponent.
        games: The games in order. Games 0 and 1 are a pair with one opening, and so on.
    """

    first: GameStrategy
    second: GameStrategy
    games: tuple[PlayedGame[A], ...]
    _game: Any = field(compare=False)

    @property
    def wins(self) -> int:
        """How many games `first` won."""
        return sum(each.outcome == "win" for each in self.games)

    @property
    def draws(self) -> int:
        """How many were drawn."""
        return sum(each.outcome == "draw" for each in self.games)

    @property
    def losses(self) -> int:
        """How many `second` won."""
        return sum(each.outcome == "loss" for each in self.games)

    @property
    def score(self) -> float:
        """The share of the points, from 0 to 1. A draw counts half."""
        return (self.wins + self.draws / 2) / len(self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Where the score of endless games would lie, with 95% confidence: Wilson's interval.

        If it holds 0.5, the match has not shown which is the stronger.
        """
        score, games = self.score, self._independent_games()
        middle = games * score + _Z**2 / 2
        reach = _Z * math.sqrt(games * score * (1 - score) + _Z**2 / 4)
        low, high = ((middle + sign * reach) / (games + _Z**2) for sign in (-1, 1))
        return max(0.0, min(low, score)), min(1.0, max(high, score))

    def to_dict(self) -> dict[str, Any]:
        """What `searchkit match --json` prints: plain data, with each move as its `label`."""
        games = [
            vars(each)
            | {"moves": list(map(self._game.label, each.moves))}
            | {"scores": list(map(json_number, each.scores))}
            for each in self.games
        ]
        names = {"first": title(self.first), "second": title(self.second)}
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        return names | counts | {"score": self.score, "interval": [*self.interval], "games": games}

    def __repr__(self) -> str:
        low, high = self.interval
        counts = f"wins={self.wins}, draws={self.draws}, losses={self.losses}"
        return f"MatchResult({counts}, score={self.score:.2f}, interval=({low:.2f}, {high:.2f}))"

    def _independent_games(self) -> float:
        """Fewer than were played, if the two games of a pair tend to end alike."""
        score, games = self.score, len(self.games)
        excess = [_POINTS[each.outcome] - score for each in self.games]
        spread = sum(sum(excess[place : place + 2]) ** 2 for place in range(0, games, 2))
        return min(games, games**2 * score * (1 - score) / spread) if spread else games


def match(
    game: Game[S, A] | GeneralGame[S, A],
    first: GameStrategy,
    second: GameStrategy,
    *,
    games: int = 100,
    seed: int = 0,
    opening: int = 2,
    time_limit: float | None = None,
    workers: int = 1,
    engine: Engine = "auto",
) -> MatchResult[A]:
    """Play `first` against `second`, in pairs of games with one opening and the sides swapped.

    Each game is played by fresh copies of the strategies, with the `random` module seeded. So the
    same `seed` gives the same games on any number of `workers`, unless a `time_limit` cuts a search
    short. With three players or more, the two take every other seat, and the top score wins.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import AlphaBeta, match
        >>> match(TicTacToe(), AlphaBeta(), AlphaBeta(), games=4, opening=0, engine="python")
        MatchResult(wins=0, draws=4, losses=0, score=0.50, interval=(0.15, 0.85))

    Args:
        game: What to play, from its `initial()`.
        first: The strategy whose wins are counted.
        second: Its opponent.
        games: How many to play.
        seed: Chooses the openings, and the moves of chance.
        opening: How many random moves begin a pair. None of them ends the game.
        time_limit: Seconds for each move.
        workers: How many cores to use.
        engine: As for `solve`. Whatever compiles is compiled before the first game.

    Raises:
        StrategyError: If a strategy picks no move, or does not fit the game.
        ProblemError: If a game has not ended after 10,000 moves.
    """
    contest = Contest(game, first, second, games, seed, opening, time_limit, workers, engine)
    return contest.result(dict(contest.play_all()))


class Contest:
    """A match whose arguments have been checked. A worker is sent all of it."""

    def __init__(
        self,
        game: Any,
        first: GameStrategy,
        second: GameStrategy,
        games: int,
        seed: int,
        opening: int,
        time_limit: float | None,
        workers: int,
        engine: Engine,
    ) -> None:
        for strategy in (first, second):
            check_player(game, strategy)
        for name, number, least in ("games", games, 1), ("seed", seed, 0), ("opening", opening, 0):
            require_whole(name, number, least)
        require_whole("workers", workers, least=1)
        Options(engine=engine, time_limit=time_limit)
        check_start(game, start := game.initial())
        if game.is_over(start):
            raise InputError("the game is over before its first move, so there is no match")
        self._players = rules_of(game).players(game, start)
        if self._players < 2:
            raise InputError(f"a match needs two players, and {type(game).__name__} has one")
        self._game, self._strategies = game, (first, second)
        self._games, self._seed, self._opening = games, seed, opening
        self._time_limit, self._workers, self._engine = time_limit, min(workers, games), engine
        self._engines = [_prepared(game, each, engine) for each in self._strategies]

    def result(self, played: dict[int, PlayedGame]) -> MatchResult:
        games = tuple(played[number] for number in range(self._games))
        return MatchResult(*self._strategies, games, self._game)

    def play_all(self) -> Iterator[tuple[int, PlayedGame]]:
        """Each game with its number, in any order."""
        if self._workers == 1:
            return ((number, self.play(number)) for number in range(self._games))
        from searchkit.parallel.sharing import shared_out

        owners = self._game, *self._strategies
        return shared_out(self.play, self._games, self._workers, owners)

    def play(self, number: int) -> PlayedGame:
        earlier = random.getstate()
        random.seed(f"players {self._seed} {number}")
        try:
            return self._play(number % 2, random.Random(f"dice {self._seed} {number // 2}"))
        finally:
            random.setstate(earlier)

    def _play(self, side: int, dice: random.Random) -> PlayedGame:
        game, rules = self._game, rules_of(self._game)
        strategies = list(map(deepcopy, self._strategies))
        state, to_open = game.initial(), self._opening
        moves: list[Any] = []
        while not game.is_over(state):
            if len(moves) == _LONGEST_GAME:
                raise ProblemError(
                    f"a game has not ended after {_LONGEST_GAME:,} moves, in {brief(state)}: "
                    "count the moves in the state, and have is_over() call it a draw"
                )
            if (player := rules.mover(game, state, self._players)) == CHANCE:
                moves.append(_rolled(game, state, dice))
            elif to_open and (quiet := _quiet_moves(game, state)):
                moves.append(dice.choice(quiet))
                to_open -= 1
            else:
                seat, to_open = (player + side) % 2, 0
                moves.append(self._move(strategies[seat], self._engines[seat], state))
            state = step_result(game, state, moves[-1])
        scores = tuple(rules.scores(game, state, self._players))
        return PlayedGame(tuple(moves), side, scores, _outcome(scores, side))

    def _move(self, strategy: GameStrategy, engine: Engine, state: Any) -> Any:
        try:
            result = solve(
                self._game, strategy, start=state, time_limit=self._time_limit, engine=engine
            )
        except NotCompilable:
            if self._engine == "native":
                raise
            return self._move(strategy, "python", state)  # A later state may hold other types.
        return result.move


def _prepared(game: Any, strategy: GameStrategy, engine: Engine) -> Engine:
    """The engine for every move. Auto would compile on a player's clock, and lose a kept table."""
    if engine == "python":
        return engine
    try:
        prepare(game, deepcopy(strategy))
    except NotCompilable:
        if engine == "native":
            raise
        return "python"
    return "native" if is_built_in(strategy) else engine


def _rolled(game: Any, state: Any, dice: random.Random) -> Any:
    moves, probabilities = odds(game, state)
    if not moves:
        raise no_moves(state)
    return dice.choices(moves, probabilities)[0]


def _quiet_moves(game: Any, state: Any) -> list[Any]:
    """Those that do not end the game."""
    moves = list(game.actions(state))
    return [move for move in moves if not game.is_over(step_result(game, state, move))]


def _outcome(scores: Sequence[float], side: int) -> Literal["win", "draw", "loss"]:
    ours, theirs = max(scores[side::2]), max(scores[1 - side :: 2])
    return "win" if ours > theirs else "loss" if ours < theirs else "draw"
