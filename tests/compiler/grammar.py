"""Writes small random methods from the subset that compiles.

In a template, `$I` stands for any expression of the sort I, and `$$` for any statement.
"""

import re
from textwrap import indent


def templates(text):
    parts = re.split(r" ; |\n", re.sub(r"\n +¶", " ¶", text))
    return [part.strip() for part in parts if part.strip()]


# For each sort: the variable that holds one, its simplest forms, and the others.
SORTS = {
    "I": (
        "a",
        "a ; b ; a ; b ; 0 ; 1 ; -1 ; 2 ; 3 ; -7 ; LIMIT ; self.SIDE",
        """
        $I + $I ; $I - $I ; $I * $I ; $I // $I ; $I % $I ; $I // 4 ; $I % 8 ; $I // -3 ; $I % -3
        $I & $I ; $I | $I ; $I ^ $I ; ~$I ; -$I ; $I << $E ; $I >> $E ; $I ** ($E % 5) ; $B + $B
        a + 9223372036854775800 ; b * 4611686018427387904 ; -$B ; abs($I) ; abs($B)
        divmod($I, $I)[$B] ; $I.bit_count() ; $I.bit_length() ; int($N) ; round($N)
        math.floor($N) ; math.ceil($N) ; math.gcd($I, $I) ; math.isqrt($I) ; math.factorial($K)
        math.prod($T) ; math.comb($E, $K) ; math.lcm($I, $I) ; $T[$K] ; $L[$K] ; $G[$K][$K]
        len($T) ; len($S) ; len($Z) ; len($D) ; $T.index($K) ; $T.count($I) ; $L.index($I, $K)
        sum($T) ; sum(v * $I for v in $T if v > $K) ; sum(v % 3 for v in $Z) ; min($T) ; max($Z)
        max($T, key=lambda v: v % 3) ; min($L, default=$I) ; min($I, $I, $I) ; $I if $B else $I
        $I and $I ; $I or $I ; next((v for v in $T if v > $K), $I) ; $D[$K] ; $D.get($I, $I)
        $P.row ; $P[$K] ; $P.size ; $C.left ; $C.weigh($I) ; self.double ; self.scaled($I)
        helper($I) ; helper($I, by=$I) ; $H.value ; Way($K).value ; Way["UP"].value ; Rank.HIGH + $I
        $S.find($S) ; $S.rfind($S) ; $S.index($S) ; $S.rindex($S) ; $S.count($S) ; ord($S[$K])
        $S.find($S, $K, $K) ; $S.rfind($S, $K, $K) ; int(str($I)) ; STEPS[$S][$B]
        self.roads.get($S, {}).get($S, $I) ; self.table[$K] ; self.blob[$K] ; len(range($K, $E, $K))
        int(self.matrix[$K, $K]) ; int(self.matrix[$K][$K] * $K) ; int(self.narrow[$K] + $E)
        range($K, $E)[$K] ; (lambda v, w=2: v - w * b)($I) ; Counter($T)[$K] ; sum($D.values())
        reduce(operator.xor, $T, $I) ; reduce(lambda v, w: v - w, $L) ; self.tiles[$K].wall
        $J.priority ; $J.name + $J.rank + len($J.marks) ; min(Job(v % 2, 1, v) for v in $Z).name
        max({Job(v // 2, name=v) for v in $Z}).name ; len({$C, $C, $C}) ; $M.shade ; len({$M, $M})
        len($D.items()) ; either($I, $I, $B) ; sorted(Job($K, name=v) for v in $Z)[0].name
        $W % $I ; $W & 255 ; $W.bit_count() ; $W.bit_length() ; bin($W).count("1") ; $W >> 200
        len({$W, $W, $I}) ; len(str($W)) ; hash($T) % 99 ; hash(($S, $C, $Z, $O, $H, $W)) % 99
        bisect_left(PRIMES, $N) ; bisect(self.t, $I, lo=1) ; int($S, 36) ; pow($I, $E, 7)
        bisect(self.t, $I, key=abs) ; bisect_left($T, $F, hi=1) ; math.comb($K + 3, 2)
        $S.count($S, $K) ; math.perm($K + 4, 2) ; len(re.findall("a", $S)) ; round($X.real)
        triangle($E % 20) ; len(self.ring($K)) ; self.far($K) ; self.near($K, $K) ; spread(*$T)
        getattr($C, "label", $I) ; self.grid[$K] ; self.grid.get($K, $I) ; self.grid.twice($K)
        self.wrapping[$I] ; self.wrapping.index($K) ; len(self.flags) ; self.places.get($X, 9)
        int(self.matrix[$K].max()) ; int((self.matrix * $K).sum()) ; int(self.matrix[:, $K][0])
        int(self.matrix[0][[$K, $K]][1]) ; int(numpy.argmax(self.reals)) ; safely($T, $K, $K)
        """,
    ),
    "F": (
        "x",
        "x ; x ; self.y ; 0.5 ; -2.0 ; 0.1",
        """
        $F + $N ; $N - $F ; $F * $N ; $N / $N ; $I / $I ; $F // $N ; $N % $F ; -$F ; abs($F)
        $F ** $K ; abs($F) ** $F ; float($N) ; float("inf") ; math.sqrt($N) ; math.hypot($N, $N)
        math.dist($P, $P) ; math.log($N) ; math.log($N, $N)
        math.exp($K) ; math.sin($N) ; math.atan($N)
        math.copysign($N, $N) ; sum((v / 10 for v in $T), $F) ; float(self.reals[$K] * $N)
        $X.real ; $X.imag ; abs($X) ; round($F, $K) ; math.atan2($N, $N) ; math.fsum($T)
        float(self.reals[[v % 3 for v in $T + $T]].sum()) ; float(self.reals.mean())
        """,
    ),
    "N": (
        "n",
        "n ; a ; b ; x ; p ; 2 ; 2.0",
        """
        $I ; $F ; $B ; $N + $N ; $N * $N ; $N // $N ; $N % $N ; min($N, $N) ; max($N, $N, $N)
        $I if $B else $F ; $N or $N ; abs($N) ; -$N ; ($I, $F, $B)[$K] ; sum([$N, $N, $N])
        sorted([$N, $N, $N])[$K] ; MIXED[$K] ; $O or $F
        """,
    ),
    "B": (
        "p",
        "p ; a < b ; a % 2 == 0 ; b > 0",
        """
        $N < $N ; $N == $N ; $N >= $N ; $I != $I ; $I < $I <= $I ; not $N ; not $T ; bool($S)
        $B and $B ; $B or $B ; $B ^ $B ; $B & $B ; $N in $T ; $I not in $L ; $N in $Z ; $I in $D
        $I in range($K, $E, $K) ; $S in $S ; $S in ("up", "a") ; ($K, $K) in self.walls
        $P in self.walls ; $T == $T ; $T < $T ; $L >= $L ; $L == $T ; $S == $S ; $S < $S ; $G == $G
        $P == $T ; $P <= $P ; $C == $C ; Scales($I, $I) < Scales($I)
        $Z == $Z ; $Z <= $Z ; $Z > $Z ; $D == $D
        $Z.isdisjoint($T) ; $O is None ; $O == $I ; $H is Way.UP ; $H != $H ; isinstance($N, int)
        any(v > $I for v in $T) ; all(v < $K for v in $Z) ; $S.startswith($S) ; $S.endswith($S)
        $S.startswith(("a", $S)) ; $S.isdigit() ; $S.isalpha() ; $S.isupper() ; math.isinf($F)
        $D.keys() == $Z ; $Z != $D.keys() ; $D.items() == $D.items() ; $D.values() == $L
        $D.keys() == $T ; $I in $D.values() ; $J == $J ; $J <= $J ; $J != $C ; $C != $C ; $P != $P
        $P == $P ; $P < $P ; $T == $P ; bool($M) ; $M == $M ; $M != $M ; $M is $M ; $M == $H
        $M in (Mood.CALM,) ; $H in Way ; Rank.LOW == $N ; bool(self.tiles[$K]) ; $I == Tile($K)
        $Z == Tile($K) ; Tile($K) != $O ; self.here is self.there ; isinstance($C, Labelled)
        isinstance($D.keys(), Set) ; Labelled($K, label=$I) <= Labelled($K) ; is_even($E % 30)
        $W == $W ; $W < $W ; $W >= $I ; bool($W) ; $X == $X ; $X == $N ; $N != $X ; bool($X)
        $X in {$X, $K} ; hasattr($C, "label") ; hasattr($T, "index") ; hasattr(self, "none")
        $K in self.grid ; self.grid == $D ; $K in self.flags ; self.flags <= $Z ; $S.istitle()
        isinstance($N, int if $B else float) ; type($N) is (bool if $B else int)
        isinstance(self.wrapping, list) ; self.wrapping == $L ; $S.startswith($S, $K)
        """,
    ),
    "O": ("o", "o ; None ; b", "$I if $B else None ; $D.get($K) ; (None, 1, None, 3)[$K]"),
    "T": (
        "t",
        "t ; t ; (a, b) ; (3, 1, 2) ; PRIMES",
        """
        () ; $T + $T ; $T + ($I,) ; (*$T, $I, *$L) ; $T * $K ; $T[$K:] ; $T[:$K] ; $T[$K:$K]
        $T[::-1] ; $T[$K:$K:$K] ; tuple($L) ; tuple(reversed($T)) ; tuple(sorted($Z)) ; $G[$K]
        tuple($I + v for v in $T) ; tuple(range($K, $K)) ; tuple(walk($T)) ; tuple($D) ; tuple($P)
        tuple(v - w for v, w in zip($T, $L)) ; tuple(i * v for i, v in enumerate($T, $K))
        tuple(map(abs, $T)) ; tuple(filter(None, $T)) ; $T if $B else $T ; $T or $T ; min($T, $T)
        tuple(chain($T, $L)) ; tuple(chain.from_iterable($G)) ; tuple(accumulate($T))
        tuple(bytes(v % 300 for v in $T)[$K:]) ; tuple(islice($T, $K)) ; STEPS[$S]
        digits($I) ; either($T, $T, $N) ; tuple(flat(($I, $T, ($G,)))) ; tuple(countdown($K))
        tuple(islice($T, 1, $K)) ; tuple(chain(*$G)) ; tuple(self.wrapping) ; tuple(self.grid)
        tuple(itertools.starmap(helper, zip($T, $L))) ; tuple(map(partial(either, $I, $K), $T))
        tuple(itertools.takewhile(lambda v: v < $E, itertools.count($K))) ; tuple(map(HALVED, $T))
        tuple(itertools.compress($T, $L)) ; operator.itemgetter($K, 0)($T) ; (Number($I),)
        tuple(itertools.filterfalse(None, $T)) ; (Proxy($C).left, Proxy($C).weigh($I))
        tuple(k * len(list(run)) for k, run in itertools.groupby($T, lambda v: v // 2))
        tuple(map(sum, itertools.combinations_with_replacement($T[:3], $K)))
        tuple(($W >> at) & 4095 for at in range(0, 200, 12)) ; tuple(sorted(self.ring($K)))
        tuple(numpy.frombuffer(self.blob, numpy.uint8)[self.matrix[0]].tobytes())
        """,
    ),
    "L": (
        "xs",
        "xs ; ys ; xs ; ys ; [a, 1]",
        """
        [] ; list($T) ; $L + $L ; [$I] * $K ; $L[$K:$K] ; $L[::$K] ; $L.copy() ; sorted($T)
        sorted($L, key=lambda v: v % 3, reverse=$B) ; [v + w for v in $T for w in $L if v < w]
        $L if $B else $L ; $L or $L ; [w for v in $T if (w := v - 1)] ; list($D.values())
        evens($T) ; evens(evens($L) + $L) ; merged($L) ; merged($T) ; either($L, $L, $B)
        copy.copy($L) ; heapq.nsmallest($K, $T) ; self.matrix[$K].tolist() ; $L + self.wrapping
        """,
    ),
    "G": (
        "g",
        "g ; g ; ((1, 2), (a, b))",
        """
        ($T, $T) ; $G + ($T,) ; $G[::-1] ; tuple(zip(*$G)) ; tuple(sorted($G)) ; tuple($D.items())
        tuple(tuple(v + $I for v in row) for row in $G) ; tuple(map(tuple, [$L, $L]))
        tuple(product($T[:3], $L[:2])) ; tuple(permutations($T[:3])) ; tuple(pairwise($T))
        tuple(combinations($T[:4], $K)) ; tuple(Counter($T).most_common($K))
        """,
    ),
    "S": (
        "s",
        's ; s ; self.word ; "a" ; "up" ; "" ; "é"',
        """
        $S + $S ; $S * $K ; $S[$K] ; $S[$K:$K] ; $S[::-1] ; $S.join(sorted($S)) ; $S.upper()
        $S.replace($S, $S) ; str($I) ; f"{a}-{s}" ; chr(97 + $K) ; $S if $B else $S ; $H.name
        $S.strip() ; $S.strip($S) ; $S.lstrip($S) ; $S.rstrip($S) ; $S.split($S)[$K] ; max($S, $S)
        "".join(c for c in $S if c != $S) ; ("up", "down", "a")[$K] ; "/".join($S.split())
        $S.removeprefix($S) ; $S.translate(SWAP) ; $S.title() ; $S.partition("a")[$K] ; bin($I)
        f"{a:>4}{x:.2f}{s!r}" ; "%d/%s" % ($I, $S) ; "{}{}".format($T, $O) ; str($N) ; str.upper($S)
        str([$L, $T, $O, $B]) ; repr(($S, $G)) ; str(($W, [$F]))
        """,
    ),
    "Z": (
        "z",
        "z ; z ; frozenset((a, 2))",
        """
        frozenset($T) ; $Z | {$I} ; $Z - {$I} ; $Z & $Z ; $Z ^ $Z ; $Z.union($T) ; frozenset()
        frozenset(v // 2 for v in $Z) ; $Z.difference($L) ; frozenset({v % 3 for v in $T})
        """,
    ),
    "D": (
        "d",
        "d ; d ; SQUARES",
        "{$I: $I, $K: $I} ; {v: i for i, v in enumerate($T)} ; dict(zip($T, $L)) ; {**$D, $K: $I}",
    ),
    "P": (
        "q",
        "q ; Point(b, 1)",
        "Point($I, column=$I) ; $P._replace(row=$I) ; Point(*$T[:2]) ; $P + $P ; Shadow($I, $K)",
    ),
    "C": (
        "c",
        "Scales(a, b) ; Scales(2) ; Labelled(2, label=a)",
        "Scales($I, $I) ; replace($C, right=$I) ; Labelled($K, $K, $I)",
    ),
    "J": (
        "",
        "Job(a) ; Job(1, b, a) ; Job(a, name=b, rank=2)",
        "Job($K, $K, $I) ; Job($I, scale=$K, rank=$K) ; replace($J, name=$I)",
    ),
    "W": (
        "",
        "self.mask ; 0xFFFF_FFFF_FFFF_FFFF ; -(2**70) ; a ; self.mask >> 90",
        """
        $W + $W ; $W - $I ; $W * $K ; $W & $W ; $W | $W ; $W ^ $I ; ~$W ; -$W ; abs($W) ; $W // $W
        $W % $W ; $W << $K + 4 ; $W >> $E ; 1 << $E ; max($W, $W) ; sum([$W, $W]) ; $W // $K
        """,
    ),
    "X": (
        "",
        "1j ; self.place ; complex(b, 1) ; a - 2j",
        "$X + $X ; $X - $N ; $N - $X ; $X * $X ; $K * $X ; -$X ; $X.conjugate() ; $X / 2 ; $N + $X",
    ),
    "M": ("", "Mood.CALM ; Mood.DULL ; Mood(a % 3)", "$M if $B else $M ; $M or $M"),
    "H": ("h", "Way.UP ; self.way", "$H if $B else Way.DOWN ; list(Way)[$K]"),
    "K": ("", "0 ; 1 ; -1 ; 2 ; a % 3 ; b % 5 - 2 ; self.k", "$I % 9 - 4"),
    "E": ("", "3 ; b % 7 ; a % 70 ; self.k", "$I % 70 - 2"),
}
SORTS = {name: (v, templates(simple), templates(rich)) for name, (v, simple, rich) in SORTS.items()}

# "¶" begins a line, and each "»" after it indents the line.
STATEMENTS = templates("""
    a += $I ; b = $I ; n *= $N ; a, b = b, $I ; t += ($I,) ; s += $S ; z |= {$I} ; ys = xs ; ys = $L
    xs, ys = ys, xs ; xs.append($I) ; ys.extend($T) ; xs += $L ; xs[$K] = $I ; ys[$K] -= $I
    xs[0], xs[$K] = xs[$K], xs[0] ; xs[$K:$K] = $T ; xs[::2] = $L[::2] ; del xs[$K] ; del ys[$K:]
    a = xs.pop() ; b = ys.pop($K) ; xs.insert($K, $I) ; xs.remove($K) ; xs.reverse() ; ys.sort()
    xs.sort(key=abs, reverse=True) ; ys.clear() ; a, *ys = $T ; *xs, a, b = $L ; grow(ys, $I)
    d[$K] = $I ; d[$K] = d.get($K, 0) + 1 ; a = d.pop($K, $I) ; b = d.setdefault($K, $I)
    heapq.heapify(xs) ¶ heapq.heappush(xs, $I) ¶ a = heapq.heappop(xs) ¶ ys = [heapq.heappop(xs)]
    p = $S.isalnum() ; p = $S.isspace() ; t = tuple(itertools.repeat($I, $K))
    d.update($D) ; d = d | $D ; xs *= $K ; assert $B or $B
    if $B: ¶» $$
    if $B: ¶» $$ ¶ elif $N: ¶» $$ ¶ else: ¶» $$
    for b in $T: ¶» $$ ¶» $$
    for b in range($K, 4): ¶» if $B: ¶»» continue ¶» $$
    for b in $T: ¶» $$ ¶» if $B: ¶»» break ¶ else: ¶» $$
    for i in range(3): ¶» ys = xs ¶» xs = [i, $I] ¶» $$
    for i in range(3): ¶» fresh = [i] ¶» if $B: ¶»» ys = fresh ¶» fresh.append($I)
    for i in range(40): ¶» ys.append(i) ¶» t = (i, *t[:3])
    for i, v in enumerate(xs): ¶» xs[-i] = v + $K
    for v in xs: ¶» if v % 2: ¶»» xs.remove(v)
    for v in d: ¶» d[v + $K] = 1
    for v in $Z: ¶» a += v
    seen = {0} ¶ for v in $Z: ¶» seen.update((v // 2, $I)) ¶ z = frozenset(seen)
    for v in sorted($Z): ¶» t += (v,)
    i = 0 ¶ while i < 3 and $B: ¶» i += 1 ¶» $$
    rows = [list(row) for row in $G] ¶ rows[$K][$K] = $I ¶ g = tuple(map(tuple, rows))
    rows = [$L] * 2 + [ys] ¶ rows[$K].append($I) ¶ $$ ¶ g = tuple(tuple(row) for row in rows)
    rows = [] ¶ for v in $T: ¶» rows.append([v]) ¶» rows[0].append(v) ¶ ys = rows[$K]
    by = {} ¶ for v in $T: ¶» by.setdefault(v % 2, []).append(v) ¶ ys = by[$B]
    seen = set($T) ¶ too = seen ¶ too.add($I) ¶ seen.discard($K) ¶ too -= $Z ¶ z = frozenset(seen)
    cells = bytearray(self.blob) ¶ cells[$K] = $I ¶ t = tuple(bytes(cells))
    cells = list($S) ¶ cells[$K] = $S ¶ s = "".join(cells)
    queue = deque($T) ¶ queue.append($I) ¶ a = queue.popleft() ¶ queue.rotate($K) ¶ t = tuple(queue)
    tally = Counter($T) ¶ tally[$K] += 2 ¶ g = tuple(tally.items())
    lists = defaultdict(list) ¶ lists[$K].append($I) ¶ ys = lists[$K] ¶ a = len(lists)
    def bump(by): ¶» nonlocal a ¶» a += by ¶ bump($I) ¶ bump(a)
    late = zip(*(rows := [$L, $L])) ¶ rows[0] = [7] ¶ $$ ¶ g = tuple(late)
    late = reversed(xs) ¶ $$ ¶ t = tuple(late)
    def note(v): ¶» xs.append(v) ¶» return v ¶ a = sum(note(v) for v in $Z)
    def down(k): ¶» xs.append(k + a) ¶» return k > 0 and down(k - 2) ¶ p = down($E % 9)
    made = evens($T) ¶ ys = evens($L) ¶ for v in $T: ¶» made.append(v) ¶» grow(ys, v) ¶ xs = made
    late = (v + a for v in $T) ¶ a = $I ¶ t = tuple(late)
    match $C: ¶» case Labelled(0, label=b): ¶»» $$ ¶» case Scales(a, right=4): ¶»» pass
    match $L: ¶» case [a, *ys, 1]: ¶»» $$ ¶» case [_, *xs]: ¶»» pass
    try: ¶» $$ ¶» $$ ¶ except (IndexError, KeyError): ¶» b = 77 ¶ else: ¶» $$
    try: ¶» a = $I // $K ¶» b = $T.index($K) ¶ except ZeroDivisionError: ¶» $$ ¶ except: ¶» b = -5
    try: ¶» $$ ¶» a = int($S, 10) ¶ except ValueError: ¶» a = 8
    for v in $T: ¶» try: ¶»» a += $L[v] ¶»» assert v < 4 ¶» except Exception: ¶»» continue ¶» $$
    try: ¶» for v in walk($T): ¶»» if v > $K: ¶»»» raise Stuck(v) ¶»» a += v ¶ except Stuck: ¶» $$
    groups = Groups(4) ¶ for v in $T: ¶» groups.join(v % 4, $K) ¶ a, xs = groups.count, groups.heads
    one = Groups(3) ¶ too = copy.copy(one) ¶ too.join(0, $K)
        ¶ t = (one.count, too.count, *one.heads)
    one = copy.deepcopy(self.groups) ¶ one.join($K, 1)
        ¶ t = (one.count, self.groups.count, *one.heads)
    rows = [$L, [a]] ¶ too = copy.deepcopy(rows) ¶ too[0].append($I)
        ¶ g = tuple(map(tuple, rows + too))
    tile = copy.copy(self.tiles[$K]) ¶ too = tile ¶ too.height += $I ¶ a = tile.height
    one = Tile.__new__(Tile) ¶ one.height = $I ¶ a = len(one) + one.height
    grid = Grid($D) ¶ grid[$K] = $I ¶ a = grid[$K] + grid.twice($K) + grid.border ¶ d = dict(grid)
    ring = Wrapping($T) ¶ ring.append($I) ¶ a = ring[$I] + len(ring) ¶ xs = list(ring)
    seen = {v * $K for v in range(90)} ¶ for v in range(0, 200, 3): ¶» seen.discard(v)
        ¶» seen.add(v % 70 + 1) ¶ t = tuple(sorted(seen))
    by = {v % 61: v for v in range($E * 2)} ¶ by.pop($K, 0) ¶ by[$I] = 1 ¶ a = by.get($E, 0)
        ¶ d = by
    def visit(k): ¶» nonlocal a ¶» a += k ¶» return k > 0 and visit(k - 1) ¶ p = visit($E % 9) ¶ $$
    try: ¶» a = $T[$K] ¶ except IndexError as error: ¶» LOG.debug("%s", error) ¶» $$
    if a == 9: ¶» print(end="")
    import math as there ¶ from operator import add ¶ a = add(there.floor($N), $I)
    match $T: ¶» case (0, b) | (b, 1): ¶»» $$ ¶» case (a, _, _) if $B: ¶»» pass ¶» case _: ¶»» $$
""")

# These need sets that have Python's order.
ORDERED = templates("""
    t = tuple($Z) ; xs = list($Z | $Z) ; t = tuple($Z & set($T)) ; t = (*($Z - $Z), *($Z ^ $Z))
    t = tuple({9, 1, 17, 25}) ; t = tuple({$I, $I, 8, *$Z, *$T}) ; s = "".join(set($S + "xyz"))
    g = tuple({($K, v) for v in $T}) ; t = tuple(c.left for c in {$C, $C, $C}) ; a, *xs = $Z
    t = tuple(set($D)) ; t = tuple(set($Z).copy()) ; a = min($Z, key=lambda v: v % 2)
    g = tuple(self.walls - {($K, $K)}) ; g = tuple(set(self.walls) | {($K, $K), ($I, 0)})
    t = tuple(len(part) for part in {$Z, $Z, frozenset($T)}) ; x = sum(v / 10 for v in $Z)
    for v in {8, 16}: ¶» xs.append(v)
    g = tuple([step for step in {(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1)}])
    seen = set() ¶ for v in (1, 2, 3, $K): ¶» seen.add(v) ¶ seen.add(seen.pop())
        ¶ a = seen.copy().pop()
    seen = set($T) ¶ a = seen.pop() ¶ seen.add($I) ¶ b = seen.pop() ¶ seen |= $Z ¶ t = tuple(seen)
    seen = set(range(0, 400, $K % 7 + 7)) ¶ seen -= set(range($E * 4)) ¶ seen.add($I)
        ¶ t = tuple(seen)
    seen = {v * 8 for v in $T} ¶ for v in range(60): ¶» seen.add(v * $K * 8)
        ¶» seen.discard(v * 4) ¶ t = tuple(seen)
    seen = set($T) ¶ seen ^= $Z ¶ seen &= set($L + $L) ¶ seen.update($T, $D) ¶ t = tuple(seen)
    big = frozenset(range(0, 300, 7)) - $Z
        ¶ t = (*big.union($T), *big.intersection($T), *(big & $Z))
    seen = set($T) ¶ seen.clear() ¶ seen.update($Z) ¶ for v in seen: ¶» $$
""")

# These need objects that have an identity.
IDENTICAL = templates("""
    one = Tile($K) ¶ too = one if $B else copy.copy(one) ¶ p = one is too
    p = self.tiles[$K] is self.tiles[$K] ; p = Scales($K) is $C
    a = len({Base(), self.here, self.there})
    one = Groups(2) ¶ by = {one: 1, Groups(2): 2} ¶ one.join(0, $K)
        ¶ a = by[one] + (one in [self.groups])
""")

# A program that has one of these cannot read items ahead, so they are in no batch.
CHANGING_ARRAYS = templates("""
    board = self.matrix.copy() ¶ row = board[$K] ¶ board[1, $K] = $I ¶ board[$K][0] += 2
        ¶ t = (*map(int, row), *board.tobytes()[:30], int(self.matrix[1, 1]))
    marks = numpy.zeros(3, bool) ¶ marks[$K] = $N ¶ too = copy.deepcopy(marks) ¶ too[0] = $B
        ¶ t = (*map(int, marks), *map(int, too))
""")

ROOTS = STATEMENTS + [f"{v} = {form}" for v, _, forms in SORTS.values() if v for form in forms]
"""Every construct, as a statement."""

PRELUDE = """\
import copy
import heapq
import itertools
import math
import operator
import re
from bisect import bisect, bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Set
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate, chain, combinations, islice, pairwise, permutations, product

from tests.compiler.world import *

"""

# For each variable: how it begins, and what shows its end. A method has only those that it names.
_VARIABLES = {
    **{name: (f"self.{name}", name) for name in "abxptszg"},
    "n": ("self.a", "n"),
    "o": ("None", "o"),
    "q": ("Point(self.a, self.b)", "(q[0], q[1], q.row)"),
    "c": ("Scales(1)", "(c.left, c.right)"),
    "h": ("Way.UP", "h.value"),
    "xs": ("list(self.t)", "(*xs,)"),
    "ys": ("[self.b, 2]", "(*ys,)"),
    "d": ("{0: self.a}", "(*d, *d.values())"),
}
_ENDING = (
    "return ({a}, {b}, {x}, {p}, {n}, {o}, {h}), {s}, {z}, {g}, ({t}, {q}, {c}, {xs}, {ys}, {d})"
)
_UNUSED = dict.fromkeys("abxpnoh", "self.a") | {name: f"self.{name}" for name in "szg"}


def _expression(sort, dice, depth):
    _, simple, rich = SORTS[sort]
    form = dice.choice(rich if dice.random() < 0.3 * depth else simple)
    return f"({_filled(form, dice, depth - 1)})"


def _filled(form, dice, depth):
    return re.sub(r"\$([A-Z])", lambda found: _expression(found[1], dice, depth), form)


def _statement(form, dice, depth):
    lines = []
    for line in form.split("¶"):
        text = line.lstrip("» ").rstrip()
        if text == "$$":
            text = _statement(dice.choice([s for s in ROOTS if "¶" not in s]), dice, 0)
        lines.append(indent(_filled(text, dice, depth), "    " * line.count("»")))
    return "\n".join(lines)


def method(name, root, dice, alone=False):
    """The text of a function that has the statement `root`, perhaps among others."""
    forms = [root, *dice.sample(STATEMENTS, 0 if alone else dice.choice((0, 0, 1, 2)))]
    if any("nonlocal" in form for form in forms) and any("in $Z:" in form for form in forms):
        forms = [root]  # Together those need sets with an order.
    dice.shuffle(forms)
    body = "\n".join(_statement(form, dice, 1) for form in forms)
    if re.search(r" in .*for v in .*:=", body):  # Python allows no := in what is looped over.
        return method(name, root, dice, alone)
    used = {*re.findall(r"(?<![.\w])\w+", body)}
    beginning = [f"{one} = {first}" for one, (first, _) in _VARIABLES.items() if one in used]
    ends = {
        one: end if one in used else _UNUSED.get(one, "self.t")
        for one, (_, end) in _VARIABLES.items()
    }
    lines = "\n".join([*beginning, body, _ENDING.format(**ends)])
    return f"def {name}(self):\n{indent(lines, '    ')}\n"
