"""Every example in the README, the manual and the docstrings runs."""

import doctest
import importlib
import inspect
import os
import re
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from urllib.request import ProxyHandler, build_opener

import griffe
import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^( *)```(python|pycon)\b([^\n]*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
TITLE = re.compile(r'title="(\w+\.py)"')


def files(pattern, holding):
    return [
        path.relative_to(ROOT).as_posix()
        for path in sorted(ROOT.glob(pattern))
        if holding(path.read_text(encoding="utf-8"))
    ]


def module_at(source):
    return importlib.import_module(re.sub(r"(/__init__)?\.py$", "", source).replace("/", "."))


PACKAGES = [
    module_at(source)
    for pattern in ("searchkit/**/__init__.py", "searchkit/text.py", "problems/**/__init__.py")
    for source in files(pattern, lambda text: "__all__" in text)
    if source.split("/")[1] not in ("engines", "run")  # What they export is for our kernels.
]
PUBLIC = [f"{package.__name__}.{name}" for package in PACKAGES for name in package.__all__]


def run_doctest(test):
    """Run `test`, and leave in its namespace what it defines."""
    output = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    if runner.run(test, out=output.append, clear_globs=False).failed:
        pytest.fail("".join(output), pytrace=False)


def run_file(file):
    """Run `file` in a process of its own, in its folder, as `python file.py` does."""
    done = subprocess.run(
        [sys.executable, file.name],
        cwd=file.parent,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)


@contextmanager
def fresh_session(folder):
    """The empty namespace of a Python that was started in `folder`."""
    module = ModuleType("manual_page")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, module.__name__, module)
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        try:
            yield vars(module)
        finally:
            for file in folder.glob("*.py"):  # Another page may have a file of the same name.
                sys.modules.pop(file.stem, None)


def run_page(text, name, folder):
    """Run the blocks in order, in one namespace that starts empty.

    A block with a title such as "x.py" is saved under that name and run as a script. Later blocks
    see none of its names until they import them.
    """
    with fresh_session(folder) as namespace:
        for block in BLOCK.finditer(text):
            _, language, settings, code = block.groups()
            code, line = textwrap.dedent(code), text.count("\n", 0, block.start()) + 1
            if language == "pycon":
                test = doctest.DocTestParser().get_doctest(code, namespace, name, name, line)
                run_doctest(test)
                namespace.update(test.globs)
                continue
            # Code goes to a real file, which the native engine can read, at the page's own line.
            title = TITLE.search(settings)
            file = folder / (title[1] if title else f"line_{line}.py")
            file.write_text("\n" * line + code, encoding="utf-8")
            if title:
                importlib.invalidate_caches()
                run_file(file)
            else:
                exec(compile(file.read_text(encoding="utf-8"), file, "exec"), namespace)


@pytest.mark.parametrize(
    "page", files("README.md", BLOCK.search) + files("docs/**/*.md", BLOCK.search)
)
def test_page(page, tmp_path):
    run_page((ROOT / page).read_text(encoding="utf-8"), page, tmp_path)


A_FILE = '```python title="mine.py"\nanswer = 42\n```\n'


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```python\n1 / 0\n```", "division by zero"),
        ("```pycon\n>>> 1 + 1\n3\n```", "Expected"),
        ("```pycon\n>>> _ = solve\n```", "'solve' is not defined"),
        (A_FILE + "```python\nanswer\n```", "'answer' is not defined"),
        ('```python\nx = 1\n```\n```python title="mine.py"\nx\n```', "'x' is not defined"),
        ('```python title="mine.py"\nassert __name__ != "__main__"\n```', "AssertionError"),
    ],
)
def test_a_wrong_example_fails(page, complaint, tmp_path):
    with pytest.raises((ZeroDivisionError, NameError, pytest.fail.Exception), match=complaint):
        run_page(page, "page.md", tmp_path)


def test_a_later_block_imports_a_file(tmp_path):
    run_page(A_FILE + "```pycon\n>>> import mine\n>>> mine.answer\n42\n```", "page.md", tmp_path)
    assert "mine" not in sys.modules


def has_example(text):
    return re.search(r"^ *>>> ", text, re.MULTILINE)


@cache
def sources():
    """The source as the API reference reads it."""
    loader = griffe.GriffeLoader(search_paths=[ROOT], allow_inspection=False)
    for package in ("searchkit", "problems"):
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def docstrings_of(name):
    """The docstring of a public name, and then those of its members."""
    found = sources()[name]
    members = found.all_members.values() if found.is_class else ()
    return [each.docstring.value for each in (found, *members) if each.docstring]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_that_runs_as_pasted(name, tmp_path):
    assert has_example(sources()[name].docstring.value)
    for text in filter(has_example, docstrings_of(name)):
        with fresh_session(tmp_path) as namespace:
            run_doctest(doctest.DocTestParser().get_doctest(text, namespace, name, name, 0))


@pytest.mark.parametrize(
    "source", files("searchkit/**/*.py", has_example) + files("problems/**/*.py", has_example)
)
def test_private_docstrings(source, tmp_path, monkeypatch):
    """These are read beside the code, so they may use the names of their module."""
    monkeypatch.chdir(tmp_path)
    public = {text for name in PUBLIC for text in docstrings_of(name)}
    tests = doctest.DocTestFinder().find(module_at(source))
    assert any(test.examples for test in tests)
    for test in tests:
        if inspect.cleandoc(test.docstring) not in public:
            run_doctest(test)


def test_the_example_of_serve_serves_until_interrupted():
    """Doctest skips this one, since it does not return."""
    examples = doctest.DocTestParser().get_examples(
        sources()["searchkit.web.serve"].docstring.value
    )
    command = [sys.executable, "-c", "".join(example.source for example in examples)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                assert b"<script" in page.read()
        finally:
            server.kill()


def test_no_other_example_is_skipped():
    skipped = [name for name in PUBLIC if "+SKIP" in "".join(docstrings_of(name))]
    assert skipped == ["searchkit.web.serve"]


def test_the_reference_has_every_public_name_once():
    pages = [page.read_text("utf-8") for page in ROOT.glob("docs/api/*.md")]
    assert sorted(re.findall(r"^::: (\S+)", "\n".join(pages), re.MULTILINE)) == sorted(PUBLIC)


def test_the_index_of_the_reference_has_every_public_name():
    rows = re.findall(r"^\|.*", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(re.findall(r"`\]\(api/[\w-]+\.md#([\w.]+)\)", "\n".join(rows))) == sorted(PUBLIC)


@pytest.mark.slow
def test_the_course_grades_a_folder(tmp_path):
    blocks = BLOCK.findall((ROOT / "docs/course.md").read_text(encoding="utf-8"))
    code = {settings.strip(): text for _, _, settings, text in blocks}
    right = code['title="astar.py"']
    handed_in = {
        "right": right,
        "greedy": right.replace("f = g + problem", "f = problem"),
        "modest": right.replace("optimal = True", "optimal = False"),
        "endless": right.replace("while frontier:", "while frontier:\n            while 1: pass"),
        "broken": "def (",
    }
    (tmp_path / "handed_in").mkdir()
    for name, text in handed_in.items():
        (tmp_path / "handed_in" / f"{name}.py").write_text(text, encoding="utf-8")
    (tmp_path / "test_astar.py").write_text(code['title="test_astar.py"'], encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "test_astar.py", "-v", "--tb=short"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    grades = dict(re.findall(r"test_astar\[(\w+)\] (PASSED|FAILED)", report))
    assert grades == dict.fromkeys(handed_in, "FAILED") | {"right": "PASSED"}
