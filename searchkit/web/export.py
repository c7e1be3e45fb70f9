"""Writes the page as a static site, whose handlers run in the browser under Pyodide."""

import json
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from searchkit import InputError
from searchkit.web.bundle import Bundle


class Component(NamedTuple):
    """A part of the site that others make. It is loaded from `address`, or copied from `package`.

    Attributes:
        files: Those to copy, each with its name on the site.
    """

    title: str
    flag: str
    package: str
    address: str
    files: Mapping[str, str]

    def copies(self, folder: Path) -> Iterator[tuple[str, bytes]]:
        for name, copy in self.files.items():
            if not (folder / name).is_file():
                raise InputError(
                    f"{folder} has no {name}: run `npm install {self.package}`, "
                    f"and name the folder node_modules/{self.package.partition('@')[0]}"
                )
            yield copy, (folder / name).read_bytes()


PYODIDE = Component(
    "Pyodide",
    "--pyodide",
    "pyodide@314.0.8",
    "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/",
    {
        # Many hosts do not know that a .mjs file is JavaScript, and a browser then refuses it.
        "pyodide.mjs": "pyodide/pyodide.js",
        "pyodide.asm.mjs": "pyodide/pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide/pyodide-lock.json",
        "python_stdlib.zip": "pyodide/python_stdlib.zip",
        "package.json": "pyodide/package.json",
    },
)
EDITOR = Component(
    "the Ace editor",
    "--editor",
    "ace-builds@1.45.2",
    "https://cdn.jsdelivr.net/npm/ace-builds@1.45.2/src-min-noconflict/",
    {
        "src-min-noconflict/ace.js": "ace/ace.js",
        "src-min-noconflict/mode-python.js": "ace/mode-python.js",
        "LICENSE": "ace/LICENSE",
    },
)

_SETTINGS = "site.js"
_MARK = "// Written by searchkit export.\n"
_ENTRY = '<script type="module" src="app.js">'
_PANE = '<link rel="stylesheet" href="pane.css">\n    <script type="module" src="pane.js"></script>'


class Exported(NamedTuple):
    """What was written.

    Attributes:
        remote: The components that the site loads from their usual addresses.
        missing: What the user's files import that the site does not hold.
    """

    size: int
    own_files: list[Path]
    remote: list[Component]
    missing: list[str]


def export(
    puzzle: str,
    folder: Path,
    strategies: Sequence[str] = (),
    pyodide: Path | None = None,
    editor: Path | None = None,
) -> Exported:
    """Write the site into `folder`. The editor is by default the one installed beside `pyodide`."""
    _check(folder)
    if pyodide and not editor and (beside := pyodide.absolute().parent / "ace-builds").is_dir():
        editor = beside
    bundle = Bundle(puzzle, strategies)
    site = dict(_page()) | {"python.zip": bundle.archive()}
    remote = []
    for component, copy in ((PYODIDE, pyodide), (EDITOR, editor)):
        if copy:
            site.update(component.copies(copy))
        else:
            remote.append(component)
    settings = {
        "pyodide": "pyodide/" if pyodide else PYODIDE.address,
        "pyodideSuffix": "js" if pyodide else "mjs",
        "editor": "ace/" if editor else EDITOR.address,
        "specs": bundle.specs,
        "className": bundle.puzzle.kind.__name__,
        "files": bundle.texts(),
    }
    text = f"{_MARK}export default {json.dumps(settings, indent=2)};\n"
    for name, data in ({_SETTINGS: text.encode()} | site).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    size = len(text) + sum(map(len, site.values()))
    return Exported(size, list(bundle.own_files().values()), remote, bundle.missing_imports())


def _check(folder: Path) -> None:
    """Refuse to write over anything but an earlier export."""
    if folder.is_file():
        raise InputError(f"{folder} is a file: name a folder")
    settings = folder / _SETTINGS
    is_export = settings.is_file() and settings.read_bytes().startswith(_MARK.encode())
    if not is_export and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError(f"{folder} has other files: name a new folder, or an earlier export")


def _page() -> Iterator[tuple[str, bytes]]:
    """The served page's files, and over them the site's own. The site need not be at a root."""
    web, visual = files("searchkit.web"), files("searchkit.visual")
    places = ("visual/static/", visual / "static"), ("", web / "static"), ("", web / "site")
    for place, source in places:
        for file in source.iterdir():
            data = file.read_bytes().replace(b'"../../visual/static/', b'"./visual/static/')
            if file.name == "index.html":
                data = data.replace(_ENTRY.encode(), f"{_PANE}\n    {_ENTRY}".encode())
            yield place + file.name, data
