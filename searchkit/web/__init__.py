"""The web page, on which people play the puzzles and watch the searches."""

from searchkit.support.extras import needs

__all__ = ["serve"]


def serve(puzzle: str | None = None, *, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Print the page's address, and serve it until interrupted.

    Args:
        puzzle: A registered name or `file.py:Class`. By default every registered puzzle is offered.
        host: The address to listen on. Anyone who can reach it can run searches.
        port: The port to listen on; 0 picks a free one.
    """
    with needs("web", "starlette uvicorn msgspec"):
        from searchkit.web.server import run
    run(puzzle, host, port)
