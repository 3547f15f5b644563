"""The protocol that every game follows, and the values that solvers return."""

from recreations.core.errors import BudgetExceeded as BudgetExceeded
from recreations.core.errors import IllegalMove as IllegalMove
from recreations.core.errors import InvalidFile as InvalidFile
from recreations.core.errors import InvalidOption as InvalidOption
from recreations.core.errors import NoConstruction as NoConstruction
from recreations.core.errors import NoSolution as NoSolution
from recreations.core.errors import RecreationsError as RecreationsError
from recreations.core.errors import TooLarge as TooLarge
from recreations.core.errors import UnknownGame as UnknownGame
from recreations.core.outcome import Exact as Exact
from recreations.core.outcome import Outcome as Outcome
from recreations.core.rules import OptionInfo as OptionInfo
from recreations.core.rules import Position as Position
from recreations.core.rules import Rules as Rules
from recreations.core.rules import option as option
from recreations.core.solution import Solution as Solution
from recreations.core.state import CHANCE as CHANCE
from recreations.core.state import Chance as Chance
from recreations.core.state import Player as Player
from recreations.core.state import State as State
from recreations.core.state import Traits as Traits
