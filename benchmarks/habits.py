"""The rows on the habits in `tests/samples/kinds/`, among them many queries of one map."""

from functools import partial
from itertools import pairwise

from benchmarks.bench import Bench, Outcome, Row, agree, speed_up, time_share, worst
from benchmarks.first_runs import by_turns, part

_COMPILED = """chained_memo counter late_attribute lazy_hash numpy_call_outs numpy_slices
    numpy_where_zip optional_index parent_link slow_compile try_and_take_back""".split()  # noqa: SIM905
_LEFT_TO_PYTHON = "global_random", "shared_pieces"
_GRACE = 0.2


def warm(bench: Bench) -> Outcome:
    gains = {n: speed_up(part("kind", n, "native"), part("kind", n, "python")) for n in _COMPILED}
    return min(gains.values(), key=lambda gain: gain.figure)._replace(note=worst(gains).note)


def first_run(bench: Bench) -> Outcome:
    outcomes = {}
    for name in (*_COMPILED, *_LEFT_TO_PYTHON):
        auto, python = by_turns(*(partial(part, "kind", name, e) for e in ("auto", "python")))
        agree(auto.answer, python.answer)
        outcomes[name] = Outcome((auto.seconds - _GRACE) / python.seconds, auto, python)
    return worst(outcomes)


def wider(bench: Bench) -> Outcome:
    """The worst step from one width to the next, beside the growth of the tables."""
    widths = 440, 460, 700, 1000
    times = {width: part("wide_domains", width).seconds / width**2 for width in widths}
    return worst({f"{b}": Outcome(times[b] / times[a]) for a, b in pairwise(widths)})


def roads(way: str, is_short: bool, bench: Bench) -> Outcome:
    ours, hand = (part("roads", each, is_short) for each in (way, "hand"))
    return (time_share if is_short else speed_up)(ours, hand)


_SHARE, _FASTER = "× the time", "× as fast"

# fmt: off
HABITS = [
    Row("habits-warm", "11 habits, worst", "python engine", _FASTER, warm, least=5),
    Row("habits-auto", "Auto less 0.2 s, worst habit", "python engine", _SHARE,
        first_run, most=1.1),
    Row("habits-wide", "Time a pair of values, worst step", "the width before", _SHARE,
        wider, most=1.5),
    Row("roads-frozen", "100 long queries, frozen map", "hand loop", _FASTER,
        partial(roads, "frozen", False), least=4),
    Row("roads-between", "The same by `Graph.between`", "hand loop", _FASTER,
        partial(roads, "between", False), least=4),
    Row("roads-plain", "The same on plain dicts", "hand loop", _FASTER,
        partial(roads, "plain", False), least=1.5),
    Row("roads-short", "Short queries, frozen map, warm", "hand loop", _SHARE,
        partial(roads, "frozen", True), most=1),
]
# fmt: on
