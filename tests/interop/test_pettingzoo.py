import itertools
from random import Random

import numpy as np
import pytest

import recreations as rec
from recreations import registry

zoo = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("recreations.interop.pettingzoo").env


def accepted(slug, **options):
    try:
        return env(slug, **options)
    except (rec.TooLarge, rec.InvalidOption) as refusal:
        pytest.skip(str(refusal))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "slug",
    [
        slug if place % 6 == 0 else pytest.param(slug, marks=pytest.mark.slow)
        for place, slug in enumerate(registry.slugs())
    ],
)
def test_pettingzoos_own_checks(slug):
    game = accepted(slug)
    zoo.api_test(game, num_cycles=10)
    zoo.seed_test(lambda: env(slug), num_cycles=10)


def test_what_does_not_fit_is_refused():
    with pytest.raises(rec.TooLarge, match="5,000 moves"):
        env("nim", heaps=[5000])
    with pytest.raises(rec.InvalidOption, match="no move to make"):
        env("nim", heaps=[0])
    with pytest.raises(rec.TooLarge, match="moves, but actions"):
        env("detente")  # Only its longer games outgrow the mask.
    with pytest.raises(rec.TooLarge, match="rows, but screen"):
        env("chess", screen=(4, 80))
    assert env("nim", heaps=[5000], actions=5000).observe("player_0")["action_mask"].all()


def test_a_long_line_runs_on():
    game = env("chess", screen=(48, 8))
    codes = game.observe("player_0")["observation"]
    assert codes[codes > 0].tobytes().decode() == "".join(str(game.position).split())


def test_observations_tell_positions_apart():
    game, seen = env("hopscotch"), {}
    for actions in itertools.product(range(9), range(8), range(7)):
        game.reset()
        for action in actions:
            game.step(action)
            observed = game.observe(game.agent_selection)["observation"].tobytes()
            assert seen.setdefault(observed, game.position.key()) == game.position.key()


def test_rewards_and_illegal_actions():
    game = env("nim", heaps=[2])
    game.reset()
    with pytest.raises(rec.IllegalMove, match="0 to 1"):
        game.step(2)
    game.step(np.int64(1))
    assert game.rewards == {"player_0": 1, "player_1": -1}


def test_observations_keep_secrets():
    seen = []
    for secret in (0, 1):
        game = env("pattern-hangman")
        game.reset()
        game.step(secret)
        seen.append([game.observe(agent)["observation"] for agent in game.agents])
    assert [np.array_equal(*pair) for pair in zip(*seen, strict=True)] == [False, True]


@pytest.mark.parametrize("slug", [game.slug for game in rec.catalog() if game.traits.hidden])
def test_deals_that_look_alike_are_observed_alike(slug):
    game, rng = accepted(slug, actions=2**18), Random(1)
    game.reset(seed=1)
    for _ in range(12):
        if not (moves := game.position.legal_moves()):
            break
        state = game.position = game.position.apply(rng.choice(moves))
        for seat, agent in enumerate(game.agents):
            game.position = state.redeal(seat, rng)
            twin = game.observe(agent)
            game.position = state
            assert all(np.array_equal(twin[key], seen) for key, seen in game.observe(agent).items())
