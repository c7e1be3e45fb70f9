"""The players of a game."""

from searchkit.families.general_game import GeneralGame
from searchkit.problem import Game

AnyGame = Game | GeneralGame

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"
