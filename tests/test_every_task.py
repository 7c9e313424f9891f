"""The battery that every task in the catalogue joins, with its default options."""

import copy
import pickle
from fnmatch import fnmatch

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo
from pettingzoo.test.state_test import state_test

import soccer_envs
from driving import assert_interfaces_agree, assert_same, id_of, play, random_actions
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner import Autoreset
from soccer_envs.runner.compiler import feature_bounds
from soccer_envs.sim.records import check_records

pytestmark = pytest.mark.parametrize("name", CATALOGUE, scope="module")

GAMES = 16
CYCLES = 9000  # For each game: a whole match, stoppages included.
KEPT = 200

# Features that random play under the default options is known to leave still, or to clip.
STILL = {
    # Confidences fall with limited vision. A lone attacker cannot tackle or run into a player, and
    # random play gets nowhere near a post.
    "half_field": ["*_confidence", "frozen", "hit_player", "hit_post"],
    "match": ["active", "*_confidence"],  # Fall with a red card, and with limited vision.
    "marking": ["*_confidence"],
    "positioning": ["point_0_near_home"],  # Point 0 is the home.
}
CLIPPED = {
    # Two are a close-up of the ball, whose place others give. Random play loses by forty goals.
    "match": ["ball_ahead", "ball_across", "lead"],
}


def unexcused(task, faulty, excuses):
    names = [feature.name for feature, fault in zip(task.features, faulty, strict=True) if fault]
    return [
        name for name in names if not any(fnmatch(name, it) for it in excuses.get(task.name, ()))
    ]


def started(name, num_envs, seed=0, **options):
    runner = Runner(name, num_envs, autoreset=Autoreset.SAME_STEP, **options)
    return runner, runner.reset(seed)


@pytest.fixture(scope="module")
def long_play(name):
    """Random play: each feature's least and greatest value, the endings, and some of the games."""
    (runner, out), rng = started(name, GAMES), np.random.default_rng(0)
    least, greatest, kept, endings, cycles = np.inf, -np.inf, [], 0, 0
    while cycles < GAMES * CYCLES:
        assert runner.mask_size == 0 or runner.allowed(out.masks).any(axis=-1).all()
        out = runner.step(random_actions(runner, rng, out.masks))
        assert np.isfinite(out.rewards).all()
        least = np.minimum(least, out.observations.min(axis=(0, 1)))
        greatest = np.maximum(greatest, out.observations.max(axis=(0, 1)))
        endings += np.count_nonzero(out.outcomes)
        cycles += int(out.cycles.sum())
        while len(kept) < KEPT * min(1.0, cycles / (GAMES * CYCLES)):
            game = len(kept) % GAMES
            kept.append((runner.snapshot()[game : game + 1], out.observations[game]))
    return runner, least, greatest, endings, kept


def test_it_is_registered_as_it_is_declared(name):
    task = Runner(name).task
    assert (task.name, task.version) == (name, CATALOGUE[name].version)
    assert len({feature.name for feature in task.features}) == len(task.features)
    assert np.isfinite(feature_bounds(task)).all()


def test_the_libraries_checkers_pass(name):
    check_env(gymnasium.make(id_of(name)), skip_render_check=True)
    with pytest.warns(UserWarning, match="ignores"):
        zoo.parallel_api_test(soccer_envs.parallel_env(name), num_cycles=30)
    state_test(soccer_envs.env(name), soccer_envs.parallel_env(name))


def test_it_can_be_drawn(name):
    env = gymnasium.make(id_of(name), render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().std() > 0


def test_the_interfaces_agree(name):
    agents = Runner(name).agents
    for chosen in {tuple(agents), tuple(agents[-1:])}:
        assert_interfaces_agree(name, 40, 15, agents=chosen)


def test_a_seed_gives_one_episode_whatever_the_batch_or_threads(name, eager_threads):
    games = 101
    batch = play(started(name, games, threads=2)[0], 40)
    for game in (0, games - 1):
        alone = play(started(name, 1, seed=game)[0], 40)
        assert_same([each[game : game + 1] for each in batch], alone)


def test_seeds_give_different_episodes(name):
    # A match always kicks off alike, so the first steps count as part of a start.
    observations = play(started(name, 32)[0], 5)[0]
    assert len(np.unique(observations, axis=0)) == 32


def test_copies_and_snapshots_continue_identically(name):
    runner, _ = started(name, 4)
    play(runner, 20)
    twins = [copy.deepcopy(runner), pickle.loads(pickle.dumps(runner)), started(name, 4, 9)[0]]
    twins[2].restore(runner.snapshot())
    future = play(runner, 40)
    for twin in twins:
        assert_same(play(twin, 40), future)


def test_episodes_end_and_records_stay_valid(long_play):
    runner, _, _, endings, kept = long_play
    assert endings >= GAMES // 2
    check_records(runner.task.game, np.concatenate([games for games, _ in kept]))


def test_no_feature_is_constant(long_play):
    runner, least, greatest, _, _ = long_play
    assert unexcused(runner.task, least == greatest, STILL) == []


def test_no_feature_is_stuck_at_a_clipped_bound(long_play):
    """The hook runs as plain Python here, which shows its values before they are clipped."""
    runner, *_, kept = long_play
    task, params = runner.task, runner.setups[0].params
    raw, seen = np.full((len(kept), len(task.features)), np.nan), []
    for row, (games, observations) in enumerate(kept):
        agent = row % len(runner.agents)
        task.observe(games[0], params, runner.agent_seats[agent], raw[row])
        seen.append(observations[agent])
    raw /= [feature.scale for feature in task.features]
    assert np.isfinite(raw).all(), "A feature is not written, or is not a number"
    np.testing.assert_allclose(raw.clip(*feature_bounds(task)), seen, rtol=1e-4, atol=1e-4)
    clipped = (~np.isclose(raw, seen, rtol=1e-3, atol=1e-3)).mean(axis=0)
    assert unexcused(task, clipped > 0.25, CLIPPED) == []
