"""The rules of all three games. No clock, files or global state: a seed and buttons in, state out."""

from engine.buttons import Button
from engine.errors import RuleError
from engine.grid_game import GridGame
from engine.match import Outcome
from engine.pyturis.game import Pyturis
from engine.repeat import Handling
from engine.tetrais.challenges import Challenge, ChallengeKind
from engine.tetrais.clears import Clear
from engine.tetrais.game import Start, Tetrais
from engine.xl.bag import CustomPiece, CustomSet
from engine.xl.game import Game
from engine.xl.position import Placement, Position
from engine.xl.rules import ClearRule, XlRules

__all__ = [
    "Button",
    "Challenge",
    "ChallengeKind",
    "Clear",
    "ClearRule",
    "CustomPiece",
    "CustomSet",
    "Game",
    "GridGame",
    "Handling",
    "Outcome",
    "Placement",
    "Position",
    "Pyturis",
    "RuleError",
    "Start",
    "Tetrais",
    "XlRules",
]
