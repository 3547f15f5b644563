"""Exact searches over the protocol, for `solve` and for a game's own `solver()`.

Each spends the budget in force, and none calls `solver()`, so a `solver()` may call them.
"""

from recreations.solvers.search.choosing import search as search
from recreations.solvers.search.solitaire import breadth_first as breadth_first
