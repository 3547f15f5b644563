"""Four Out's table counts moves through whole numbers. No way through decimals is quicker."""

import numba
import numpy as np
import pytest
from numba.extending import register_jitable

from recreations.calculator.digits.four_out import distances
from recreations.calculator.scaled import ONE, cut, divide, multiply, operate

FAR = 2 * 10**6 * ONE  # Too large for three moves.


@numba.njit
def least(operation, operand, wanted):
    """The least number that a move takes to `wanted` or above: every move keeps their order."""
    high = FAR // operand if operation == 2 else FAR
    low = -high
    while low < high:
        middle = (low + high) // 2
        if operate(cut(middle), operation, operand * ONE) >= wanted:
            high = middle
        else:
            low = middle + 1
    return low


@numba.njit
def one_move_before(spans):
    found = [(0, 0)]
    for low, high in spans:
        for operation in range(4):
            for operand in range(10, 100):
                first, last = (
                    least(operation, operand, low),
                    least(operation, operand, high + 1) - 1,
                )
                if first <= last:  # The sign makes no difference, so keep the positive side.
                    found.append((max(first, -last, 0), max(last, -first)))
    found.sort()
    merged = [found[0]]
    for low, high in found:
        if low > merged[-1][1] + 1:
            merged.append((low, high))
        else:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
    return np.array(merged)


@numba.njit
def has_move_into(number, lows, highs):
    for operation in range(4):
        for operand in range(10, 100):
            after = abs(operate(number * ONE, operation, operand * ONE))
            if after <= highs[-1] and after <= highs[np.searchsorted(lows, after, "right") - 1]:
                return True
    return False


@pytest.mark.slow
def test_decimals_never_save_a_move():
    for function in (cut, divide, multiply, operate):
        register_jitable(function)
    table, spans = np.frombuffer(distances(), np.uint8), np.array([(0, 0)])
    assert table.max() == 5
    for moves in range(2, 6):  # `spans` has the displays within `moves - 2` of 0.
        if moves > 2:
            spans = one_move_before(np.vstack([spans, -spans[:, ::-1]]))
        lows, highs = spans.T.copy()
        assert [n for n in np.flatnonzero(table == moves) if has_move_into(n, lows, highs)] == []
        assert all(has_move_into(n, lows, highs) for n in np.flatnonzero(table == moves - 1)[::99])
