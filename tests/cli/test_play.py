from pathlib import Path

import pytest

from searchkit import Game, registry
from searchkit.app.catalog import registered_puzzle

GAMES = [name for name in registry.puzzles() if issubclass(registered_puzzle(name).kind, Game)]


@pytest.fixture
def play(searchkit):
    def run(words, *lines, engine="python"):
        outcome = searchkit(f"play {words} --engine {engine}", stdin="\n".join(lines) + "\n")
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out

    return run


def last_board(out):
    return out.rsplit("\n\n", 2)[1]


def test_two_people_play_to_a_win(play):
    moves = ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "L8", "b1"]
    out = play("gomoku --side both", *moves)
    assert "Black plays l8." in out and "Black wins." in out
    assert "White plays b1" not in out and "The game is over." in out


def test_the_last_move_is_marked(play):
    board = last_board(play("gomoku --side both", "h8", "i9"))
    assert "[O]" in board and "[X]" not in board


def test_the_computer_blocks_a_four_on_either_engine(play, engine):
    Path("four.txt").write_text("h8 g8 i8 a1 j8 a3")
    out = play("gomoku four.txt --level easy", "k8", engine=engine)
    assert "White plays l8." in out and f"level easy, on the {engine} engine" in out


def test_the_computer_opens_when_it_has_the_first_move(play):
    out = play("gomoku --side WHITE --level beginner", "undo")
    assert out.index("Black plays") < out.index("White to move")
    assert "no move of yours to take back" in out


def test_undo_takes_back_the_reply_too_and_works_after_the_end(play):
    assert last_board(play("tic-tac-toe", "1 1", "undo")).count(".") == 9
    out = play("tic-tac-toe XX./OO./... --side both", "0,2", "undo", "2,2", "(1, 2)")
    assert out.index("X wins.") < out.index("Taken back: (0, 2).") < out.index("O wins.")


def test_a_hint_is_not_played(play):
    out = play("tic-tac-toe XX./OO./...", "hint", "moves")
    assert "Hint: (0, 2)" in out and "X plays" not in out
    assert "(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)" in out


def test_a_bad_line_loses_nothing(play):
    out = play("tic-tac-toe --side both", "1 1", "1 1", "9 9", "\x1b[2J", "", "save", "0 0")
    assert out.count("is no legal move") == 3 and "\x1b" not in out
    assert "O plays (0, 0)." in out


def test_the_computer_against_itself_draws_tic_tac_toe(play):
    assert play("tic-tac-toe --side none --level full --time-limit 60").endswith("A draw.\n")


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_loads_and_saves_again(play, name):
    game = registered_puzzle(name).make()
    state, moves = game.initial(), []
    for _ in range(3):
        move = next(iter(game.actions(state)))
        moves.append(game.label(move))
        state = game.result(state, move)
    play(f"{name} --side both", *moves[:2], "save one.txt")
    play(f"{name} one.txt --side both", moves[2], "save two.txt")
    assert last_board(play(f"{name} two.txt --side both")).strip() == game.render(state).strip()


def test_save_overwrites_only_its_own_file(play):
    Path("notes.txt").write_text("precious")
    lines = "h8", "save notes.txt", "save no/where.txt", "save game.txt", "i9", "save game.txt"
    out = play("gomoku --side both", *lines)
    assert "notes.txt exists already" in out and "cannot write" in out
    assert Path("notes.txt").read_text() == "precious"
    assert "h8 i9" in Path("game.txt").read_text()


def test_a_game_with_no_reader_of_its_own_is_saved_and_loaded_by_its_labels(play, searchkit):
    Path("pile.py").write_text(
        "from tests.strategies.games.test_monte_carlo import Pile\n"
        "class Mine(Pile):\n"
        "    def __init__(self, stones: int = 9): super().__init__(stones)\n"
        "    def label(self, action): return 'take' + ' more' * (action - 1)\n"
    )
    play("pile.py --stones 8 --side both", "take more", "take", "take more more", "save pile.txt")
    out = play("pile.py pile.txt --stones 8", "take more")
    assert "(2, 1)" in out and "Second player wins." in out
    refused = searchkit("play pile.py", "take drop")
    assert refused.status == 2 and "move 2 of the input, 'drop', is not legal" in refused.err
