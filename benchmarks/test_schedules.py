"""Schedules"""

from math import comb

import pytest

from recreations import schedules


@pytest.mark.parametrize(
    ("kind", "size", "quick_size"),
    [
        ("round_robin", 2000, 120),
        ("round_dances", 2000, 111),
        ("centre_dances", 2000, 111),
        ("partner_schedule", 1000, 170),
        ("kirkman", 153, 15),
        ("kirkman", 1983, 21),
        ("whist_schedule", 21, 12),
        ("whist_schedule", 997, 173),
    ],
)
def test_building(figure, quick, kind, size, quick_size):
    build, people = getattr(schedules, kind), quick_size if quick else size
    schedule = figure(
        f"`{kind}({size})`", lambda: build(people), warm=lambda: schedules.kirkman(33)
    )
    assert getattr(schedules, f"check_{kind}")(schedule, people) is None


def test_full_rubbers(figure, quick):
    players = 40 if quick else 100
    count = figure("`full_rubbers(100)`", lambda: sum(1 for _ in schedules.full_rubbers(players)))
    assert count == 3 * comb(players, 4)
