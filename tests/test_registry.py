import subprocess
import sys

import attrs
import pytest

import recreations as rec
from recreations import registry
from recreations.games.takeaway.battle import BattleOfNumbers


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_game_conforms(slug):
    info, state = registry.game_info(slug), rec.new(slug)
    assert info.title != slug or slug.isdigit() or slug[0].isdigit()
    assert len(info.rules.split()) > 15
    assert all(option.doc for option in info.options)
    assert state.scene() is not None
    rec.testing.check_game(state, games=2)


def test_near_misses_are_named():
    with pytest.raises(rec.UnknownGame, match="did you mean 'hopscotch'"):
        rec.new("Hopscoch")
    with pytest.raises(rec.InvalidOption, match="did you mean 'heaps'"):
        rec.new("nim", heap=[1])


def test_a_registered_game_is_known_everywhere(monkeypatch, tmp_path):
    @attrs.frozen(kw_only=True)
    class Sprint(BattleOfNumbers):
        """A short race."""

        goal: int = rec.option(5, "the total to reach")

    monkeypatch.setattr(registry, "_registered", {})
    rec.register("sprint", Sprint)
    assert registry.slugs()[-1] == "sprint"
    assert registry.game_info("sprint").rules == "A short race."
    rec.Record.start("sprint").play(5).save(tmp_path / "game.json")
    assert rec.Record.load(tmp_path / "game.json").state.outcome().winners == (0,)


def test_a_program_keeps_its_slug_when_the_library_gains_that_game(monkeypatch, tmp_path):
    ours, count = rec.new("chomp"), len(registry.slugs())
    monkeypatch.setattr(registry, "_registered", {})
    with pytest.warns(UserWarning, match="hides the library's 'chomp'"):
        rec.register("chomp", BattleOfNumbers)
    (tmp_path / "game.json").write_text('{"format": 1, "game": "chomp", "moves": ["5"]}')
    assert rec.Record.load(tmp_path / "game.json").state == rec.new("battle-of-numbers").play("5")
    assert len(registry.slugs()) == count
    assert registry.slug_of(ours.rules) is None


@pytest.mark.parametrize(
    ("slug", "rules", "cause"),
    [("My Game", BattleOfNumbers, "lower-case"), ("mine", dict, "subclass of Rules")],
)
def test_bad_registrations(slug, rules, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        rec.register(slug, rules)


def loaded_by(program):
    program = f"import sys, recreations as rec; {program}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_importing_the_package_loads_nothing_heavy():
    heavy = ("numpy", "numba", "networkx", "recreations.games", "recreations.calculator")
    assert not [name for name in loaded_by("pass") if name.startswith(heavy)]


def test_small_positions_never_wait_for_the_compiler():
    assert "numba" not in loaded_by("[rec.best_move(rec.new(s)) for s in ('nim', 'hopscotch')]")
