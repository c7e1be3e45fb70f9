"""The rules of 2048 against a plain model, its estimates and its reader."""

from random import Random

import pytest

from problems.twenty48 import Drop, Twenty48
from searchkit import CHANCE, Expectimax, InputError, explain, solve

TILES = [[2, 0, 0, 4], [0, 0, 0, 0], [16, 8, 0, 2], [1024, 128, 4, 2]]


def leftwards(row):
    tiles, merged = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        merged.append(tile + tiles.pop(0) if tiles[:1] == [tile] and tile < 32768 else tile)
    return merged + [0] * (4 - len(merged))


def modelled(tiles, slide):
    if slide in ("up", "down"):
        turned = modelled(zip(*tiles, strict=True), "left" if slide == "up" else "right")
        return [list(row) for row in zip(*turned, strict=True)]
    return [leftwards(row) if slide == "left" else leftwards(row[::-1])[::-1] for row in tiles]


def test_slides_and_the_end_match_a_plain_model():
    dice, endings = Random(0), 0
    for _ in range(400):
        kinds = dice.choice([[0, 2, 2, 4], [0, 16384, 32768], [2**n for n in range(1, 16)]])
        tiles = [dice.choices(kinds, k=4) for _ in range(4)]
        game = Twenty48(tiles)
        after = {slide: modelled(tiles, slide) for slide in ("left", "right", "up", "down")}
        legal = {slide: board for slide, board in after.items() if board != tiles}
        board = game.initial()
        assert {move: game.result(board, move).tiles for move in game.actions(board)} == legal
        assert game.is_over(board) == (not legal)
        assert game.estimates(board) > game.scores(board) == (sum(map(sum, tiles)),)
        assert game.largest_tile(board) == max(map(max, tiles))
        endings += not legal
    assert endings > 5


def test_chance_opens_with_two_tiles_and_follows_each_slide():
    game = Twenty48()
    board = game.initial()
    for gaps, drop in (16, Drop(2, 0, 1)), (15, Drop(4, 3, 2)):
        assert game.player(board) == CHANCE
        odds = [game.probability(board, each) for each in game.actions(board)]
        assert odds == pytest.approx([0.9 / gaps, 0.1 / gaps] * gaps)
        board = game.result(board, drop)
    assert game.player(board) == 0
    assert game.render(board) == ". 2 . .\n. . . .\n. . . .\n. . 4 ."
    assert game.player(game.result(board, "up")) == CHANCE


def test_it_shuns_a_move_that_loses():
    game = Twenty48("2 16 32 64/16 32 64 128/4 8 16 32/0 64 128 256")
    board = game.initial()
    lost = game.result(board, "left")
    assert all(game.is_over(game.result(lost, drop)) for drop in game.actions(lost))
    assert solve(game, Expectimax(depth=3), engine="python").move == "down"


@pytest.mark.slow
def test_both_engines_agree():
    game = Twenty48(TILES)
    assert not explain(game).findings
    python, native = (solve(game, engine=each) for each in ("python", "native"))
    assert (native.move, native.value, native.stats.engine) == (python.move, python.value, "native")


@pytest.mark.slow
def test_a_shallow_search_makes_1024():
    game, dice = Twenty48(), Random(0)
    board = game.initial()
    while game.largest_tile(board) < 1024:
        assert not game.is_over(board)
        if game.player(board) == CHANCE:
            drops = list(game.actions(board))
            [move] = dice.choices(drops, [game.probability(board, drop) for drop in drops])
        else:
            move = solve(game, Expectimax(depth=3), start=board, engine="native").move
        board = game.result(board, move)


@pytest.mark.parametrize(
    "text",
    [
        "2 . . 4/. . . ./16 8 . 2/1024 128 4 2",
        "My board\n2,,,4\n,,,\n16,8,,2\n1024,128,4,2\n",
        "2,0,0,4,\n0,0,0,0,\n16,8,0,2,\n1024,128,4,2,\n",
        "2 0 0 4 0 0 0 0 16 8 0 2 1024 128 4 2",
        "+----+\n|2| | |4|\n+----+\n| | | | |\n|16|8| |2|\n|1024|128|4|2|\n+----+",
        f"board = {TILES}",
    ],
)
def test_boards_as_people_write_them(text):
    assert Twenty48.parse(text).initial().tiles == TILES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("2.../..../..../|", "1 cells"),
        ("2 2 0 0\n0 0 0 0", "4 rows.*not 2"),
        ("2 2 0 0\n0 0 0\n0 0 0 0\n0 0 0 0", "line 2.*3 cells"),
        ("2 2 0 0\n0 3 0 0\n0 0 0 0\n0 0 0 0", "line 2, column 3: '3' is no tile"),
        ("2 2 0 0/0 65536 0 0/0 0 0 0/0 0 0 0", "no tile"),
        ("2222/2222/2222/2222\n--drops 1", "drops must be"),
    ],
)
def test_bad_input_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Twenty48.parse(text)


def test_what_is_saved_loads_again():
    game = Twenty48(TILES)
    for board in (game.initial(), game.result(game.initial(), "up"), Twenty48().initial()):
        assert Twenty48.parse(game.file_text(board)).initial() == board


def test_the_picture_and_the_labels():
    game = Twenty48(TILES)
    assert [cell[:2] for cell in game.picture(game.initial())[0][:2]] == [
        ("2", "tile"),
        ("", "gap"),
    ]
    assert [*map(game.label, ["up", Drop(4, 1, 2)])] == ["up", "4 at 1,2"]
