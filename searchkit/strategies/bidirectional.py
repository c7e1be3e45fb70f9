from searchkit.strategy import Strategy


class Bidirectional(Strategy): ...
