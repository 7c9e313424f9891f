"""One seed gives one episode, through every door."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from stable_baselines3.common.vec_env import DummyVecEnv

import soccer_envs
from driving import assert_interfaces_agree


@pytest.mark.parametrize("form", ["equal", "continuous"])
@pytest.mark.parametrize("agents", ["left_1", ("right_1", "left_1")])
@pytest.mark.parametrize("limit", [None, 6])
def test_interfaces_agree_step_for_step(form, agents, limit):
    distance = 2.5 if agents == "left_1" else 1.6  # Two random players seldom get far.
    options = {"form": form, "agents": agents, "start_distance": distance}
    events = assert_interfaces_agree("race", 400, limit, **options)
    expected = {None, "win", "loss", "truncated" if limit else None}
    assert {event.outcome for event in events} >= expected
    assert {event.cycles for event in events} == {None, 1, 2}


def test_a_win_on_the_last_permitted_step_terminates():
    env = soccer_envs.sb3_vec_env("fetch", 1, max_episode_steps=1, start_distance=0, ball_speed=0)
    env.reset()
    (info,) = env.step(np.array([1]))[3]
    assert (info["outcome"], info["TimeLimit.truncated"]) == ("success", False)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_env_equals_gymnasiums_own_over_single_envs(mode):
    options = {"num_envs": 5, "start_distance": 2.5}
    ours = gymnasium.make_vec("Soccer/Race-v0", autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        "Soccer/Race-v0",
        vectorization_mode="sync",
        vector_kwargs={"autoreset_mode": mode},
        **options,
    )
    assert ours.metadata == theirs.metadata
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    ours, theirs = (wrappers.DictInfoToList(env) for env in (ours, theirs))
    seeds = [3, 1, 4, 1, 5]
    assert data_equivalence(ours.reset(seed=seeds), theirs.reset(seed=seeds), exact=True)
    ours.action_space.seed(0)
    endings = 0
    for _ in range(60):
        actions = ours.action_space.sample()
        (*got, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(tuple(got), tuple(expected), exact=True)
        for info, their_info in zip(infos, their_infos, strict=True):
            their_last = their_info.pop("final_info", {})
            their_last.pop("action_mask", None)  # No action follows an episode's last step.
            np.testing.assert_equal(info.get("final_info", {}), their_last)
            np.testing.assert_equal({key: info[key] for key in their_info}, their_info)
        ended = got[2] | got[3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            first, second = (env.reset(options={"reset_mask": ended})[0] for env in (ours, theirs))
            np.testing.assert_array_equal(first, second)
    assert endings > 15


def test_the_vec_env_equals_sb3s_own_over_single_envs():
    options = {"agents": "left_1", "start_distance": 2.5}
    ours = soccer_envs.sb3_vec_env("race", 4, **options)
    theirs = DummyVecEnv([lambda: gymnasium.make("Soccer/Race-v0", **options)] * 4)
    for env in (ours, theirs):
        env.seed(11)
        env.set_options([{}, {"start_distance": 20.0}, {}, {}])
    np.testing.assert_array_equal(ours.reset(), theirs.reset())
    outcomes = set()
    for actions in np.random.default_rng(0).integers(3, size=(60, 4)):
        (*got, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
        assert data_equivalence(tuple(got), tuple(expected), exact=True)
        for info, their_info in zip(infos, their_infos, strict=True):
            del their_info["action_mask"]
            np.testing.assert_equal({"TimeLimit.truncated": False, **info}, their_info)
            outcomes.add(info.get("outcome"))
        np.testing.assert_array_equal(*(env.env_method("action_masks") for env in (ours, theirs)))
    assert outcomes == {None, "win", "loss", "truncated"}


def test_gymnasiums_vector_wrappers_count_episodes_rightly():
    env = gymnasium.make_vec("Soccer/Fetch-v0", 4, max_episode_steps=5, start_distance=30.0)
    env = wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(env))
    env.reset(seed=0)
    for _ in range(17):
        env.step(env.action_space.sample())
    assert list(env.env.length_queue) == [5] * 12
