"""The web page, on which people play the puzzles and watch the searches."""

from collections.abc import Iterable

from searchkit import Strategy
from searchkit.app.strategies import OwnStrategy
from searchkit.support.extras import needs

__all__ = ["serve"]


def serve(
    puzzle: str | None = None,
    *,
    strategies: Iterable[str | Strategy | type[Strategy]] = (),
    host: str = "127.0.0.1",
    port: int = 8000,
) -> None:
    """Print the page's address, and serve it until interrupted.

    It needs the `web` extra. The call does not return until you press Ctrl-C.

        >>> from searchkit.web import serve
        >>> serve("maze", port=0)  # doctest: +SKIP

    Args:
        puzzle: A registered name or `file.py:Class`. By default every registered puzzle is offered.
        strategies: Your own, to offer beside searchkit's wherever they fit. Each is a subclass of
            `Strategy`, an instance, `file.py:Class`, or `file.py` for all that it defines.
        host: The address to listen on. Anyone who can reach it can run searches.
        port: The port to listen on; 0 picks a free one.

    Raises:
        InputError: If there is no such puzzle, or the port is in use.
        SearchError: If the `web` extra is not installed.
    """
    with needs("web", "starlette uvicorn cattrs"):
        from searchkit.web.handlers import Offer
        from searchkit.web.server import run
    given = [strategies] if isinstance(strategies, str | Strategy | type) else strategies
    own = [each if isinstance(each, str) else OwnStrategy.of(each) for each in given]
    run(Offer(puzzle, own), host, port)
