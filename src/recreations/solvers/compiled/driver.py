"""Running a resumable engine in short slices, between which budgets and Ctrl-C get their turn."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from recreations.core.budget import Budget, off_the_clock
from recreations.core.errors import InvalidOption, TooLarge
from recreations.core.text import brief
from recreations.solvers.compiled.results import BAD_COUNT, OUT_OF_RANGE
from recreations.solvers.kernels import binding, hooks
from recreations.solvers.kernels.alpha_beta import MAX_MARGIN, MAX_PLIES

SLICE_SECONDS = 0.004
PATIENCE_SECONDS = 0.1  # Spent interpreting an engine, over all its calls, before compiling it.

_FAULTS = {
    hooks.BAD_COUNT: BAD_COUNT,
    hooks.BAD_PLAYER: "player must return 0 or 1",
    hooks.BAD_SCORE: f"with margin=True, score must be from {-MAX_MARGIN} to {MAX_MARGIN}",
}


def zeros(*shape: int) -> Any:
    """Return an int64 array. Its pages cost nothing until they are written."""
    return np.zeros(shape, np.int64)


class Routine:
    """An engine bound to rules: interpreted while that is quicker than compiling, then compiled.

    Both forms do the same steps on the same arrays, so a search changes over in mid-course.
    """

    def __init__(self, engine: Any, signature: str, width: int, rules: Mapping[str, Any]) -> None:
        self._engine, self._rules = engine, rules
        self._signature = signature.format(position=f"UniTuple(i8, {width})")
        self._plain = binding.interpreted(engine, {**rules, "score": self._whole_score})
        self._kernel: Callable[..., int] | None = None
        self._seconds_used = 0.0
        self._slice = 16

    def _whole_score(self, position: Any) -> Any:
        """Call `score` from the interpreted form. A fraction would be rounded without a word."""
        score = self._rules["score"](position)
        if not isinstance(score, int | np.integer | np.bool_):
            raise InvalidOption(f"score must return a whole number, got {brief(score)}")
        return score

    def kernel(self) -> Callable[..., int]:
        """Return the compiled form."""
        if self._kernel is None:
            with off_the_clock():
                self._kernel = binding.compiled(self._engine, self._signature, self._rules)
        return self._kernel

    def step(self, budget: Budget, *arguments: Any, most: float = math.inf) -> bool:
        """Do one slice of `most` nodes or fewer, and tell whether the engine has finished.

        The last of the `arguments` is the engine's `control` array.
        """
        allowed = int(max(1, min(self._slice, budget.nodes_left, most)))
        try:
            with budget.active():
                nodes = self._call(arguments, allowed)
        except IndexError as error:
            raise InvalidOption(OUT_OF_RANGE) from error
        budget.charge(nodes)
        status = arguments[-1][hooks.STATUS]
        if status == hooks.TOO_DEEP:
            raise TooLarge(
                f"an exact compiled search is limited to games of {MAX_PLIES:,} plies, "
                "and this one is longer or endless"
            )
        if status in _FAULTS:
            raise InvalidOption(_FAULTS[status])
        return bool(status == hooks.FINISHED)

    def _call(self, arguments: tuple[Any, ...], allowed: int) -> int:
        interpret = self._kernel is None and self._seconds_used < PATIENCE_SECONDS
        call = self._plain if interpret else self.kernel()
        began = time.perf_counter()
        if interpret:
            with off_the_clock():  # It stands in for compilation.
                nodes = call(*arguments, allowed)
        else:
            nodes = call(*arguments, allowed)
        taken = time.perf_counter() - began
        self._seconds_used += taken
        if taken > 2 * SLICE_SECONDS:
            self._slice = max(1, self._slice // 2)
        elif taken < SLICE_SECONDS / 2 and nodes == self._slice:
            self._slice *= 2
        return nodes


def is_spent(budget: Budget) -> bool:
    """Tell whether no node or no time is left."""
    return budget.nodes_left < 1 or budget.seconds_left <= 0
