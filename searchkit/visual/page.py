"""The player and one recording in a single HTML file, which needs no server and no network."""

import base64
import hashlib
import json
import re
from html import escape
from importlib.resources import files
from typing import Any

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src '{digest}'">
<link rel="icon" href="data:,">
<title>searchkit</title>
<style>{style}</style>
<body class="saved">
<script type="application/json" id="film">{recording}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def page(recording: dict[str, Any]) -> str:
    """The page that plays `recording`."""
    script = _joined("saved.js", set())
    return _PAGE.format(
        digest="sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style="".join(map(_static, ("theme.css", "board.css", "replay.css"))),
        recording=json.dumps(recording, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


def framed(html: str) -> str:
    """`html` for a notebook, kept apart from the notebook's own styles and scripts."""
    return (
        f'<iframe title="Search trace" sandbox="allow-scripts" srcdoc="{escape(html)}" '
        'style="width: 100%; height: 720px; border: 0"></iframe>'
    )


def _joined(name: str, done: set[str]) -> str:
    """A module after those that it imports, all in one scope: their names must differ."""
    if name in done:
        return ""
    done.add(name)
    source = _static(name)
    imported = "".join(_joined(other, done) for other in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))


def _static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")
