from searchkit.strategies.games import GameStrategy


class AlphaBeta(GameStrategy): ...


class TranspositionTable: ...
