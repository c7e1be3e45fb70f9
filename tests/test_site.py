"""The built manual: its links hold, it shows nothing private, and it works from disk."""

import re
import subprocess
import sys
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from searchkit import Reason, Status
from tests.conftest import ROOT
from tests.test_docs import PUBLIC, run_file, sources
from tests.web.conftest import browser, page  # noqa: F401

pytestmark = pytest.mark.slow

PYTHONS_OWN = {"Event", "Path", "Set"}  # Private classes of ours have these names too.


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("the site")  # An address has to escape this name.
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def pages(site):
    """Each page by its address. Only a web server shows 404.html."""
    return {
        file.as_uri(): BeautifulSoup(file.read_text("utf-8"), "html.parser")
        for file in site.rglob("*.html")
        if file.name != "404.html"
    }


@pytest.fixture(scope="module")
def targets(site, pages):
    """The address of every file, and of every anchor."""
    files = {file.as_uri() for file in site.rglob("*") if file.is_file()}
    anchors = {f"{url}#{tag['id']}" for url, html in pages.items() for tag in html.select("[id]")}
    return set(map(unquote, files | anchors))


def test_every_link_leads_to_a_file_and_its_anchor(pages, targets):
    """MkDocs checks the links in Markdown. This adds those in HTML, docstrings and the theme."""
    links = {
        (url, unquote(urljoin(url, tag[attribute])).removesuffix("#"))
        for url, html in pages.items()
        for attribute in ("href", "src")
        for tag in html.select(f"[{attribute}]")
        if tag.name != "a" or not urlsplit(tag[attribute]).scheme  # A reader may follow it out.
    }
    assert len(links) > len(pages)
    assert [(url, link) for url, link in links if link not in targets] == []


@pytest.mark.parametrize("name", ["README.md", "CHANGELOG.md"])
def test_the_links_outside_the_site_hold(name, site, targets):
    text = re.sub(r"(?s)```.*?```|`[^`]*`", "", (ROOT / name).read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", text)
    own = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    def holds(link):
        path, _, anchor = link.partition("#")
        if not path:
            return anchor in own
        if not anchor:
            return (ROOT / path).exists()
        built = site / path.removeprefix("docs/").replace(".md", ".html")
        return f"{unquote(built.as_uri())}#{anchor}" in targets

    links = re.findall(r'(?:\]\(|\b(?:src|href)=")([^)"\s]+)', text)
    assert [link for link in links if not urlsplit(link).scheme and not holds(link)] == []


def private_names():
    """The classes, type aliases and constants that the source defines and does not export."""

    def names(module):
        for name, member in module.members.items():
            if not member.is_alias:
                yield from names(member) if member.is_module else [name]

    defined = {name for package in sources().members.values() for name in names(package)}
    public = {name.rpartition(".")[2] for name in PUBLIC}
    public |= {member.name for member in (*Status, *Reason)}
    return {name for name in defined if re.match(r"[A-Z]\w", name)} - public


def test_the_reference_shows_nothing_private(site, pages):
    reference = [pages[file.as_uri()].article for file in site.glob("api/*.html")]
    headings = {tag["id"] for article in reference for tag in article.select(".doc-heading")}
    assert headings >= set(PUBLIC)

    private = private_names() - PYTHONS_OWN | {"Unpack"}
    assert {"Keywords", "Solver", "Engine"} <= private
    shown = set()
    for article in reference:
        for code in article.select("code"):
            if not code.find_parent(class_="language-pycon"):
                shown |= set(re.findall(r"\w+", code.text))
    assert shown & private == set()
    assert {word for word in shown if re.match(r"_[a-z]|run_", word)} == set()
    signatures = [tag.text for article in reference for tag in article.select(".doc-signature")]
    assert re.findall(r"\b[A-Z_]{2,}\b", " ".join(signatures)) == ["CHANCE"]
    hooks = {name for name in sources()["searchkit.run.solver.Solver"].members if name != "search"}
    assert {heading.rpartition(".")[2] for heading in headings} & hooks == set()


@pytest.fixture
def tab(page):  # noqa: F811
    """A tab with no network, in which every request must be for a file that is there."""
    page.context.set_offline(True)

    def note(request):
        if request.failure != "net::ERR_ABORTED":  # The next page cuts off a late one for the icon.
            page.errors.append(f"{request.failure}: {request.url}")

    page.on("requestfailed", note)
    return page


def test_every_page_opens_from_disk_with_its_images(tab, pages):
    images = 0
    for url in pages:
        tab.goto(url, wait_until="networkidle")
        widths = tab.locator("img").evaluate_all("(all) => all.map((each) => each.naturalWidth)")
        assert all(widths), url
        images += len(widths)
    assert images


def test_a_reader_navigates_and_searches_from_disk(tab, site):
    tab.goto((site / "index.html").as_uri(), wait_until="networkidle")
    tab.locator(".md-sidebar--primary").get_by_role("link", name="All names").click()
    tab.wait_for_url("**/api.html", wait_until="networkidle")
    tab.get_by_role("article").get_by_role("link", name="AStar", exact=True).click()
    tab.wait_for_url("**/api/strategies.html#searchkit.AStar", wait_until="networkidle")

    tab.get_by_role("textbox", name="Search").press_sequentially("TranspositionTable")
    tab.locator(".md-search-result__link[href*='#searchkit.TranspositionTable']").first.click()
    tab.wait_for_url("**/api/games.html*", wait_until="networkidle")
    assert tab.locator("[id='searchkit.TranspositionTable']").is_visible()


def test_the_copy_button_gives_code_that_runs(tab, site, tmp_path):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto((site / "api/games.html").as_uri(), wait_until="networkidle")
    tab.locator(".language-pycon").first.get_by_title("Copy to clipboard").click()
    copied = tab.evaluate("navigator.clipboard.readText()")
    (tmp_path / "pasted.py").write_text(f"{copied}\nassert result.move == 2\n", encoding="utf-8")
    run_file(tmp_path / "pasted.py")
