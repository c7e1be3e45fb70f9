"""What is pure and has no compiled version costs one call into Python, and not the search."""

import gc
import signal
import sys
import threading
from contextlib import suppress

import pytest

from searchkit import Backtracking, NotCompilable, Problem, count, prepare
from searchkit.compiler.refusal import Declined, Refusal
from searchkit.engines.native import programs

from .probe import in_python, load, natively, subject

PRELUDE = """\
import bisect, collections, dataclasses, functools, heapq, math, random, re, statistics
from fractions import Fraction
from unittest.mock import MagicMock
import numpy as np

Point = collections.namedtuple("Point", "x y")
WORD, SEEN, GRAPH = re.compile("[a-z]+"), [], collections.defaultdict(list)

def thirds(n):
    return int(sum(Fraction(1, 3) for _ in range(n)))

def among_many_functions(n):
    ways = [abs, round, int, float, math.floor, math.ceil, math.trunc, math.fabs, math.sqrt]
    return int(Fraction(n, 3)) + len(list(ways + [math.exp, math.log1p, math.atan]))

def by_a_nested_callback(n):
    return thirds(n) + len(list(map(list, map(map, [SEEN.append], [[n]]))))

def parts(n):
    yield from (m.end() for m in WORD.finditer("ab c" * n))

def turned(n):
    board = np.zeros((2, 2), dtype=int)
    board[0, n % 2] = n
    return int(np.rot90(board)[1, 0])

def noted(n):
    SEEN.append(n)
    return thirds(n)

def by_alias(n):
    alias = SEEN
    alias += [n]
    return thirds(n)

def within_a_copy(n):
    rows = [SEEN]
    rows[0].append(n)
    return thirds(n)

def by_looking(n):
    return thirds(len(GRAPH[n]))

def by_chance(n):
    return thirds(random.randrange(n + 1))

def into(n):
    return thirds(int(np.add(TABLE, n, TABLE)[0]))

class Tally:
    calls = 0
    def __getitem__(self, n):
        self.calls += 1
        return n

TALLY, TABLE = Tally(), np.arange(3)

def by_a_view(n):
    row = TABLE[1:]
    row += 1
    return thirds(n)

def by_a_default(n, seen=SEEN):
    seen.append(n)
    return thirds(n)

def by_a_key(n):
    return thirds(len(sorted([n, 1], key=SEEN.append)))

def by_a_result(n):
    max([SEEN, SEEN], key=len).append(n)
    return thirds(n)

def by_a_closure(n):
    def note():
        SEEN.append(n)
    return thirds(len([note()]))

def on_its_own_lists(n):
    rows = [[n], list(SEEN)]
    for row in rows:
        row.append(1)
    heapq.heappush(rows[0], 2)
    return thirds(sum(map(len, rows)))

def by_a_mock(n):
    return thirds(n + MOCK(n))

def by_a_mocks_operator(n):
    return thirds(n + len(MOCK))

def by_vectorize(n):
    return thirds(n + int(NOTED(n)))

def by_a_chain(n):
    return thirds(len(CHAIN[n]))

def on_points(n):
    return int(Fraction(Point(n, 1).x, 3)) + len(repr(Point(n, n)))

class Noter:
    def note(n):
        return int(Fraction(n)) + len([__seen.insert(0, n)])

_Noter__seen, by_a_private_global = SEEN, Noter.note

class Shelf:
    def __init__(self):
        self.seen = SEEN

SHELF = Shelf()

def by_a_pattern(n):
    n = int(Fraction(n))
    match SHELF:
        case Shelf(seen=seen):
            seen.insert(0, n)
    return n

class Noted(Exception):
    def __init__(self):
        SEEN.append(0)

def by_a_raise(n):
    try:
        n = int(Fraction(n))
        raise Noted
    except Noted:
        return n

class Counting(type):
    def __len__(cls):
        SEEN.append(0)
        return 1

class Counted(metaclass=Counting):
    pass

def by_a_metaclass(n):
    return int(Fraction(n)) + len(Counted)

def by_pairs(n):
    table = {0: [Fraction(n)]}
    table |= [(1, SEEN)]
    table[1].append(n)
    return n

def ending():
    yield 1
    return SEEN

def by_yield_from(n):
    def steps():
        (yield from ending()).append(n)
    return int(Fraction(n)) + sum(steps())

def by_a_keyword(n):
    bisect.insort(a=SEEN, x=Fraction(n))
    return n

@dataclasses.dataclass(frozen=True)
class Drawer:
    size: int
    @functools.cached_property
    def notes(self):
        return []

DRAWERS = [Drawer(1), Drawer(2)]

def by_a_cached_property(n):
    DRAWERS[n % 2].notes.append(Fraction(n))
    return n

@dataclasses.dataclass(slots=True)
class Slotted:
    shelf: Shelf = SHELF

def by_a_slot(n):
    n = int(Fraction(n))
    Slotted().shelf.seen.append(n)
    return n

@dataclasses.dataclass
class Watched:
    size: int = property(lambda self: 1, lambda self, size: SEEN.append(size))

def by_a_setter(n):
    return int(Fraction(n)) + Watched(n).size

class Wiped:
    size = property(None, None, lambda self: SEEN.append(0))

def by_a_deleter(n):
    n, wiped = int(Fraction(n)), Wiped()
    del wiped.size
    return n

def by_exit(n):
    return thirds(n) if n < 99 else exit()

MOCK, NOTED, CHAIN = MagicMock(return_value=0), np.vectorize(noted), collections.ChainMap(GRAPH)

def by_operator(n):
    return Fraction(TALLY[n]).numerator
"""


@pytest.mark.parametrize(
    "body",
    [
        "return [math.comb(len(self.items), n) for n in self.items]",
        "return [len(WORD.findall(str(n) + 'ab c')) for n in self.items]",
        "return [math.factorial(2 * n) % 1001 for n in self.items]",
        "return [statistics.mean(self.items[:n]) for n in range(1, 5)]",
        "return [len(repr(Point(n, 2))) for n in self.items]",
        "return [int(np.array(self.items).reshape(1, -1).T.sum(axis=0)[0])]",
        "words = ('a b' * len(self.items)).split()\nwords.pop()\nreturn map(len, words)",
        "try:\n    return [int('x' * len(self.items), 2)]\nexcept ValueError:\n    return [-1]",
    ],
)
def test_a_function_of_pythons_gives_its_own_value(body, tmp_path):
    problem = subject(tmp_path, body, PRELUDE)
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize(
    "name", ["thirds", "parts", "turned", "on_its_own_lists", "on_points", "among_many_functions"]
)
def test_a_pure_helper_that_does_not_compile_is_called_in_python(name, tmp_path):
    item = f"sum({name}(n))" if name == "parts" else f"{name}(n)"
    problem = subject(tmp_path, f"return [{item} for n in self.items]", PRELUDE)
    assert natively(problem, in_python=[name, "thirds"]) == in_python(problem)


@pytest.mark.parametrize(
    "name",
    [
        *("noted", "by_alias", "within_a_copy", "by_looking", "by_chance", "into", "by_operator"),
        *("by_a_view", "by_a_default", "by_a_key", "by_a_result", "by_a_closure"),
        *("by_a_nested_callback", "by_a_mock", "by_a_mocks_operator", "by_vectorize", "by_exit"),
        "by_a_chain",
        "by_a_deleter",
        "by_a_setter",
        "by_a_slot",
        "by_a_cached_property",
        "by_a_keyword",
        "by_yield_from",
        "by_pairs",
        "by_a_metaclass",
        "by_a_raise",
        "by_a_pattern",
        "by_a_private_global",
    ],
)
def test_a_side_effect_is_never_called_out_to(name, tmp_path):
    problem = subject(tmp_path, f"return [{name}(n) for n in self.items]", PRELUDE)
    with pytest.raises((Refusal, Declined)) as caught:
        natively(problem, in_python=[name, "note", "thirds", "values"])
    assert "bug" not in str(caught.value)
    module = sys.modules[type(problem).__module__]
    assert (module.SEEN, module.GRAPH, module.TALLY.calls, module.TABLE[0]) == ([], {}, 0, 0)
    assert not module.MOCK.mock_calls


LEDGER = """
@dataclasses.dataclass
class Ledger:
    calls: int = 0
    @functools.cached_property
    def unused(self):
        return 0

class Loud:
    @property
    def word(self):
        SEEN.append(0)
        return "a"

LEDGER = Ledger()

def by_repr(n):
    return int(Fraction(n)) + len(repr([LEDGER]))

def by_an_f_string(n):
    return int(Fraction(n)) + len(f"{LEDGER}")

def by_percent(n):
    return int(Fraction(n)) + len("%s" % LEDGER)

def by_a_format(n):
    return int(Fraction(n)) + len("{0.word}".format(Loud()))

def by_a_factory(n):
    table = collections.defaultdict(int)
    table.default_factory = lambda: SEEN.append(0) or 1
    return int(Fraction(n)) + table[0]
"""


@pytest.mark.parametrize(
    "name", ["by_repr", "by_an_f_string", "by_percent", "by_a_format", "by_a_factory"]
)
def test_a_helper_that_reads_or_runs_what_its_text_does_not_name_is_refused(name, tmp_path):
    problem = subject(tmp_path, f"return [{name}(n) for n in self.items]", PRELUDE + LEDGER)
    with pytest.raises(Refusal):
        natively(problem, in_python=[name, "values"])


DEALER = """
class Dealer:
    def __init__(self):
        self.deal = lambda n: int(Fraction(n, 3)) + self.__draw(n)
        self.ways = tuple(lambda n: self.__half(n) for _ in "a")

    def __draw(self, n):
        SEEN.append(n)
        return len(SEEN)

    def __half(self, n):
        return n // 2

DEALER = Dealer()
"""


def test_a_side_effect_behind_a_private_name_is_seen_from_a_lambda(tmp_path):
    problem = subject(tmp_path, "return [DEALER.deal(n) for n in self.items]", PRELUDE + DEALER)
    with pytest.raises(Refusal, match="Fraction"):
        natively(problem, in_python=["<lambda>", "values"])
    assert sys.modules[type(problem).__module__].SEEN == []


def test_a_lambda_from_a_comprehension_has_the_private_names_of_its_class(tmp_path):
    problem = subject(tmp_path, "return [DEALER.ways[0](n) for n in self.items]", PRELUDE + DEALER)
    assert natively(problem) == in_python(problem)


@pytest.mark.slow
def test_any_number_of_helpers_can_be_called_in_python(tmp_path):
    names = [f"part{n}" for n in range(2, 12)]
    helpers = "".join(f"def {name}(n): return int(Fraction(n, {name[4:]}))\n" for name in names)
    body = f"return [{', '.join(f'{name}(self.items[2])' for name in names)}]"
    problem = subject(tmp_path, body, PRELUDE + helpers)
    assert natively(problem, in_python=names) == in_python(problem)


def test_a_helper_that_is_patched_is_looked_at_again(tmp_path):
    problem = subject(tmp_path, "return [outer(n) for n in self.items]", PRELUDE)
    module = sys.modules[type(problem).__module__]
    extra = "from fractions import Fraction\ninner = abs\nouter = lambda n: int(Fraction(inner(n)))"
    module.outer = (other := load(tmp_path, extra)).outer
    assert natively(problem, in_python=["<lambda>"]) == in_python(problem)
    other.inner = module.by_alias
    with pytest.raises(Refusal, match="change a copy"):
        natively(problem, in_python=["<lambda>", "thirds"])


def test_an_exception_hands_the_search_back(tmp_path):
    problem = subject(tmp_path, "return [math.perm(n - 1) for n in self.items]", PRELUDE)
    with pytest.raises(Declined, match="raised ValueError"):
        natively(problem)


def test_calls_leak_no_reference(tmp_path):
    body = "return [sum(len(self.text.title().split(str(n))) for n in range(20_000))]"
    problem = subject(tmp_path, body)
    problem.text = "a text that is long"
    natively(problem)
    gc.collect()
    before = sys.getrefcount(problem.text), sys.getallocatedblocks()
    natively(problem)
    gc.collect()
    after = sys.getrefcount(problem.text), sys.getallocatedblocks()
    assert after[0] == before[0]
    assert after[1] < before[1] + 2000


class Endless(Problem):
    acyclic = True

    def initial(self):
        return ""

    def actions(self, word):
        return "ab" if len(word) < 60 else ""

    def result(self, word, letter):
        try:
            return (word + letter).title()
        except:  # noqa: E722
            return word

    def is_goal(self, word):
        return False


@pytest.fixture
def ctrl_c():
    """A job that a shell starts in the background ignores Ctrl-C."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def test_ctrl_c_passes_through_a_call_and_a_bare_except(ctrl_c):
    def interrupt(stats):
        if stats.expanded and not timer.ident:
            timer.start()

    timer = threading.Timer(0.01, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        count(Endless(), Backtracking(), engine="native", progress=interrupt, time_limit=60)


@pytest.fixture
def translations(monkeypatch):
    """The translators that are made, one for each round."""
    made, make = [], programs.translator
    monkeypatch.setattr(programs, "translator", lambda *given: made.append(1) or make(*given))
    return made


def test_helpers_that_need_python_are_found_in_one_round(tmp_path, translations):
    results = ["int(Fraction(n, 2))", "float(Fraction(n, 4))", "Fraction(n, 6).as_integer_ratio()"]
    helpers = "".join(f"def h{i}(n):\n    return {results[i % 3]}\n" for i in range(9))
    calls = ", ".join(f"h{i}(self.items[0]){'[1]' * (i % 3 == 2)}" for i in range(9))
    problem = subject(tmp_path, f"return [{calls}]", PRELUDE + helpers)
    assert natively(problem, in_python=[f"h{i}" for i in range(9)]) == in_python(problem)
    assert len(translations) == 1


@pytest.mark.parametrize(
    "body",
    [
        "return -1 if n < 2 else Fraction(n, 6).as_integer_ratio()",
        "while n:\n        n -= 2\n    return Fraction(4, 6).as_integer_ratio()",
        "return Fraction(1, n - 1).as_integer_ratio()",
    ],
    ids=["another type", "no end", "an error"],
)
def test_a_helper_may_do_anything_with_the_arguments_of_its_trial(body, tmp_path):
    problem = subject(
        tmp_path, "return list(pair(self.items[0]))", f"{PRELUDE}def pair(n):\n    {body}"
    )
    assert natively(problem, in_python=["pair"]) == in_python(problem)


GUESSED = """
from fractions import Fraction
from searchkit import Problem

def late(n):
    return None if n < 50 else int(Fraction(n, 3))

class Logging(Problem):
    def __init__(self):
        self.log, self.table = [], [1] * 70_000 + [None]
    def initial(self):
        return 0
    def actions(self, n):
        return [1]
    def result(self, n, step):
        if {test}:
            self.log.append(n)
        return n + step
    def is_goal(self, n):
        return n == 10
"""


@pytest.mark.parametrize("test", ["late(n + 45) is not None", "self.table[69_995 + n] is None"])
def test_code_that_a_guessed_type_hides_is_not_run_for_a_sample(test, tmp_path):
    problem = load(tmp_path, GUESSED.format(test=test)).Logging()
    with suppress(NotCompilable):
        prepare(problem, Backtracking())
    assert problem.log == []


HANDLED = """
from searchkit import Problem

class TooFar(Exception):
    def __init__(self, n):
        self.n = n

class Logging(Problem):
    def __init__(self):
        self.log = []
    def initial(self):
        return 0
    def actions(self, n):
        return [1]
    def result(self, n, step):
        try:
            if n > 2:
                {failure}
        except Exception:
            self.log.append(n)
        return n + step
    def is_goal(self, n):
        return n == 10
"""


@pytest.mark.parametrize("failure", ["raise TooFar(n)", "n += None"])
def test_a_handler_that_only_python_reaches_is_not_run_for_a_sample(failure, tmp_path):
    problem = load(tmp_path, HANDLED.format(failure=failure)).Logging()
    prepare(problem, Backtracking())
    assert problem.log == []


def test_the_message_of_an_error_is_not_worked_out_for_a_sample(tmp_path):
    text = GUESSED.replace("self.log.append(n)", "raise ValueError(self.log.append(n))")
    problem = load(tmp_path, text.format(test="n > 2")).Logging()
    prepare(problem, Backtracking())
    assert problem.log == []


NAMESPACES = """
from types import SimpleNamespace
SEEN = set()

class Loud:
    def __eq__(self, other):
        return SEEN.add(1) or True

    def __repr__(self):
        return SEEN.add(2) or "loud"

ONE, TWO = (SimpleNamespace(size=3, more=SimpleNamespace(row=[1, 2]), loud=Loud()) for _ in "ab")
"""


def test_the_fields_of_a_namespace_are_read(tmp_path):
    problem = subject(tmp_path, "return [ONE.size, TWO.more.row[1]]", NAMESPACES)
    assert natively(problem) == in_python(problem)
    sys.modules[problem.__module__].ONE.size = 4
    assert natively(problem) == in_python(problem)


@pytest.mark.parametrize("use", ["ONE == TWO", "ONE in (TWO,)", "len(str(ONE))", "len(f'{ONE}')"])
def test_a_whole_namespace_is_never_given_to_python(use, tmp_path):
    problem = subject(tmp_path, f"return [{use}]", NAMESPACES)
    with pytest.raises(Refusal):
        natively(problem, in_python=["values"])
    assert not sys.modules[problem.__module__].SEEN


def test_a_helper_that_takes_a_digest_is_called_in_python(tmp_path):
    helper = "import hashlib\ndef doors(n):\n    return hashlib.md5(b'%d' % n).hexdigest()[:4]"
    problem = subject(tmp_path, "return [int(doors(n), 16) for n in self.items]", helper)
    assert natively(problem, in_python=["doors"]) == in_python(problem)
