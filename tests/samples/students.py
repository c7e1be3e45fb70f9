"""The textbook's algorithms, written as a student would. Tests make mutants of this text."""

import heapq
import itertools
import math
from collections import deque

from searchkit import CHANCE, GameStrategy, Strategy


class BreadthFirst(Strategy):
    def search(self, problem, start):
        queue = deque([(start, [])])
        seen = {start}
        while queue:
            state, path = queue.popleft()
            if problem.is_goal(state):
                yield path
                return
            for action in problem.actions(state):
                child = problem.result(state, action)
                if child in seen:
                    continue
                seen.add(child)
                queue.append((child, path + [action]))


class UniformCost(Strategy):
    optimal = True

    def search(self, problem, start):
        order = itertools.count()
        frontier = [(0, next(order), start, [])]
        done = set()
        while frontier:
            cost, _, state, path = heapq.heappop(frontier)
            if state in done:
                continue
            done.add(state)
            if problem.is_goal(state):
                yield path
                return
            for action in problem.actions(state):
                child = problem.result(state, action)
                total = cost + problem.cost(state, action)
                heapq.heappush(frontier, (total, next(order), child, path + [action]))


class AStar(Strategy):
    optimal = True

    def search(self, problem, start):
        order = itertools.count()
        frontier = [(problem.heuristic(start), next(order), start)]
        best = {start: 0}
        came_from = {}
        while frontier:
            _, _, state = heapq.heappop(frontier)
            if problem.is_goal(state):
                path = []
                while state != start:
                    state, action = came_from[state]
                    path.append(action)
                yield path[::-1]
                return
            for action in problem.actions(state):
                child = problem.result(state, action)
                g = best[state] + problem.cost(state, action)
                if g < best.get(child, math.inf):
                    best[child] = g
                    came_from[child] = state, action
                    f = g + problem.heuristic(child)
                    heapq.heappush(frontier, (f, next(order), child))


class IDAStar(Strategy):
    optimal = True

    def search(self, problem, start):
        def visit(states, path, g, bound):
            f = g + problem.heuristic(states[-1])
            if f > bound:
                return f, None
            if problem.is_goal(states[-1]):
                return f, path
            least = math.inf
            for action in problem.actions(states[-1]):
                child = problem.result(states[-1], action)
                if child not in states:
                    step = problem.cost(states[-1], action)
                    over, found = visit(states + [child], path + [action], g + step, bound)
                    if found is not None:
                        return over, found
                    least = min(least, over)
            return least, None

        bound = problem.heuristic(start)
        while bound < math.inf:
            bound, found = visit([start], [], 0, bound)
            if found is not None:
                yield found
                return


class Minimax(GameStrategy):
    optimal = True

    def choose(self, game, state):
        def value(state, depth):
            if game.is_over(state):
                return game.score(state)
            values = [value(game.result(state, move), depth + 1) for move in game.actions(state)]
            return max(values) if game.player(state) == 0 else min(values)

        scored = [(move, value(game.result(state, move), 1)) for move in game.actions(state)]
        pick = max if game.player(state) == 0 else min
        yield pick(scored, key=lambda pair: pair[1])


class AlphaBeta(GameStrategy):
    optimal = True

    def choose(self, game, state):
        def search(state, alpha, beta, depth):
            if game.is_over(state):
                return None, game.score(state)
            maximising = game.player(state) == 0
            best_move, best = None, -math.inf if maximising else math.inf
            for move in game.actions(state):
                _, value = search(game.result(state, move), alpha, beta, depth + 1)
                if maximising and value > best:
                    best_move, best = move, value
                    alpha = max(alpha, best)
                if not maximising and value < best:
                    best_move, best = move, value
                    beta = min(beta, best)
                if alpha >= beta:
                    break
            return best_move, best

        yield search(state, -math.inf, math.inf, 0)


class Expectimax(GameStrategy):
    optimal = True

    def choose(self, game, state):
        def values(state):
            if game.is_over(state):
                return game.scores(state)
            moves = list(game.actions(state))
            after = [values(game.result(state, move)) for move in moves]
            if game.player(state) != CHANCE:
                return max(after, key=lambda scores: scores[game.player(state)])
            odds = [game.probability(state, move) for move in moves]
            return [sum(p * v for p, v in zip(odds, column)) for column in zip(*after)]

        scored = [(move, values(game.result(state, move))) for move in game.actions(state)]
        yield max(scored, key=lambda pair: pair[1][game.player(state)])
