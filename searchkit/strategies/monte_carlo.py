from searchkit.strategies.games import GameStrategy


class MonteCarlo(GameStrategy): ...
