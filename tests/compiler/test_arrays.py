"""NumPy is the oracle: each result has its type, its shape and its very bytes."""

import random
from contextlib import closing
from textwrap import indent

import numpy as np
import pytest

from searchkit.compiler.refusal import Declined, Misfit, Refusal
from searchkit.engines.containers import Holds, Stack
from searchkit.engines.kernel import DONE, Kernel
from searchkit.engines.native.session import Session

from .grammar import templates
from .probe import load

# `a` and `b` are tables of one shape, `v` is a row, and `k` and `j` are small ints.
FOR_ANY_TYPE = templates("""
    a[k] ; a[k, j] ; a[:, j] ; a[k:, :j] ; a[::-1, k::2] ; a[k][::-1][j] ; v[j:k:-1] ; v[:, None]
    a[tuple([k, j])] ; a[a == b] ; a[np.where(a != b)] ; v[[k, j, 0]] ; a[[0, k], [j, 1]]
    a.T ; np.transpose(a)[k] ; a.swapaxes(0, 1) ; np.flipud(a) ; np.fliplr(a) ; np.flip(a)
    np.flip(a, j % 2) ; np.rot90(a) ; np.rot90(a, k) ; np.rot90(a, k=-1).tobytes() ; np.diag(a)
    np.fliplr(a).diagonal(k) ; a.diagonal(offset=j) ; np.roll(a, k) ; np.roll(a, j, axis=k % 2)
    a.copy().ravel() ; a.copy().T.ravel() ; a.T.flatten() ; a.copy().reshape(-1, 1) ; np.copy(a.T)
    v.copy().reshape((1, len(v))) ; a.size ; a.T.shape ; a.ndim ; a[1:].tolist() ; a[k, j].item()
    a.astype(float) ; a.astype(bool) ; a.astype("int64") ; np.array(a, dtype=np.int32)
    np.array([v, v]) ; np.array(a.tolist()) ; np.array([k, j], bool)
    np.zeros_like(a) ; np.ones_like(a.T, dtype=int) ; np.full_like(a, 1) ; np.zeros(2, a.dtype)
    np.concatenate((a, b)) ; np.concatenate([a, b.T.T], axis=1) ; np.concatenate((v[k:], v[:k]))
    np.hstack((a, b)) ; np.hstack([v, v]) ; np.vstack((v, v)) ; np.vstack([a, b[:1]])
    a == b ; a != 1 ; 0 < a ; a <= b[0] ; a[:, :1] >= b ; a > 0.5 ; a == a.tolist() ; 1 in a
    (a == 0) & (b != 0) ; ~(a == b) | (a > 0) ; np.logical_and(a, b) ; np.logical_not(a)
    np.logical_or(a, 0) ; np.array_equal(a, b) ; np.array_equal(a.T, a) ; np.array_equal(v, [1, 0])
    a.any() ; np.all(a) ; a.all(axis=0) ; np.any(a == b, axis=-1) ; np.count_nonzero(a)
    np.count_nonzero(a == b, axis=1) ; a.max() ; np.min(a, axis=0) ; a.T.argmax() ; np.argmin(v)
    a.argmax(1) ; (a == b).sum() ; np.sum(a > 0, axis=0) ; np.where(a) ; np.nonzero(v == 1)
    np.argwhere(a == b) ; np.flatnonzero(a.T) ; np.where(a > b, a, b) ; np.where(a == 0, k, 0.5)
    list(zip(*np.where(a == b))) ; [row[0] for row in a.T] ; [x for x in a.T.flat] ; bool(a[:1, :1])
    np.rot90(a, k if len(v) else (k, j)) ; sum(list(a[:, 0] == 1))
    [x == y for x, y, _ in zip(v, v[::-1], v)] ; np.diag(v) ; np.diag(v, k) ; np.eye(2, dtype=int)
    a[np.array([k, 0, j])] ; v[np.array([[k, 0], [j, 0]])] ; a.T[np.array([[j], [k]])]
    np.eye(k + 2) ; a.copy()[np.array([0, k])].ravel() ; v[np.array([[0, k], [j, 0]])].T.ravel()
""")
FOR_NUMBERS = templates("""
    a + b ; a - 1 ; 2 * a ; a * b[0] ; a + [k] ; a * 0.5 ; a / 4 ; -a ; abs(a - b) ; np.abs(a)
    a.sum() ; a.T.sum(axis=1) ; np.sum(v) ; v[::-1].sum() ; np.trace(a) ; np.abs(a[k, j])
    a * (b > 0) ; v[:, None] - v
""")
FOR_INTS = templates("""
    a // 2 ; a % 3 ; a ** 2 ; a & 1 ; a ^ b ; ~a ; np.maximum(a, b) ; np.minimum(a, 1)
    np.arange(k) ; np.arange(j, 3) ; np.zeros((2, k % 3), int) ; np.ones(3) ; np.full((1, 2), k)
    np.array([[k, j], [1, 2]]) ; np.array((k / 2, 1.0)) ; np.sum([k, j]) ; np.max((k, j))
    np.dot(v, np.arange(len(v))) ; a @ np.arange(a.shape[1]) ; np.arange(2).dot([k, j])
    np.dot(np.array([2**62, k]), [5, j]) ; a @ np.full(a.shape[1], 2**62)
    np.abs(k - j) ; np.maximum(k, j) ; np.any([k > 0, j > 0]) ; np.all(a[0, 0] == 1)
""")
# Each changes `c`, a copy of `a`, and then gives `c` and `seen`.
CHANGES = templates("""
    seen = c[:, j] ¶ c[k, j] = 7 ; seen = c.T ¶ seen[j, k] = 5 ; seen = c[k] ¶ c[:, 0] = 3
    seen = np.rot90(c, k) ¶ seen[0] = 1 ; seen = c.ravel() ¶ c[0, 0] = 9
    seen = c.T.ravel() ¶ c[0] = 9 ; seen = c.reshape(-1) ¶ seen[k] = 4
    seen = c.diagonal() ¶ c.fill(2) ; seen = c.flatten() ¶ c[:] = 0
    seen = c[k] ¶ c[1:] = c[:-1] ; seen = c[0] ¶ c[:, ::-1] = c ; seen = c[k] ¶ c[k] = b[j]
    seen = c == b ¶ c[seen] = 6 ; seen = np.where(c > 0) ¶ c[seen] = b[seen] ; seen = c[0] ¶ c += b
    seen = c[0] ¶ c[c > 0] -= 1 ; seen = c[:, 0] ¶ seen *= 2 ; seen = 0 ¶ c[:1, :2] = [[k, j]]
    seen = c.tobytes() ¶ c[0][0] = 2.75 ; seen = tuple(np.argwhere(c == c[k, j])[0]) ¶ c[seen] = 8
    seen = [] ¶ for x, y in zip(c[0], c[1]): ¶» c[1, -1] = 9 ¶» seen.append(y)
    seen = None ¶ for x in v[:3]: ¶» c[0, 0] = 1 if seen is None else seen ¶» seen = x
    seen = k if j else (k, j) ¶ c[seen] = 2 if k else 2.5
    seen = 0 ¶ c[0, 0], c[k, j] = c[k, j], c[0, 0] ; seen = 0 ¶ c[0], c[k] = c[k], c[0]
""")
# Compiled code cannot do these for some values, and must have NumPy do them.
AWKWARD = templates("""
    (a * 0.1).sum() ; np.sum(a / 3, axis=0) ; (a.astype(np.int8) + 100) * 2 ; a.T.reshape(-1)
    np.array([x for x in v if x > 9]) ; a[tuple([k][: len(v)])] ; (v * np.nan).max()
    np.max(np.array([0.0, -0.0])[:: k or 1]) ; (np.arange(200) / 7).sum() ; (a.T + 1).ravel()
    np.minimum(a.astype(np.int8), 1000) ; a + np.zeros(7) ; np.concatenate((a, b[:, :1]))
    a.T[np.array([0, j])].ravel() ; v[np.array([[0, k], [j, 0]]).T].ravel() ; np.dot(v, v[:1])
    a[a[:, 0] > 0] ; a[np.array([[k], [j]]), j]
    a.astype(np.int8) * Rank.HIGH ; a.astype(np.uint8) / 1000 ; a.reshape(5, -1) ; v[:0].max()
""")

_MODULE = """\
import enum
import numpy as np

Rank = enum.IntEnum("Rank", dict(HIGH=100))

class Subject:
{}
    def values(self):
        a, b, v, k, j = self.a, self.b, self.v, self.k, self.j
        return {},
"""


class Keeper(Kernel):
    def __init__(self):
        super().__init__()
        self.seen = Stack(Holds.ACTIONS)

    def begin(self, problem, start):
        self.seen.append(problem.values())

    def step(self, problem):
        return DONE


def subject_for(forms, folder):
    methods = []
    for number, form in enumerate(forms):
        lines = [line.strip().replace("» ", "    ") for line in form.split("¶")]
        lines = ["c = a.copy()", *lines, "return c, seen"] if "¶" in form else [f"return {form}"]
        methods.append(f"def m{number}(self, a, b, v, k, j):\n" + indent("\n".join(lines), "    "))
    calls = ", ".join(f"self.m{number}(a, b, v, k, j)" for number in range(len(forms)))
    return load(folder, _MODULE.format(indent("\n".join(methods), "    "), calls)).Subject()


def deal(subject, dtype, dice):
    def table(*shape):
        numbers = dice.choices((0, 0, 1, 1, 2, -1, 3), k=int(np.prod(shape)))
        made = np.array(numbers).astype(dtype).reshape(shape)
        return dice.choice((made, np.asfortranarray(made)))

    shape = dice.randint(2, 4), dice.randint(2, 4)
    subject.a, subject.b, subject.v = table(*shape), table(*shape), table(dice.randint(2, 19))
    subject.k, subject.j = dice.randint(-2, 1), dice.randint(-2, 1)


def exactly(value):
    if isinstance(value, np.ndarray | np.generic):
        return type(value), value.dtype, value.shape, value.tobytes()
    return type(value), [*map(exactly, value)] if isinstance(value, list | tuple) else value


def natively(session):
    """The values, and the calls into Python."""
    session.forget_inputs()
    while True:
        try:
            with closing(session.machine(Keeper(), 2**28)) as machine:
                return machine.kernel.seen[0], machine.call_outs
        except Misfit as misfit:
            session.loosen(misfit)


def roomy_session(subject):
    session = Session(subject, 0)
    session._assumptions = session._assumptions.roomier(True).roomier(True).roomier(False)
    return session


def batches(forms, *dtypes, size=14):
    marks = [(), *[pytest.mark.slow] * len(dtypes)]
    return [
        pytest.param(forms[at : at + size], dtype, id=f"{dtype}: {forms[at]}", marks=mark)
        for dtype, mark in zip(dtypes, marks, strict=False)
        for at in range(0, len(forms), size)
    ]


@pytest.mark.parametrize(
    ("forms", "dtype"),
    [
        *batches(FOR_ANY_TYPE, "int64", "float64", "bool", "int8"),
        *batches(FOR_NUMBERS, "float64", "int64", "int8"),
        *batches(FOR_INTS, "int64", "int16"),
        *batches(CHANGES, "int64", "float64", size=8),
    ],
)
def test_board_code_runs_with_no_call_into_numpy(forms, dtype, tmp_path):
    subject, dice = subject_for(forms, tmp_path), random.Random(0)
    session = roomy_session(subject)
    for _ in range(30):
        deal(subject, dtype, dice)
        found, call_outs = natively(session)
        assert not call_outs
        for form, ours, theirs in zip(forms, found, subject.values(), strict=True):
            assert exactly(ours) == exactly(theirs), (form, vars(subject))


@pytest.mark.parametrize("form", AWKWARD)
def test_what_only_numpy_can_do_is_left_to_it(form, tmp_path):
    subject, dice = subject_for([form], tmp_path), random.Random(1)
    session = roomy_session(subject)
    for _ in range(6):
        deal(subject, "int64", dice)
        subject.a, subject.b = subject.a.copy(), subject.b.copy()
        try:
            expected = exactly(subject.values())
        except (ValueError, OverflowError):
            with pytest.raises(Declined):
                natively(session)
        else:
            assert exactly(natively(session)[0]) == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_row_of_floats_is_rounded_as_in_numpy(seed, tmp_path):
    subject = subject_for(
        ["v.sum()", "v[::-1].sum()", "v[::3].sum()", "(-0.0 * a).sum()"], tmp_path
    )
    session, dice = roomy_session(subject), random.Random(seed)
    for length in (1, 7, 8, 9, 31, 127, 128):
        deal(subject, "bool", dice)
        subject.v = np.array([dice.uniform(-9, 9) for _ in range(length)])[:: dice.choice((1, -1))]
        found, call_outs = natively(session)
        assert exactly(found) == exactly(subject.values()) and not call_outs


@pytest.mark.parametrize(
    "form",
    [
        "seen = a.T ¶ seen[0, 0] = 1",
        "seen = a[0] ¶ seen += 1",
        "seen = c.diagonal() ¶ seen[0] = 1",
        "seen = a.ravel() ¶ seen.fill(0)",
        "seen = 0 ¶ c += 0.5",
        "seen = [c.fill(x) for _, x in zip(v, (y for y in c.flat))]",
    ],
)
def test_a_change_that_cannot_be_repeated_is_refused(form, tmp_path):
    subject = subject_for([form + " ¶ pass"], tmp_path)
    deal(subject, "int64", random.Random(0))
    try:
        call_outs = natively(Session(subject, 0))[1]
    except (Refusal, Declined):
        return
    assert "all of m0() runs in Python" in call_outs[0][0]
