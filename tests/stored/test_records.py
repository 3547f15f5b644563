"""Records that released versions wrote. Add to them with `python -m tools`; never edit one."""

import json

import pytest

import recreations as rec
from recreations.records import FORMAT, MIGRATIONS
from recreations.registry import slugs
from tools import samples

EXPECTED = json.loads(samples.EXPECTED.read_text("utf-8"))
# Games whose options or rules have changed since, with what the version that wrote them showed.
MIGRATED = samples.FOLDER.with_name("migrated")
SHOWN = json.loads(MIGRATED.with_suffix(".json").read_text("utf-8"))


def opened(path, tmp_path):
    written, record = json.loads(path.read_text("utf-8")), rec.Record.load(path)
    assert list(record.moves) == written["moves"]
    record.save(tmp_path / "again.json")
    assert rec.Record.load(tmp_path / "again.json") == record
    if (written["format"], written["game"]) not in MIGRATIONS:
        again = json.loads((tmp_path / "again.json").read_text("utf-8"))
        assert written["options"].items() <= again["options"].items()
    return record


def test_every_game_has_one():
    assert set(slugs()) <= set(EXPECTED), "run `python -m tools`"


@pytest.mark.parametrize("slug", EXPECTED)
def test_it_opens_whole_and_means_the_same(slug, tmp_path):
    assert samples.summary(opened(samples.FOLDER / f"{slug}.json", tmp_path)) == EXPECTED[slug]


@pytest.mark.parametrize("name", SHOWN)
def test_a_migrated_record_means_the_same(name, tmp_path):
    record = opened(MIGRATED / f"{name}.json", tmp_path)
    assert samples.summary(record) | {"picture": str(record.state)} == SHOWN[name]


def test_format_2_keeps_its_tags_and_is_not_migrated(tmp_path):
    record = opened(samples.FOLDER.with_name("tagged.json"), tmp_path)
    assert record.tags == {"White": 'Zoë "Z" Ann', "Result": "1/2-1/2"}
    assert (record.moves[-1], record.state.outcome().payoffs) == ("draw", (0, 0))


def test_options_left_out_have_the_defaults_of_their_format(tmp_path):
    path, moves = tmp_path / "game.json", ["Nf3", "Nf6", "Ng1", "Ng8"] * 2
    for version, over in ((1, True), (2, False)):
        path.write_text(json.dumps({"format": version, "game": "chess", "moves": moves}))
        assert (rec.Record.load(path).state.outcome() is not None) == over


@pytest.mark.parametrize("slug", EXPECTED)
def test_the_defaults_of_a_stored_record_may_be_left_out(slug, tmp_path):
    """Each sample has the defaults of its format, so a default that changes needs a migration."""
    written = json.loads((samples.FOLDER / f"{slug}.json").read_text("utf-8"))
    (path := tmp_path / "game.json").write_text(json.dumps(written | {"moves": []}))
    whole = rec.Record.load(path)
    path.write_text(json.dumps({"format": written["format"], "game": slug}))
    assert rec.Record.load(path) == whole


def test_every_migration_is_of_a_game_and_an_old_format():
    assert all(slug in slugs() and 1 <= version < FORMAT for version, slug in MIGRATIONS)
