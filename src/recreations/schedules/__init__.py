"""Who meets whom, and when: tournaments, dances and walks.

Everywhere, `people` is a list of different names, or a number n for the names 1 to n. Schedules
are plain nested tuples, and the checkers take anybody's.
"""

from recreations.schedules.checking import (
    check_centre_dances,
    check_duplicate_teams,
    check_full_rubbers,
    check_kirkman,
    check_mixed_round_dances,
    check_partner_schedule,
    check_round_dances,
    check_round_robin,
    check_whist_schedule,
)
from recreations.schedules.dances import centre_dances, mixed_round_dances, round_dances
from recreations.schedules.pairs import duplicate_teams, round_robin
from recreations.schedules.partners import (
    full_rubbers,
    partner_schedule,
    whist_from_blocks,
)
from recreations.schedules.printing import timetable
from recreations.schedules.triples import kirkman
from recreations.schedules.whist import whist_schedule

__all__ = [
    "centre_dances",
    "check_centre_dances",
    "check_duplicate_teams",
    "check_full_rubbers",
    "check_kirkman",
    "check_mixed_round_dances",
    "check_partner_schedule",
    "check_round_dances",
    "check_round_robin",
    "check_whist_schedule",
    "duplicate_teams",
    "full_rubbers",
    "kirkman",
    "mixed_round_dances",
    "partner_schedule",
    "round_dances",
    "round_robin",
    "timetable",
    "whist_from_blocks",
    "whist_schedule",
]
