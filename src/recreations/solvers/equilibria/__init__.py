"""Optimal mixed strategies for two sides that hide things from each other."""

from recreations.solvers.equilibria.matrix import MatrixSolution, matrix_game
from recreations.solvers.equilibria.strategies import Equilibrium, cfr, equilibrium

__all__ = ["Equilibrium", "MatrixSolution", "cfr", "equilibrium", "matrix_game"]
