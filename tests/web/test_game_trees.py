"""What the tree of a game search shows: the saving, what was pruned, values and visits."""

import re

import pytest

from problems.tic_tac_toe import TicTacToe
from searchkit import AlphaBeta, Expectimax, MonteCarlo, record
from tests.visual.families import Doors
from tests.visual.reading import events
from tests.web.driving import enter, expect, field, figure, press, type_in, visit
from tests.web.test_replay import nodes, watch_to_the_end

pytestmark = pytest.mark.slow

POSITION = "XO./.X./..O"


@pytest.fixture
def show_end(page, tmp_path):
    def show(trace):
        trace.save(tmp_path / "trace.html")
        page.goto((tmp_path / "trace.html").as_uri())
        press(page, "Last")

    return show


def marks(pane, kind):
    """How many dots or wedges of this kind the miniature tree has."""
    return sum(path.get_attribute("d").count("M") for path in pane.locator(kind).all())


def test_the_saving_of_alpha_beta_is_plain_and_what_it_pruned_stays_in_view(page, port):
    visit(page, port, "tic-tac-toe")
    type_in(page, POSITION)
    enter(page, "Depth", "3")
    enter(page, "Compare with", "minimax")
    watch_to_the_end(page)
    bars = page.get_by_role("region", name="Positions looked at")
    expect(bars).to_contain_text("depth 3: 37% fewer positions, not counting 18 in other rounds")
    expect(bars.locator("b")).to_have_text(["53 + 18", "85"])
    short, long = (bar.bounding_box()["width"] for bar in bars.locator(".decisive").all())
    assert short / long == pytest.approx(53 / 85, abs=0.01)

    pruning, plain = page.locator(".pane").all()
    for pane, positions in ((pruning, 53), (plain, 85)):
        assert pane.locator(".node").count() - 1 + marks(pane, ".seen") == positions
    steps = events(record(TicTacToe.parse(POSITION), AlphaBeta(3)))
    last_round = max(at for at, (what, *_) in enumerate(steps) if what == "round")
    skipped = [details["skipped"] for what, _, _, details in steps[last_round:] if what == "cut"]
    assert len(skipped) <= marks(pruning, ".spared") <= sum(map(len, skipped))
    assert marks(plain, ".spared") == 0
    expect(pruning.locator(".spared").last).to_be_in_viewport(ratio=1)


def test_no_saving_is_claimed_between_searches_of_different_depths(page, port):
    visit(page, port, "tic-tac-toe")
    type_in(page, POSITION)
    enter(page, "Depth", "3")
    enter(page, "Compare with", "minimax")
    page.get_by_label("Depth").last.fill("1")
    watch_to_the_end(page)
    expect(page.locator(".effort p")).to_have_text("Positions looked at")
    enter(page, "Compare with", "")
    watch_to_the_end(page)
    expect(page.locator(".effort")).to_have_count(0)


@pytest.mark.parametrize(
    ("prizes", "shown"),
    [
        ((27_852, 27_880.4, 27_852), ["27852", "27880", "27852"]),
        ((0.5012, 0.5034, 0.1), [".501", ".503", ".1"]),
        ((-999_998, -1_000_000, 310), ["−999998", "−1000000", "310"]),
        ((0.1 + 0.2, 0.3, 2), [".3", ".3", "2"]),
        ((123_456_789.5, 123_456_789, 123_456_780), ["123M", "Δ−.5", "Δ−9.5"]),
    ],
)
def test_expectimax_values_tell_the_moves_apart(page, show_end, prizes, shown):
    show_end(record(Doors(prizes), Expectimax()))
    assert page.locator(".node .value").all_text_contents()[:3] == shown


def test_the_moves_of_2048_do_not_all_read_alike(page, port):
    visit(page, port, "2048")
    enter(page, "Depth", "5")
    watch_to_the_end(page)
    expect(page.locator(".cut-note")).to_contain_text("that of depth 2, the last whole round")
    exact = {title.partition(": ")[2] for title in nodes(page, ".chance")}
    assert len(set(page.locator(".node.chance .value").all_text_contents())) == len(exact) > 1


@pytest.mark.parametrize("limit", [10_000, 150])
def test_monte_carlo_shows_visits_and_values(page, show_end, limit):
    trace = record(TicTacToe.parse(POSITION), MonteCarlo(playouts=200), limit=limit)
    show_end(trace)
    found = [re.fullmatch(r"(.+): (\S+), (\d+) visits?", title) for title in nodes(page)]
    root, *moves = sorted((each.groups() for each in found[:6]), key=lambda x: x[0] != "start")
    assert int(root[2]) == sum(int(visits) for *_, visits in moves) == 200
    name, value, visits = max(moves, key=lambda move: int(move[2]))
    assert name == str(trace.result.move)
    assert float(value) == pytest.approx(trace.result.value, abs=0.005)
    expect(page.locator(".node", has_text=f"{visits} visits").first).to_contain_text(f"×{visits}")
    field(page, "Step").fill("100")
    (start,) = (title for title in nodes(page) if title.startswith("start"))
    assert start.endswith(f", {figure(page, 'playouts').inner_text()} visits")
