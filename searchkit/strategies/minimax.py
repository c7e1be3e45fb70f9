from searchkit.strategies.games import GameStrategy


class Minimax(GameStrategy): ...
