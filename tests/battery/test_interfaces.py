"""What every interface promises, in every task."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo
from pettingzoo.test.state_test import state_test

import soccer_envs
from doors import Door, make, same, started
from driving import assert_interfaces_agree, id_of
from soccer_envs import Runner

LIMIT = 3  # Steps, so that episodes end.


def test_the_libraries_checkers_pass(name):
    env = gymnasium.make(id_of(name))
    check_env(env, skip_render_check=True)
    assert isinstance(env.action_space, (Box, Discrete)), "Stock algorithms take nothing else"
    with pytest.warns(UserWarning, match="ignores"):
        zoo.parallel_api_test(soccer_envs.parallel_env(name), num_cycles=30)
    state_test(soccer_envs.env(name), soccer_envs.parallel_env(name))


def test_the_interfaces_agree(name):
    agents = Runner(name).agents
    for chosen in {tuple(agents), tuple(agents[-1:])}:
        assert_interfaces_agree(name, 40, 15, agents=chosen)


def test_a_step_limit_truncates_on_its_very_step_with_that_episodes_observation(name):
    cut, free = (
        gymnasium.make_vec(id_of(name), 16, autoreset_mode="SameStep", max_episode_steps=limit)
        for limit in (1, 2)
    )
    cut.reset(seed=0), free.reset(seed=0)
    actions = free.action_space.sample()
    _, _, terminated, truncated, info = cut.step(actions)
    observations, _, ended, early, _ = free.step(actions)
    assert truncated.all() and not early.any() and (terminated == ended).all()
    assert ((info["outcome"] == "truncated") == ~ended).all()
    np.testing.assert_array_equal(np.stack(info["final_obs"])[~ended], observations[~ended])


def test_results_are_the_callers_to_keep(name, kind):
    door = started(kind, name, LIMIT)
    kept = [door.reset(), *door.run(), door.env.state(), door.env.snapshot()]
    before = pickle.dumps(kept)
    door.run(), door.env.state()
    assert pickle.dumps(kept) == before


def test_copies_and_snapshots_continue_identically_and_apart(name, kind):
    door = started(kind, name, LIMIT, params={"player_decay": 0.5})
    door.run(1)
    snapshot = pickle.loads(pickle.dumps(door.env.snapshot()))
    if door.is_running():
        door.step(door.action())  # An AEC environment is left in the middle of a round.
    twins = copy.deepcopy(door.env), pickle.loads(pickle.dumps(door.env))
    future = door.run()
    door.env.close()
    first, second = (Door(kind, twin) for twin in twins)
    assert same(first.run(), future) and same(second.run(), future)

    second.reset(seed=9)
    assert same(first.env.restore(snapshot), second.env.restore(snapshot))
    future = first.run()
    assert same(second.run(), future)
    first.env.restore(snapshot, seed=1)
    first.run()
    assert not same(first.env.snapshot(), second.env.snapshot())


def test_a_step_needs_a_running_episode(name, kind):
    door = Door(kind, make(kind, name))
    with pytest.raises(gymnasium.error.ResetNeeded):
        door.step(door.action())
    if kind in ("single", "parallel"):
        door.runner.max_steps = 1
        door.reset(), door.step(door.action())
        with pytest.raises(gymnasium.error.ResetNeeded, match="has ended"):
            door.step(door.action())


def test_an_agent_that_is_sent_off_stays_in_the_roster(name):
    door = started("parallel", name)
    snapshot = door.env.snapshot()
    snapshot["world"]["players"]["active"][0, door.runner.agent_seats[0]] = False
    door.env.restore(snapshot)
    observations, *others = door.step(door.action())
    assert all(list(each) == door.env.possible_agents for each in (observations, *others))
    assert all(door.env.observation_space(a).contains(it) for a, it in observations.items())


def test_it_can_be_drawn(name):
    env = gymnasium.make(id_of(name), render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().std() > 0


def test_a_timeout_terminates_only_if_the_time_left_is_shown(name):
    if "time_limit" not in Runner(name).games.dtype.names:
        pytest.skip("The task has no time_limit")
    env = gymnasium.make_vec(id_of(name), 16, time_limit=1, autoreset_mode="SameStep")
    rows = soccer_envs.sb3_vec_env(name, 16, time_limit=1)
    foreseen = any(feature.name == "time_left" for feature in env.features)
    env.reset(seed=0), env.action_space.seed(0), rows.seed(0), rows.reset()
    _, _, terminated, truncated, info = env.step(env.action_space.sample())
    late = info["outcome"] == "timeout"
    assert set(zip(terminated[late], truncated[late], strict=True)) == {(foreseen, not foreseen)}
    infos = rows.step(np.array([rows.action_space.sample()] * rows.num_envs))[3]
    late = [it["TimeLimit.truncated"] for it in infos if it.get("outcome") == "timeout"]
    assert set(late) == {not foreseen}
