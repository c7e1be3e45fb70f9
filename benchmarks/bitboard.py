"""The plain Connect Four that searchkit and easyAI both play: a bit for each cell, 7 a column."""

COLUMNS = (3, 2, 4, 1, 5, 0, 6)
FULL = sum(0b111111 << 7 * column for column in COLUMNS)


def open_columns(taken: int) -> list[int]:
    return [column for column in COLUMNS if not taken >> 7 * column + 5 & 1]


def has_four(stones: int) -> bool:
    for step in (1, 6, 7, 8):
        pairs = stones & stones >> step
        if pairs & pairs >> 2 * step:
            return True
    return False
