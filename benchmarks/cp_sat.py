"""Enumerating with OR-tools' CP-SAT, a peer that several benchmarks share."""

import pytest


def new_model():
    """Return an empty model, or skip the benchmark."""
    return pytest.importorskip("ortools.sat.python.cp_model").CpModel()


def solutions(model, variables=()):
    """Return the values of `variables` in every solution, found by one worker."""
    from ortools.sat.python import cp_model

    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([self.value(variable) for variable in variables])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.solve(model, Collector())
    return found
