from searchkit.strategy import Strategy


class Beam(Strategy): ...
