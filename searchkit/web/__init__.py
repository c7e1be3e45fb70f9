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

    Args:
        puzzle: A registered name or `file.py:Class`. By default every registered puzzle is offered.
        strategies: Your own, to offer beside searchkit's wherever they fit. Each is a subclass of
            `Strategy`, an instance, `file.py:Class`, or `file.py` for all that it defines.
        host: The address to listen on. Anyone who can reach it can run searches.
        port: The port to listen on; 0 picks a free one.
    """
    with needs("web", "starlette uvicorn cattrs"):
        from searchkit.web.handlers import Offer
        from searchkit.web.server import run
    given = [strategies] if isinstance(strategies, str | Strategy | type) else strategies
    own = [each if isinstance(each, str) else OwnStrategy.of(each) for each in given]
    run(Offer(puzzle, own), host, port)
