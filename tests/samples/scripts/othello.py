"""Othello with the usual unsigned 64-bit bitboards."""

from typing import NamedTuple
from searchkit import AlphaBeta, Game, solve
import common

FULL = 0xFFFF_FFFF_FFFF_FFFF
NOT_A, NOT_H = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
CORNERS = 0x8100000000000081
DIRS = [
    (1, NOT_A),
    (-1, NOT_H),
    (8, FULL),
    (-8, FULL),
    (9, NOT_A),
    (7, NOT_H),
    (-7, NOT_A),
    (-9, NOT_H),
]
PASS = -1


def shift(b, d, mask):
    return (b << d if d > 0 else b >> -d) & mask


def legal(me, you):
    empty, moves = ~(me | you) & FULL, 0
    for d, mask in DIRS:
        x = shift(me, d, mask) & you
        for _ in range(5):
            x |= shift(x, d, mask) & you
        moves |= shift(x, d, mask) & empty
    return moves


class Board(NamedTuple):
    me: int
    you: int
    turn: int


class Othello(Game[Board, int]):
    def initial(self):
        return Board(0x0000000810000000, 0x0000001008000000, 0)

    def player(self, b):
        return b.turn

    def actions(self, b):
        m = legal(b.me, b.you)
        if not m:
            yield PASS
        while m:
            low = m & -m
            yield low.bit_length() - 1
            m ^= low

    def result(self, b, sq):
        if sq == PASS:
            return Board(b.you, b.me, 1 - b.turn)
        bit, flips = 1 << sq, 0
        for d, mask in DIRS:
            run, x = 0, shift(bit, d, mask)
            while x & b.you:
                run |= x
                x = shift(x, d, mask)
            if x & b.me:
                flips |= run
        return Board(b.you ^ flips, b.me | flips | bit, 1 - b.turn)

    def is_over(self, b):
        return not legal(b.me, b.you) and not legal(b.you, b.me)

    def score(self, b):
        return 1000 * (b.me.bit_count() - b.you.bit_count()) * (-1 if b.turn else 1)

    def evaluate(self, b):
        v = legal(b.me, b.you).bit_count() - legal(b.you, b.me).bit_count()
        v += 20 * (bin(b.me & CORNERS).count("1") - bin(b.you & CORNERS).count("1"))
        return -v if b.turn else v


def problem():
    return Othello()


def run(engine):
    return solve(problem(), AlphaBeta(depth=9), engine=engine).value


def hand():
    g = problem()
    return common.ab(g, g.initial(), 9)
