"""Gomoku's rules and its incremental survey against a plain scan, and its play."""

import json
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.gomoku import Gomoku, patterns
from problems.gomoku.patterns import Threat, threat_of
from problems.gomoku.rules import WIN
from problems.gomoku.survey import DIRECTIONS, FIVES, FOURS, WINS
from problems.gomoku.weights import MOVING, WAITING
from searchkit import AlphaBeta, Minimax, TranspositionTable, prepare, solve

RULES = ["freestyle", "exactly-five"]


def line_through(stones, size, cell, direction, player):
    """The whole line as text, with a stone of `player` on `cell` written as `*`."""
    places = [(cell[0] + n * direction[0], cell[1] + n * direction[1]) for n in range(-20, 21)]
    symbols = {None: ".", player: "x", 1 - player: "o"}
    on_board = [place for place in places if 0 <= min(place) <= max(place) < size]
    return "".join("*" if place == cell else symbols[stones.get(place)] for place in on_board)


def is_five(line, rule):
    run = next(len(run) for run in line.replace("o", ".").split(".") if "*" in run)
    return run == 5 if rule == "exactly-five" else run >= 5


@cache
def shape(line, rule):
    if is_five(line, rule):
        return patterns.FIVE
    centre = line.index("*")
    free = [n for n, cell in enumerate(line) if cell == "." and abs(n - centre) < 5]
    following = [shape(line[:n] + "x" + line[n + 1 :], rule) for n in free]
    fives = following.count(patterns.FIVE)
    return patterns.FOUR + (fives > 1) if fives else max(0, max(following, default=0) - 2)


def near(line):
    centre = line.index("*")
    return line[max(0, centre - 6) : centre + 7]


@st.composite
def games(draw):
    """Games that crowd one part of the board, often an edge, and tend to make long rows."""
    game = Gomoku(draw(st.sampled_from([5, 6, 9, 15, 20])), draw(st.sampled_from(RULES)))
    dice = draw(st.randoms(use_true_random=True))
    focus = [dice.choice([0, game.size // 2, game.size - 1]) for _ in range(2)]
    position, history = game.initial(), []
    for _ in range(dice.randrange(70)):
        moves = [
            m for m in game.actions(position) if abs(m[0] - focus[0]) < 7 > abs(m[1] - focus[1])
        ]
        if game.is_over(position) or not moves:
            break
        some = dice.sample(moves, min(len(moves), 12))
        move = max(some, key=lambda m: game.priority(position, m) % 700)
        position = game.result(position, move)
        history.append((move, position))
    return game, history


@given(games())
def test_wins_are_those_of_a_plain_scan(played):
    game, history = played
    stones = {}
    for number, (move, position) in enumerate(history):
        player = stones[move] = number % 2
        lines = (line_through(stones, game.size, move, way, player) for way in DIRECTIONS)
        won = any(is_five(line, game.rule) for line in lines)
        assert game.is_over(position) == (won or len(stones) == game.size**2)
        assert (game.score(position) * (-1) ** player > 0) == won


@settings(max_examples=25)
@given(games())
def test_the_survey_is_that_of_a_plain_scan(played):
    game, history = played
    stones = {move: number % 2 for number, (move, _) in enumerate(history)}
    position = history[-1][1] if history else game.initial()
    outlooks, threats = [MOVING.turn, -MOVING.turn], [[], []]
    for cell, player in product(game.actions(position), (0, 1)):
        lines = (line_through(stones, game.size, cell, way, player) for way in DIRECTIONS)
        shapes = [shape(near(line), game.rule) for line in lines]
        threat = threat_of(shapes)
        threats[player].append(threat)
        assert position.survey.threat(cell[0] * game.size + cell[1], player) == threat
        for mover in (0, 1):
            weights = MOVING if mover == player else WAITING
            points = sum(weights.shapes[s] for s in shapes) + weights.threats[threat]
            outlooks[mover] += points * (-1) ** player
    assert list(position.survey.outlooks) == outlooks
    for player, found in enumerate(threats):
        fours = sum(Threat.FOUR <= threat < Threat.WINNING for threat in found)
        counted = [position.survey.number_of(kind, player) for kind in (FOURS, WINS, FIVES)]
        assert counted == [fours, found.count(Threat.WINNING), found.count(Threat.FIVE)]
    arranged = game.arrange(stones, position.player)
    assert (arranged.survey, arranged.key) == (position.survey, position.key)


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("exactly-five", False)])
@pytest.mark.parametrize("first", [0, 4, 9])
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_six_in_a_row(rule, wins, first, direction):
    down, right = direction
    start = (first * down, 14 - first if right < 0 else first * right)
    row = [(start[0] + n * down, start[1] + n * right) for n in range(6)]
    game = Gomoku(rule=rule)
    position = game.result(game.arrange(dict.fromkeys(row[:2] + row[3:], 0), 0), row[2])
    assert game.is_over(position) == wins
    assert sum(cell.marked for row in game.picture(position) for cell in row) == (6 if wins else 1)


def test_a_full_board_is_a_draw():
    rows = ["XXOOX", "OOXXO", "XXOOX", "OOXXO", "XXOOX"]
    cells = {
        mark: [c for c in product(range(5), repeat=2) if rows[c[0]][c[1]] == mark] for mark in "XO"
    }
    game = Gomoku(5, moves=[cells["XO"[n % 2]][n // 2] for n in range(25)])
    assert game.is_over(game.initial()) and game.score(game.initial()) == 0


def test_the_last_move_is_marked():
    game = Gomoku.parse("a1 c2", size=5)
    assert game.render(game.initial()).splitlines()[3:] == [
        " 2  .  . [O] .  .",
        " 1  X  .  .  .  .",
        "    a  b  c  d  e",
    ]


@pytest.mark.parametrize("strategy", [AlphaBeta(depth=4), AlphaBeta(depth=3, selective=True)])
@pytest.mark.parametrize(
    ("record", "answers"),
    [
        pytest.param("h8 g8 i8 a1 j8 a2 k8 a3 o15 a4", "l8", id="takes a win"),
        pytest.param("h8 g8 i8 a1 j8 a15 k8", "l8", id="blocks a four"),
        pytest.param("h8 a1 i8 a15 j8", "g8 k8", id="answers an open three"),
    ],
)
def test_tactics(engine, strategy, record, answers):
    game = Gomoku.parse(record)
    assert game.label(solve(game, strategy, engine=engine).move) in answers.split()


def test_alpha_beta_equals_minimax(engine):
    game = Gomoku.parse("e5 f6 e6 e7 d8", size=9)
    plain, clever = (solve(game, s(depth=2), engine=engine) for s in (Minimax, AlphaBeta))
    assert (clever.value, clever.line) == (plain.value, plain.line)
    assert not clever.optimal


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "size", [15, *(pytest.param(size, marks=pytest.mark.slow) for size in (5, 6, 11, 19, 20))]
)
def test_python_and_native_play_alike(size, rule):
    game = Gomoku.parse("c3 d4 c4 c5 e3", size=size, rule=rule)

    def summary(engine):
        result = solve(game, AlphaBeta(selective=True), engine=engine, node_limit=300)
        return result.line, result.value, result.depth, result.stats.generated

    assert summary("python") == summary("native")


@pytest.mark.slow
def test_every_level_can_be_prepared_for_native_play():
    game = Gomoku()
    for level in game.levels().values():
        prepare(game, level)
        assert solve(game, level, engine="native", node_limit=100).move == (7, 7)


def test_full_strength_beats_a_beginner_with_white_on_native():
    game = Gomoku()
    players = game.levels()["beginner"], AlphaBeta(selective=True, table=TranspositionTable())
    position = game.initial()
    while not game.is_over(position):
        player = players[game.player(position)]
        result = solve(game, player, start=position, engine="native", node_limit=5000)
        position = game.result(position, result.move)
    assert game.score(position) < 0


@pytest.mark.parametrize("level", ["beginner", "easy", "medium", "hard"])
def test_every_native_level_makes_short_work_of_an_idle_opponent(level):
    game = Gomoku()
    position, idle = game.initial(), ((row, column) for row in (0, 14) for column in (0, 4, 9, 14))
    while not game.is_over(position) and position.stones < 16:
        move = solve(game, game.levels()[level], start=position, engine="native").move
        position = game.result(position, next(idle) if position.player else move)
    assert game.score(position) > 0


def test_wins_by_continuous_fours_are_found_on_native(data):
    game = Gomoku()
    for line in (data / "gomoku" / "forced_wins.jsonl").read_text().splitlines():
        board = json.loads(line)["board"]
        cells = (cell for cell in product(range(15), repeat=2) if board[cell[0]][cell[1]] != ".")
        start = game.arrange({cell: "ox".index(board[cell[0]][cell[1]]) for cell in cells}, 0)
        result = solve(game, AlphaBeta(1, selective=True), start=start, engine="native")
        assert result.value >= WIN - 15 * 15
