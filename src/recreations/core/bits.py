"""Bit counting for rules that run both as plain Python and compiled.

`solvers.kernels.compiling` gives `popcount` and `lowest` their one-instruction forms.
"""

from collections.abc import Iterator


def popcount(mask: int) -> int:
    """Return how many bits of a non-negative mask are set.

    >>> popcount(0b10110)
    3
    """
    return int(mask).bit_count()


def lowest(mask: int) -> int:
    """Return the index of the lowest set bit of a non-zero mask.

    >>> lowest(0b10100)
    2
    """
    mask = int(mask)
    return (mask & -mask).bit_length() - 1


def members(mask: int) -> Iterator[int]:
    """Yield the indices of the set bits, lowest first. Not for compiled code.

    >>> list(members(0b10110))
    [1, 2, 4]
    """
    while mask:
        bit = mask & -mask
        yield bit.bit_length() - 1
        mask ^= bit
