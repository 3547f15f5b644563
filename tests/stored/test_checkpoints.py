"""Part-done checkpoints of every job, which all later versions must resume. None is rewritten.

A failure means that a shard has changed its meaning, so that a user's file would give a wrong total
or be refused. A better cut needs a new `"cut"` number, with the old one kept for the files that
name it.
"""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from recreations import magic, tilings
from recreations.chess import domination, knight, placements, queens
from tests.solvers.jobs.test_jobs import Halt, halt_at

FOLDER = Path(__file__).with_name("checkpoints")
SHORT = {
    "queens": partial(queens.count, 15),
    "queens-census": partial(queens.census, 14),
    "queens-with-a-clue": partial(queens.count, 16, given=[(0, 3)]),
    "queens-central": partial(queens.count, 20, symmetry="central", fundamental=True),
    "knight-tours": partial(knight.count_tours, 6, closed=True, fundamental=True),
    "domination": partial(domination.count, "queen", 7, fundamental=True),
    "magic-squares": partial(
        magic.count, 5, given={(0, 0): 1, (0, 4): 20, (1, 1): 7, (2, 2): 13, (4, 0): 9}
    ),
    "magic-squares-from-a-pool": partial(magic.count, 3, numbers=range(1, 30)),
    "domination-with-holes": partial(
        domination.count, "queen", 7, holes=[(3, 3)], independent=True
    ),
    "magic-series": partial(magic.count_series, 7, 2),
}
LONG = {
    "queens-22": partial(queens.count, 22),
    "knight-tours-7x8": partial(knight.count_tours, 7, 8, closed=True),
    "magic-squares-5": partial(magic.count, 5),
    "placements": partial(placements.count, "queen", 19, torus=True),
    "exact-cover": partial(tilings.count, (6, 10), "pentominoes"),
    "numbered-tours": partial(knight.count_tours, 6, given={(2, 2): 1, (0, 1): 18}),
}


@pytest.mark.parametrize("name", SHORT)
def test_a_stored_checkpoint_resumes_to_the_right_total(name, tmp_path):
    path, reports = shutil.copy(FOLDER / f"{name}.json", tmp_path), []
    assert SHORT[name](checkpoint=path, progress=reports.append) == SHORT[name]()
    assert reports[0].done > 1


@pytest.mark.parametrize("name", LONG)
def test_a_long_count_begins_as_its_stored_checkpoint_did(name, tmp_path):
    stored, path = json.loads((FOLDER / f"{name}.json").read_text()), tmp_path / "again.json"
    with pytest.raises(Halt):
        LONG[name](checkpoint=path, workers=1, progress=halt_at(stored["prefix"]))
    again = json.loads(path.read_text())
    del stored["sha256"]
    assert {key: again[key] for key in stored} == stored
