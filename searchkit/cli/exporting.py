"""`searchkit export`, and what it says of the site that it wrote."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from searchkit.app.fields import listed
from searchkit.cli.terminal import complain, say, writing
from searchkit.support.extras import needs


def run(
    puzzle: str, folder: Path, strategies: Sequence[str], pyodide: Path | None, editor: Path | None
) -> None:
    with needs("web", "cattrs"), writing(folder):
        from searchkit.web.export import export

        site = export(puzzle, folder, strategies, pyodide, editor)
    say(f"Wrote the site to {folder} ({site.size / 1e6:.1f} MB), for any host of plain files.")
    if site.own_files:
        say(f"Anyone who opens it can read {listed(file.name for file in site.own_files)}.")
    for part in site.remote:
        say(f"It loads {part.title} from {part.address}; {part.flag} DIR copies in a local one.")
    if not site.remote:
        say("It loads nothing from any other address.")
    if site.missing:
        complain(
            f"warning: the site does not hold {listed(site.missing)}. It can import only what "
            "Pyodide's usual address offers, such as numpy, and with --pyodide not even that"
        )
    say(f"To try it: python -m http.server --bind 127.0.0.1 -d {shlex.quote(str(folder))}")
