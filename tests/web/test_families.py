"""The page on local search, constraints and general games."""

import pytest

from problems.salesman import Salesman
from searchkit import Annealing, record
from searchkit.app.position import Position
from searchkit.web.answers import search
from searchkit.web.query import Query
from searchkit.web.task import Limits, Task
from tests.visual import families
from tests.web.driving import (
    enter,
    expect,
    field,
    figure,
    history,
    keys,
    made,
    press,
    reload,
    settle,
    verdict,
    visit,
)
from tests.web.test_server import ask


def own(serving, name):
    return serving(f"{families.__file__}:{name}")


def test_chance_is_rolled_for_the_page(serving):
    port, query = own(serving, "Race"), {"puzzle": "Race", "moves": ["risky"]}
    _, rolled = ask(port, "/api/position", query)
    _, again = ask(port, "/api/position", query | {"moves": ["risky", *rolled["rolled"]]})
    assert (len(rolled["rolled"]), again["rolled"]) == (1, [])
    assert rolled["history"] == again["history"]
    assert (rolled["turns"], rolled["player"], len(rolled["players"])) == ([0, -1], 1, 3)


def test_a_local_search_gets_a_short_time_unless_its_steps_end_it(monkeypatch):
    limits = []

    def noting(*given, **options):
        limits.append(options["time_limit"])
        return record(*given, **options | {"node_limit": 10})

    monkeypatch.setattr("searchkit.web.answers.record", noting)
    monkeypatch.setattr("searchkit.web.answers.prepare", lambda *_: "python")
    start = Position.first(families.Slope())
    for more in ({}, {"settings": {"steps": "99"}}, {"seconds": 5}):
        assert search(start, Query(strategy="annealing", **more), Task(Limits()))["local"]
    assert limits == [1, 30, 5]


@pytest.mark.slow
def test_a_local_search_is_plotted_and_ends_on_its_best_state(page, serving):
    visit(page, own(serving, "Slope"))
    assert field(page, "Strategy").locator("option").all_inner_texts() == [
        "Annealing",
        "Hill Climbing",
    ]
    expect(page.get_by_role("button", name="All solutions")).to_have_count(0)
    enter(page, "Steps", "10000")
    assert verdict(page, "Watch it search") == "Best value 407"
    page.locator(".plot svg").click()
    steps = int(figure(page, "steps").inner_text().replace(",", ""))
    assert 3_000 < steps < 7_000
    press(page, "Last")
    expect(page.locator(".pane .board")).to_have_text("<b>at 197</b>")


@pytest.mark.slow
def test_a_saved_page_draws_the_tour_at_the_slider(page, tmp_path):
    trace = record(Salesman.example(), Annealing(steps=5_000))
    trace.save(tmp_path / "tour.html")
    page.goto((tmp_path / "tour.html").as_uri())
    points = trace._recording["album"]["sketch"]["points"]
    for key, tour in (("First", Salesman.example().initial()), ("Last", trace.result.state)):
        press(page, key)
        line = "L".join("{},{}".format(*points[city]) for city in (tour[-1], *tour))
        expect(page.locator(".strokes")).to_have_attribute("d", f"M{line}")


@pytest.mark.slow
def test_a_colouring_is_chosen_by_hand_and_then_solved(page, port):
    visit(page, port, "colouring")
    keys(page, "ArrowUp", "2")
    made(page, 1)
    expect(page.locator(".play .discs[fill]")).to_have_count(1)
    assert verdict(page) == "Solved"
    press(page, "Last")
    expect(page.locator(".pane .discs[fill]")).to_have_count(3)


@pytest.mark.slow
def test_2048_is_played_by_keys_and_buttons_and_keeps_its_rolls(page, port):
    visit(page, port, "2048")
    page.keyboard.press("ArrowUp")
    made(page, 2)
    press(page, "down")
    made(page, 4)
    played = history(page)
    assert played[::2] == ["up", "down"]
    reload(page)
    assert history(page) == played
    press(page, "Undo")
    made(page, 2)
    press(page, "Hint")
    expect(page.locator(".moves .hint")).to_have_count(1)


@pytest.mark.slow
def test_the_computer_takes_the_other_players_and_undo_passes_them(page, serving):
    port = own(serving, "Race")
    visit(page, port)
    enter(page, "Level", "easy")
    press(page, "safe")
    made(page, 6)
    settle(page)
    link = page.url
    press(page, "Undo")
    made(page, 0)
    page.goto("about:blank")
    page.goto(link)
    made(page, 6)
    press(page, "Undo")
    made(page, 0)
    assert verdict(page, "Watch it search").startswith("Values ")
    press(page, "Last")
    expect(page.locator(".node.chance .label").first).to_have_text("safe")
