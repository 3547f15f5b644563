"""Records that released versions wrote. Add to them with `python -m tools`; never edit one."""

import json

import pytest

from recreations.registry import slugs
from tools import samples

EXPECTED = json.loads(samples.EXPECTED.read_text("utf-8"))


def test_every_game_has_one():
    assert set(slugs()) <= set(EXPECTED), "run `python -m tools`"


@pytest.mark.parametrize("slug", EXPECTED)
def test_it_opens_whole_and_means_the_same(slug, tmp_path):
    written = json.loads((samples.FOLDER / f"{slug}.json").read_text("utf-8"))
    record = samples.load(slug)
    assert list(record.moves) == written["moves"]
    assert samples.summary(record) == EXPECTED[slug]

    record.save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text("utf-8"))
    assert written["options"].items() <= again["options"].items()
