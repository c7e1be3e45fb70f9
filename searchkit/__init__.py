"""Write a puzzle once, in plain Python. Run any search on it at native speed."""

from searchkit.errors import (
    InputError,
    LimitReached,
    NotCompilable,
    ProblemError,
    SearchError,
    StrategyError,
)
from searchkit.patterns import PatternDatabase
from searchkit.picture import Cell
from searchkit.problem import Arrangement, Game, PermutationProblem, Problem, State
from searchkit.results import GameResult, Reason, Result, Solution, Stats, Status
from searchkit.strategies.alpha_beta import AlphaBeta, TranspositionTable
from searchkit.strategies.backtracking import Backtracking, Permutations
from searchkit.strategies.beam import Beam
from searchkit.strategies.best_first import AStar, BreadthFirst, Greedy, UniformCost
from searchkit.strategies.bidirectional import Bidirectional
from searchkit.strategies.branch_and_bound import BranchAndBound
from searchkit.strategies.deepening import IDAStar, IterativeDeepening
from searchkit.strategies.minimax import Minimax
from searchkit.strategies.monte_carlo import MonteCarlo
from searchkit.strategy import Strategy
from searchkit.trace import Trace, record
from searchkit.verbs import count, prepare, solutions, solve

__all__ = [
    "AStar",
    "AlphaBeta",
    "Arrangement",
    "Backtracking",
    "Beam",
    "Bidirectional",
    "BranchAndBound",
    "BreadthFirst",
    "Cell",
    "Game",
    "GameResult",
    "Greedy",
    "IDAStar",
    "InputError",
    "IterativeDeepening",
    "LimitReached",
    "Minimax",
    "MonteCarlo",
    "NotCompilable",
    "PatternDatabase",
    "PermutationProblem",
    "Permutations",
    "Problem",
    "ProblemError",
    "Reason",
    "Result",
    "SearchError",
    "Solution",
    "State",
    "Stats",
    "Status",
    "Strategy",
    "StrategyError",
    "Trace",
    "TranspositionTable",
    "UniformCost",
    "count",
    "prepare",
    "record",
    "solutions",
    "solve",
]
