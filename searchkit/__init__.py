"""Write a puzzle once, in plain Python. Run the classic searches on it at native speed."""

import importlib
import typing

from searchkit.errors import (
    InputError,
    LimitReached,
    NotCompilable,
    ProblemError,
    SearchError,
    StrategyError,
)
from searchkit.families.constraints import Candidates, ConstraintProblem
from searchkit.families.dominance import Dominance
from searchkit.families.general_game import CHANCE, GeneralGame
from searchkit.families.local import LocalProblem
from searchkit.families.rewards import RewardProblem
from searchkit.mixins import (
    Adjustable,
    Drawn,
    Minimising,
    Phrased,
    Playable,
    Savable,
    Validated,
    versioned,
)
from searchkit.problem import Arrangement, Game, PermutationProblem, Problem, State
from searchkit.results import (
    GameResult,
    LocalResult,
    MoveStats,
    Reason,
    Result,
    Solution,
    Stats,
    Status,
)
from searchkit.strategy import GameStrategy, Strategy
from searchkit.support.read_only import frozen

if typing.TYPE_CHECKING:
    from searchkit.explanation import Explanation, Finding, explain
    from searchkit.families.constraints.network import AllDifferent
    from searchkit.matches import MatchResult, PlayedGame, match
    from searchkit.strategies.games.alpha_beta import AlphaBeta
    from searchkit.strategies.games.expectimax import Expectimax
    from searchkit.strategies.games.minimax import Minimax
    from searchkit.strategies.games.monte_carlo import MonteCarlo
    from searchkit.strategies.games.transpositions import TranspositionTable
    from searchkit.strategies.local.annealing import Annealing
    from searchkit.strategies.local.hill_climbing import HillClimbing
    from searchkit.strategies.paths.anytime_beam import AnytimeBeam
    from searchkit.strategies.paths.backtracking import Backtracking, Permutations
    from searchkit.strategies.paths.beam import Beam
    from searchkit.strategies.paths.best_first import AStar, Greedy, UniformCost
    from searchkit.strategies.paths.bidirectional import Bidirectional
    from searchkit.strategies.paths.branch_and_bound import BranchAndBound
    from searchkit.strategies.paths.breadth_first import BreadthFirst
    from searchkit.strategies.paths.deepening import IDAStar, IterativeDeepening
    from searchkit.strategies.paths.distances import Distances
    from searchkit.strategies.paths.dynamic_programming import DynamicProgramming
    from searchkit.strategies.paths.pattern_database import PatternDatabase
    from searchkit.successors import from_successors
    from searchkit.verbs import count, distances, migrate_checkpoint, prepare, solutions, solve
    from searchkit.visual.cells import Cell
    from searchkit.visual.trace import Trace, record

__all__ = [
    "CHANCE",
    "AStar",
    "Adjustable",
    "AllDifferent",
    "AlphaBeta",
    "Annealing",
    "AnytimeBeam",
    "Arrangement",
    "Backtracking",
    "Beam",
    "Bidirectional",
    "BranchAndBound",
    "BreadthFirst",
    "Candidates",
    "Cell",
    "ConstraintProblem",
    "Distances",
    "Dominance",
    "Drawn",
    "DynamicProgramming",
    "Expectimax",
    "Explanation",
    "Finding",
    "Game",
    "GameResult",
    "GameStrategy",
    "GeneralGame",
    "Greedy",
    "HillClimbing",
    "IDAStar",
    "InputError",
    "IterativeDeepening",
    "LimitReached",
    "LocalProblem",
    "LocalResult",
    "MatchResult",
    "Minimax",
    "Minimising",
    "MonteCarlo",
    "MoveStats",
    "NotCompilable",
    "PatternDatabase",
    "PermutationProblem",
    "Permutations",
    "Phrased",
    "Playable",
    "PlayedGame",
    "Problem",
    "ProblemError",
    "Reason",
    "Result",
    "RewardProblem",
    "Savable",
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
    "Validated",
    "count",
    "distances",
    "explain",
    "from_successors",
    "frozen",
    "match",
    "migrate_checkpoint",
    "prepare",
    "record",
    "solutions",
    "solve",
    "versioned",
]

_ON_FIRST_USE = {
    "explanation": ["Explanation", "Finding", "explain"],
    "families.constraints.network": ["AllDifferent"],
    "matches": ["MatchResult", "PlayedGame", "match"],
    "strategies.games.alpha_beta": ["AlphaBeta"],
    "strategies.games.expectimax": ["Expectimax"],
    "strategies.games.minimax": ["Minimax"],
    "strategies.games.monte_carlo": ["MonteCarlo"],
    "strategies.games.transpositions": ["TranspositionTable"],
    "strategies.local.annealing": ["Annealing"],
    "strategies.local.hill_climbing": ["HillClimbing"],
    "strategies.paths.anytime_beam": ["AnytimeBeam"],
    "strategies.paths.backtracking": ["Backtracking", "Permutations"],
    "strategies.paths.beam": ["Beam"],
    "strategies.paths.best_first": ["AStar", "Greedy", "UniformCost"],
    "strategies.paths.bidirectional": ["Bidirectional"],
    "strategies.paths.branch_and_bound": ["BranchAndBound"],
    "strategies.paths.breadth_first": ["BreadthFirst"],
    "strategies.paths.deepening": ["IDAStar", "IterativeDeepening"],
    "strategies.paths.distances": ["Distances"],
    "strategies.paths.dynamic_programming": ["DynamicProgramming"],
    "strategies.paths.pattern_database": ["PatternDatabase"],
    "successors": ["from_successors"],
    "verbs": ["count", "distances", "migrate_checkpoint", "prepare", "solutions", "solve"],
    "visual.cells": ["Cell"],
    "visual.trace": ["Trace", "record"],
}
"""A program needs few of these modules, so each is imported when one of its names is asked for."""

if not typing.TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names:
                found = getattr(importlib.import_module(f"searchkit.{module}"), name)
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'searchkit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
