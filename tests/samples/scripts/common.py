"""The loops a user writes by hand, reusing the rules where those are the natural way to write it."""

import heapq
import itertools
from collections import deque


def astar(p):
    c = itertools.count()
    s = p.initial()
    q = [(0, 0, 0, s)]
    best = {s: 0}
    while q:
        _, _, g, s = heapq.heappop(q)
        if g > best[s]:
            continue
        if p.is_goal(s):
            return g
        for a in p.actions(s):
            t, h = p.result(s, a), g + p.cost(s, a)
            if h < best.get(t, 1e18):
                best[t] = h
                heapq.heappush(q, (h + p.heuristic(t), -next(c), h, t))


def bfs(p, key=lambda s: s):
    s = p.initial()
    q = deque([(s, 0)])
    seen = {key(s)}
    while q:
        s, d = q.popleft()
        for a in p.actions(s):
            t = p.result(s, a)
            k = key(t)
            if k not in seen:
                if p.is_goal(t):
                    return d + 1
                seen.add(k)
                q.append((t, d + 1))


def ab(g, s, depth, lo=-1e18, hi=1e18):
    if g.is_over(s):
        return g.score(s)
    if not depth:
        return g.evaluate(s)
    for m in g.actions(s):
        v = ab(g, g.result(s, m), depth - 1, lo, hi)
        if g.player(s) == 0:
            lo = max(lo, v)
        else:
            hi = min(hi, v)
        if lo >= hi:
            break
    return lo if g.player(s) == 0 else hi
