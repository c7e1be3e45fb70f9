"""Writes small random methods that alias, view and change data, and the problem that calls them.

Templates are written as in `grammar.py`. A method has the int `n`, and adds up a `total`.
"""

import re
from textwrap import indent

from .grammar import templates

SORTS = {
    "K": templates("0 ; 1 ; 2 ; -1 ; n % 3 ; a ; self.k % 3"),
    "I": templates("""
        n ; a ; 7 ; self.k ; n * self.k ; n // 2 - a ; self.rows[$K][$K] ; TABLE[n] ; self.box.size
        self.prices.get(n % 5, 3) ; (n in self.walls) ; self.blob[$K] ; int(self.grid[$K, $K])
        self.STEP ; len(self.walls)
    """),
    "L": templates("[n, $I, 1] ; list(self.rows[$K]) ; self.rows[$K][:] ; sorted(($I, a, n))"),
    "Q": templates("n ; n % 7 ; n + a"),
}

ALIASES = templates("""
    total += $I ; total = total * 3 - $I
    xs = $L ¶ ys = xs ¶ ys[$K] = $I ¶ total += xs[$K]
    xs = $L ¶ rows = [xs, xs, $L] ¶ rows[$K][$K] += $I ¶ total += sum(xs)
    rows = [$L] * 3 ¶ rows[$K].append($I) ¶ total += len(rows[$K]) + rows[0][-1]
    rows = [$L, $L] ¶ too = rows.copy() ¶ too[0][$K] = $I ¶ total += sum(rows[0])
    rows = [$L, $L] ¶ best = max(rows) ¶ best[$K] = $I ¶ total += sum(rows[0])
    rows = [$L, $L] ¶ sorted(rows)[0].append($I) ¶ total += len(rows[1])
    by = {0: $L} ¶ xs = by.get(0) ¶ xs.append($I) ¶ total += sum(by[0])
    one = Box($I) ¶ too = one ¶ too.size += $I ¶ total += one.size
    one = copy.copy(self.box) ¶ one.size = $I ¶ total += one.size - self.box.size
    xs = $L ¶ grow(xs, $I) ¶ total += xs[-1] ; total += sum(heapq.nlargest(2, $L))
    row = self.rows[$K] ¶ total += row[$K] + bisect.bisect(row, $I)
    total += heapq.nsmallest(1, self.rows)[0][$K]
    total += any(self.prices[v] > 4 for v in {n % 5, a, 4})
    total += all(v in self.walls for v in {n, $I})
""")

VIEWS = templates("""
    total += int(self.grid[:, $K][$K]) ; total += int(self.grid.T[$K].sum())
    total += int(np.rot90(self.grid)[$K, $K]) ; total += int(np.flip(self.grid[$K])[$K])
    b = self.grid.copy() ¶ row = b[$K] ¶ b[$K, $K] = $I ¶ total += int(row[$K])
    b = self.grid * 2 ¶ b[$K][$K] = $I ¶ total += int(b.sum())
    b = np.zeros(3, int) ¶ c = b ¶ c[$K] = $I ¶ total += int(b.max())
    b = self.grid.copy() ¶ old = b.tobytes() ¶ b[0, 0] = $I ¶ total += old[0] + b.tobytes()[0]
    b = self.grid.copy() ¶ column = b[:, $K] ¶ b[$K, $K] = $I ¶ total += int(column[$K])
    b = self.grid.copy() ¶ b.T[$K, 0] = $I ¶ total += int(b[0].sum())
    b = self.grid.copy() ¶ flat = b.reshape(-1) ¶ b[0, 0] = $I ¶ total += int(flat[0])
    b = self.grid.copy() ¶ too = np.asarray(b) ¶ too[0, 0] = $I ¶ total += int(b[0, 0])
    b = np.rot90(self.grid, n) + a ¶ b[b > $I] = 0 ¶ b[1:] += b[:-1] ¶ total += int(np.trace(b))
    total += sum(int(r * c) for r, c in zip(*np.where(self.grid % 4 == $K)))
""")

TALLIES = templates("""
    self.calls += 1 ; self.calls -= $I ; self.spare.uses += a ; Box.made += n > 3 ; count_up($I)
    self.top = max(self.top, $I + 1) ; if n < self.least: ¶» self.least = n
    total += sum(count_up(v) for v in {n, 8, 16}) ; total += any(count_up(v) > 3 for v in (a, n))
    total += sorted({n, 9, a}, key=count_up)[0] ; total += max($L, key=count_up)
    self.log.append($I) ; LOG.append((n, a, "up" * a)) ; self.log.append(None if a else n / 2)
    for v in {n, 8, 16}: ¶» LOG.append(v)
    total += sorted((n, 9, a), key=noted)[0] + min(map(noted, $L)) ; noted(noted(n) + 1)
    total += Lazy($I).size() ; one = Lazy(n) ¶ total += one.size() ¶ one.n = a ¶ total += one.size()
""")

# Each is a whole body, in which `$$` works out `total`.
CACHES = templates("""
    key = $Q ¶ if key not in self.known: ¶» $$ ¶» self.known[key] = int(total)
        ¶ return self.known[key]
    key = $Q ¶ if key in MEMO: ¶» return MEMO[key] ¶ $$
        ¶ MEMO[key] = total = int(total) ¶ return total
    key = $Q ¶ if key in MEMO: ¶» return MEMO[key] ¶ if a == 1: ¶» return n ¶ $$
        ¶ MEMO[key] = total = int(total) ¶ return total
    found = self.known.get(n) ¶ if found is None: ¶» $$ ¶» found = self.known[n] = int(total)
        ¶ return found
    try: ¶» return self.known[n] ¶ except KeyError: ¶» $$ ¶» self.known[n] = int(total)
        ¶» return self.known[n]
    $$ ¶ key = $Q, a ¶ if key not in self.came: ¶» self.came[key] = int(total), "up" if a else "x"
        ¶ return total
    if n not in self.lists: ¶» $$ ¶» self.lists[n] = [[int(total)], [n, a]]
        ¶ return self.lists[n][0][0] + self.lists[n][1][1]
    if n not in self.sets: ¶» $$ ¶» self.sets[n] = {int(total), n, 8}
        ¶ return len(self.sets[n]) + (a in self.sets[n])
    @cache ¶ $$ ¶ return total
    @lru_cache(maxsize=4) ¶ $$ ¶ return total
""")

# Most of these are refused, or make their method a call into Python, and so stand alone.
HAZARDS = templates("""
    self.k = (self.k + 1) % 5 ; self.rows[$K][$K] = n ; TABLE[n] += 1 ; self.box.size = a
    self.walls.add(n + 1) ; self.grid[$K, $K] = n ; self.log.append(self.rows[$K])
    LOG.append(a) ¶ total += len(LOG) ; self.log.append(n) ¶ total += self.log[0]
    self.log.append(n) ¶ if n == 11: ¶» self.log.clear()
    self.prices.setdefault(n % 9, a) ; total += self.counts[n] + len(self.counts)
    total += self.counts[n % 3] + (n % 4 in self.counts) ; total += self.counts[n % 3]
    row = self.rows[$K] ¶ row.reverse() ; rows = list(self.rows) ¶ rows[$K][0] += 1
    if n == 11: ¶» self.log.append(a) ¶» print(end="")
    self.calls += 1 ¶ total += self.calls ; total += count_up(a) + CALLS ; self.calls += n / 2
    if n not in self.known: ¶» self.calls += 1 ¶» self.known[n] = 1
    total += any(count_up(v) > 3 for v in {a, n, 8}) ; self.calls += count_up(1) + self.far(n)
    if n not in self.known: ¶» self.known[n] = $I ¶» self.fars[n] = self.known[n] + 1
        ¶ total += self.fars[n]
    path.append(n) ¶ total += sum(path) ¶ path.pop() ; path[0] += n ¶ path[0] -= n % 11
    total += self.lazies[$K].size() ; total += (Lazy(n), self.lazies[0])[n == 11].size()
    global CALLS ¶ CALLS += 1 ; path.append(n) ; path[0] += 1 ; total += len(path) + LIMIT
    if n not in self.known: ¶» total += 5 ¶» self.known[n] = 1
    xs = [1] ¶ if n not in self.known: ¶» xs.append(n) ¶» self.known[n] = 1 ¶ total += len(xs)
    self.known[n] = self.known.get(n, 0) + 1 ¶ total += self.known[n]
    if n not in self.known: ¶» self.known[n] = size_of(self.known)
    memo = self.known ¶ if n not in memo: ¶» memo[n] = $I ¶ total += memo[n]
    if n not in self.lists: ¶» self.lists[n] = self.rows ¶ total += self.lists[n][0][0]
    xs = [$L] ¶ if n not in self.lists: ¶» self.lists[n] = xs ¶ xs[0][0] = 9
    if n not in self.lists: ¶» self.lists[n] = [$L] * 2
    if n not in self.lists: ¶» self.lists[n] = [$L] ¶ self.lists[n][0].append(a)
    total += sum(self.far(v) for v in {n, 8 * a, 16}) ; total += any(map(self.far, {n, 8, 16}))
    total += sum(v * w for v, w in zip((1, 2), (self.far(u) for u in (n, a + 30, 40))))
    total += any(self.prices[v] for v in {1, 8 * (n == 11)})
    for v in {1, 8 * (n == 11) + 1, a}: ¶» if self.rows[v][0] < 99: ¶»» return 1
    rows = [$L, $L] ¶ top = heapq.nlargest(1, rows)[0] ¶ rows[0][0] = rows[1][0] = 50
        ¶ total += top[0]
    rows = [$L, $L] ¶ top = statistics.median_high(rows) ¶ top.append(n) ¶ total += len(rows[0])
    xs = $L ¶ too = thirds(xs) ¶ xs[0] = 50 ¶ total += too[0]
    xs = $L ¶ spoil(xs) ¶ total += xs[0] ; total += spoil(self.rows[$K]) ; total += spoil($L)
    total += spoil(self.box.copy()) ; total += spoil_within(self.rows)
    total += bumped(self.grid[0]) ; total += bumped_within(self.grid)
    b = self.grid.copy() ¶ total += bumped_within(b) + int(b[1, 0])
    b = self.grid.copy() ¶ late = b[..., $K] ¶ b[$K, $K] = $I ¶ total += int(late[$K])
    b = self.grid.T + 1 ¶ flat = b.ravel() ¶ b[0, 0] = $I ¶ total += int(flat[0])
    b = self.grid.copy() ¶ too = b.astype(int, copy=False) ¶ too[0, 0] = $I ¶ total += int(b[0, 0])
    b = self.grid * n ¶ b.clip(0, 2, b) ¶ total += int(b.sum())
    b = self.grid * n ¶ np.add(b, 1, out=b) ¶ total += int(b.sum())
    self.grid[$K].sort() ; self.grid.T[0] += 1 ; np.negative(self.grid, self.grid)
    total += bool(np.any(v > 99 for v in $L))
    b = (np.arange(60).reshape(6, 10) * 0.1 + n / 7) ** 3 ¶ total += hash(float(b.T.sum()))
    total += int(self.grid.T.ravel("K")[1])
""")

# What a user may do between two solutions or two searches. `world` is the module.
CHANGES = templates("""
    pass ; self.log.append(1) ; self.note = 1 ; self.k += 1 ; self.rows[0][1] += 2
    self.rows[1] = [4, 4, 0] ; self.rows = [row[:] for row in self.rows] ; world.TABLE[3] += 1
    self.box.size += 1 ; self.box = world.Box(6) ; self.prices[2] += 5 ; self.walls.add(4)
    self.blob[0] += 1 ; self.grid[0, 0] += 3 ; self.known.clear() ; world.MEMO[3] = 40
    self.calls = 0 ; world.CALLS += 7 ; self.log = [] ; world.LOG.clear()
""")
CHANGES_TO_CONSTANTS = templates("world.LIMIT += 1 ; type(self).STEP += 1")

_MODULE = """\
import bisect, copy, heapq, statistics
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
import numpy as np
from searchkit import Problem

class Lazy:
    def __init__(self, n):
        self.n, self.kept = n, None
    def size(self):
        if self.kept is None:
            self.kept = self.n % 5
        return self.kept

def count_up(amount):
    global CALLS
    CALLS += amount
    return amount

def noted(item):
    LOG.append(item)
    return item

class Box:
    made = uses = 0
    def __init__(self, size):
        self.size, self.items = size, [size]
    def copy(self):
        return self.items

def grow(items, item):
    items.append(item)

def size_of(table):
    return len(table)

def thirds(items):
    return items if Fraction(items[0], 3) < 99 else []

def spoil(items):
    items[0] += int(Fraction(4, 3))
    return items[0]

def spoil_within(rows):
    return spoil(list(rows)[0])

def bumped(view):
    view += int(Fraction(4, 3))
    return int(view[0])

def bumped_within(grid):
    return bumped(grid[1:][0])

def reset(seeds):
    global TABLE, MEMO, LOG, CALLS, LIMIT
    TABLE, MEMO, LOG, CALLS, LIMIT = [5, 0, 2] * 400, dict(seeds), [], 0, 4
    Generated.STEP, Box.made = 2, 0

class Generated(Problem):
    acyclic = True

    def __init__(self, choice, seeds):
        self.choice, self.k, self.box, self.log = choice, 2, Box(3), []
        self.rows, self.grid = [[1, 5, 2], [0, 3, 3], [9, 1, 4]], np.arange(9).reshape(3, 3)
        self.prices, self.walls = dict(enumerate((3, 8, 1, 6, 2))), {{1, 9, 17}}
        self.blob, self.counts = bytearray(b"abc"), defaultdict(int, {{0: 1}})
        self.calls, self.top, self.least, self.spare = 0, 0, 99, Box(0)
        self.lazies = [Lazy(3), Lazy(9), Lazy(7)]
        self.known, self.fars = dict(seeds), dict(seeds)
        self.came = {{(key, 0): (value, "up") for key, value in seeds.items()}}
        self.lists = {{key: [[value]] for key, value in seeds.items()}}
        self.sets = {{key: {{value}} for key, value in seeds.items()}}

    def far(self, place):
        if place not in self.fars:
            self.fars[place] = place * self.k
        return self.fars[place]

    def initial(self):
        return {start}

    def actions(self, state):
        return range(3 if state[0] < 4 else 0)

    def result(self, state, a):
        depth, value, path = state
        value = (3 * value + a + int(self.chosen(value % 13, a, path))) % 1009
        return depth + 1, value, {path}

    def key(self, state):
        return state[:2]

    def cost(self, state, a):
        return 1 + state[1] % 3

    def is_goal(self, state):
        return state[0] == 4 and state[1] % 8 == 0

    def chosen(self, n, a, path):
{branches}
        raise LookupError

{methods}
"""


def _filled(form, dice):
    def expression(found):
        return f"({_filled(dice.choice(SORTS[found[1]]), dice)})"

    return re.sub(r"\$([A-Z])", expression, form)


def _lines(form, dice, inner=""):
    lines = []
    for line in form.split("¶"):
        text = line.lstrip("» ").rstrip()
        lines.append(
            indent(inner if text == "$$" else _filled(text, dice), "    " * line.count("»"))
        )
    return "\n".join(lines)


def method(number, dice, statements, root=None, body="$$ ¶ return total"):
    """One that has a few of `statements`, and the statement `root`, within `body`."""
    forms = dice.choices(statements, k=dice.choice((1, 1, 2)))
    forms.insert(dice.randint(0, len(forms)), root or "pass")
    inner = "\n".join(["total = 0", *(_lines(form, dice) for form in forms)])
    decorator, _, rest = body.partition(" ¶ ")
    if body.startswith("@"):
        head, body = f"{decorator}\ndef m{number}(self, n, a):", rest
    else:
        head = f"def m{number}(self, n, a, path):"
    return f"{head}\n{indent(_lines(body, dice, inner), '    ')}\n"


def module(methods):
    """The text of a problem, whose `choice` says which of `methods` its `result` calls."""
    branches = [
        f"if self.choice == {n}: return self.m{n}(n, a{'' if text[0] == '@' else ', path'})"
        for n, text in enumerate(methods)
    ]
    has_path = any(re.search(r"path[.\[]", text) for text in methods)
    return _MODULE.format(
        start=f"0, 1, {'[0]' if has_path else 0}",
        path="path[:2]" if has_path else 0,
        branches=indent("\n".join(branches), " " * 8),
        methods=indent("\n".join(methods), " " * 4),
    )
