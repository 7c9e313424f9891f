"""A task's episodes: their seeds, features, endings and version."""

import json
import zlib
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pytest

from driving import assert_same, id_of, play, random_actions
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner import Autoreset
from soccer_envs.runner.compiler import feature_bounds
from soccer_envs.runner.snapshots import snapshot_of

GAMES = 16
CYCLES = 9000  # For each game: a whole match, stoppages included.
KEPT = 120
VERSIONS = json.loads(Path(__file__).with_name("versions.json").read_text("utf-8"))


def unexcused(task, faulty):
    names = [feature.name for feature, fault in zip(task.features, faulty, strict=True) if fault]
    return [name for name in names if not any(fnmatch(name, it) for it in task.steady)]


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
            kept.append(
                (snapshot_of(runner.task, runner.games[game : game + 1]), out.observations[game])
            )
    return runner, least, greatest, endings, kept


def test_it_is_registered_as_it_is_declared_and_names_its_features(name):
    task = Runner(name).task
    assert (task.name, task.version) == (name, CATALOGUE.get(name, task).version)
    assert len({feature.name for feature in task.features}) == len(task.features)
    assert all(feature.unit for feature in task.features)


def test_a_published_id_still_means_the_same(name):
    """If this fails, raise the task's version: policies that were trained on it would go wrong."""
    runner, first = started(name, GAMES)
    observations, _, rewards, *_ = play(runner, 2)
    layout = [
        (it.name, float(it.low), float(it.high), float(it.scale)) for it in runner.task.features
    ]
    found = {"spaces": zlib.crc32(repr((layout, runner.task.actions)).encode())}
    for key, values in {
        "start": first.observations,
        "steps": observations,
        "rewards": rewards,
    }.items():
        found[key] = round(float(values.ravel() @ np.cos(np.arange(values.size))), 3)
    if id_of(name) not in VERSIONS:
        pytest.skip(f"To pin it, add to versions.json: {json.dumps({id_of(name): found})}")
    assert found == pytest.approx(VERSIONS[id_of(name)], abs=0.01)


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


def test_every_seat_can_be_an_agent_and_is_allowed_only_actions_that_it_has(name):
    (runner, out), rng = started(name, 4, agents="all"), np.random.default_rng(0)
    for _ in range(20):
        if runner.mask_size:
            exists = np.arange(runner.mask_size) < runner.action_space[:, None]
            assert (out.masks <= exists).all() and out.masks.any(axis=-1).all()
        out = runner.step(random_actions(runner, rng, out.masks))
        assert np.isfinite(out.observations).all() and np.isfinite(out.rewards).all()


def test_episodes_end_and_every_moment_can_be_restored(long_play):
    runner, _, _, endings, kept = long_play
    assert endings >= GAMES // 2
    Runner(runner.task, len(kept)).restore(np.concatenate([games for games, _ in kept]))


def test_no_feature_is_constant(long_play):
    runner, least, greatest, _, _ = long_play
    assert unexcused(runner.task, least == greatest) == []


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
    assert unexcused(task, clipped > 0.25) == []
