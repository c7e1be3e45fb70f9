"""Whatever changes between two searches, the second never runs stale code."""

from pathlib import Path

import pytest

from searchkit.compiler.refusal import Refusal

from .probe import in_python, load, natively

TEXT = """\
import enum, functools

LIMIT, SMALL, LARGE, NAMES = 1, [2, [3]], list(range(2000)), {"a": 4}

def helper(n=5, *, m=6):
    return n + m

def other(n=5, *, m=6):
    return n * m

def enclosing(hidden):
    return lambda: hidden

closure, partly = enclosing(7), functools.partial(helper)

class Way(enum.Enum):
    ROAD, FERRY = 1, 5
    toll = enum.nonmember(13)

    def __init__(self, price):
        self.price = price

class Room:
    pass

class Base:
    size = 8

    def method(self):
        return 9

class Subject(Base):
    def __init__(self):
        self.field, self.row = 10, [11]
        self.here, self.there, self.way = Room(), Room(), Way.FERRY

    def values(self):
        constants = LIMIT, SMALL[0], SMALL[1][0], LARGE[9], NAMES["a"], abs(-1)
        constants += Way.ROAD.price, self.way.price, self.way.toll, self.here is self.there
        constants += (partly(),)
        return *constants, helper(), closure(), self.size, self.method(), self.field, *self.row
"""


@pytest.mark.parametrize(
    "change",
    [
        "Base.method = lambda self: -1",
        "Subject.method = lambda self: -1",
        "subject.method = lambda: -1",
        "helper = other",
        "helper.__code__ = other.__code__",
        "helper.__defaults__ = (-1,)",
        "helper.__kwdefaults__['m'] = -1",
        "partly.keywords['m'] = -1",
        "partly.__setstate__((helper, (-1,), {}, None))",
        "abs = lambda n: n",
        "LIMIT = -1",
        "LIMIT = 1.0",
        "LIMIT = True",
        "SMALL[1][0] = -1",
        "LARGE[9] = -1",
        "NAMES['a'] = -1",
        "closure.__closure__[0].cell_contents = -1",
        "Base.size = -1",
        "subject.size = -1",
        "subject.field = -1",
        "subject.field = 10.0",
        "subject.row.append(None)",
        "Way.ROAD.price = -1",
        "Way.FERRY.price = -1",
        "Way.FERRY.toll = -1",
        "subject.there = subject.here",
    ],
)
def test_a_change_is_seen(change, tmp_path):
    module = load(
        tmp_path, f"{TEXT}\ndef change(subject):\n    global helper, abs, LIMIT\n    {change}\n"
    )
    subject = module.Subject()
    before = natively(subject)
    assert before == in_python(subject)
    module.change(subject)
    assert natively(subject) == in_python(subject) != before


def test_a_file_that_was_edited_after_loading_is_not_believed(tmp_path):
    module = load(tmp_path, TEXT)
    Path(module.__file__).write_text(TEXT.replace("return 9", "return -9"))
    with pytest.raises(Refusal, match="load it again"):
        natively(module.Subject())
