"""What is particular to one interface."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, MultiDiscrete

import soccer_envs


def test_gymnasium_controls_one_seat():
    assert gymnasium.make("Soccer/Race-v0").runner.agents == ["right_1"]
    assert gymnasium.make_vec("Soccer/Race-v0", 2).runner.agents == ["right_1"]
    with pytest.raises(ValueError, match="controls one seat"):
        gymnasium.make("Soccer/Race-v0", agents="all")


def test_a_single_step_gives_plain_python_values():
    env = gymnasium.make("Soccer/Fetch-v0", start_distance=0.0, ball_speed=0.0)
    env.reset(seed=np.int64(1))
    _, *results = env.step(np.array(1, np.uint8))
    assert results == [1.0, True, False, {"outcome": "success"}]
    assert [type(each) for each in results] == [float, bool, bool, dict]


def test_each_side_is_told_whether_it_has_won():
    options = {"start_distance": 0.8, "noise": False}  # Both are on the ball, and left is first.
    zoo = soccer_envs.parallel_env("race", **options)
    zoo.reset(seed=0)
    _, rewards, _, _, infos = zoo.step({"left_1": 1, "right_1": 1})
    assert rewards["left_1"] > 0 > rewards["right_1"]
    assert (infos["left_1"]["outcome"], infos["right_1"]["outcome"]) == ("win", "loss")
    rows = soccer_envs.sb3_vec_env("race", 2, **options)
    rows.reset()
    assert [info["outcome"] for info in rows.step(np.ones(4, int))[3]] == ["win", "loss"] * 2
    for agent, word in (("left_1", "win"), ("right_1", "loss")):
        one = gymnasium.make("Soccer/Race-v0", agents=agent, **options)
        batch = gymnasium.make_vec("Soccer/Race-v0", 1, agents=agent, **options)
        one.reset(seed=0)
        batch.reset(seed=0)
        assert one.step(1)[4]["outcome"] == batch.step([1])[4]["outcome"][0] == word


def test_several_seats_add_an_agent_axis():
    env = gymnasium.make_vec("Soccer/Race-v0", 4, agents="all", form="unequal")
    assert env.single_action_space == MultiDiscrete([3, 5])
    env.reset(seed=0)
    observations, rewards, terminated, _, info = env.step(np.tile([2, 4], (4, 1)))
    assert observations in env.observation_space
    shapes = [each.shape for each in (observations, rewards, terminated, info["action_mask"])]
    assert shapes == [(4, 2, 2), (4, 2), (4,), (4, 2, 5)]
    with pytest.raises(ValueError, match="from 0 to 2; got 4"):
        env.step(np.tile([4, 4], (4, 1)))
    boxes = gymnasium.make_vec("Soccer/Race-v0", 4, agents="all", form="continuous")
    assert boxes.action_space == Box(-1.0, 1.0, (4, 2, 2))


def test_a_partial_reset_leaves_other_games_untouched():
    env = gymnasium.make_vec("Soccer/Fetch-v0", 3, autoreset_mode="Disabled")
    env.reset(seed=0)
    before = env.step([0, 0, 0])[0], env.snapshot()
    options = {"reset_mask": np.array([False, True, False]), "start_distance": 20.0}
    observations, _ = env.reset(seed=8, options=options)
    assert "reset_mask" in options
    assert observations[1, 0] == pytest.approx(20.0)
    np.testing.assert_array_equal(observations[::2], before[0][::2])
    np.testing.assert_array_equal(env.snapshot()[::2], before[1][::2])


def test_an_unknown_autoreset_mode_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'SameStep'"):
        gymnasium.make_vec("Soccer/Fetch-v0", 2, autoreset_mode="Same_step")


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"left_1": 0}, "none for right_1"),
        ({"left_1": 0, "right_2": 0}, "Unknown agent 'right_2'"),
        ({"left_1": 0, "right_1": 0, "left_2": 0}, "Unknown agent 'left_2'"),
        ([0, 0], "dict by agent"),
        (np.zeros(2, int), "dict by agent"),
    ],
)
def test_a_parallel_step_needs_each_agents_action(actions, message):
    env = soccer_envs.parallel_env("race")
    env.reset()
    with pytest.raises((TypeError, ValueError), match=message):
        env.step(actions)
    assert env.runner.games["cycle"] == 0


def test_pettingzoo_warns_of_an_unknown_reset_option_and_applies_the_others():
    env = soccer_envs.parallel_env("fetch")
    with pytest.warns(UserWarning, match="ignores .'distance'."):
        observations, _ = env.reset(options={"distance": 1.0, "start_distance": 7.0})
    assert observations["left_1"][0] == pytest.approx(7.0)


def test_each_agents_mask_fits_its_own_actions():
    env = soccer_envs.parallel_env("race", form="unequal")
    _, infos = env.reset()
    assert [len(info["action_mask"]) for info in infos.values()] == [3, 5]
    assert env.look_ahead(agent="right_1").observations.shape == (5, 2)
    with pytest.raises(ValueError, match="one action space"):
        soccer_envs.sb3_vec_env("race", 2, form="unequal")


def test_the_state_is_the_world_in_its_declared_units():
    env = soccer_envs.parallel_env("race")
    env.reset(seed=0)
    env.step({"left_1": 1, "right_1": 0})
    state = {
        feature.name: value * feature.scale
        for feature, value in zip(env.state_features, env.state(), strict=True)
    }
    player = env.runner.games[0].world.players[1]
    expected = {
        "cycle": 2, "mode_play_on": 1, "mode_kick_in": 0, "ball_x": 0, "right_1_x": player.x,
        "right_1_vy": player.vy, "right_1_body_sin": np.sin(np.radians(player.body)),
        "right_1_stamina": player.stamina / 8000, "right_1_frozen": 0, "right_1_active": 1,
    }  # fmt: skip
    assert {name: state[name] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_sb3_attributes_are_the_tasks_options():
    env = soccer_envs.sb3_vec_env("race", 3)
    env.set_attr("start_distance", 9.0, indices=[2])
    assert env.get_attr("start_distance") == [4.0, 4.0, 9.0, 9.0, 4.0, 4.0]
    np.testing.assert_allclose(env.reset()[:, 0], env.get_attr("start_distance"), rtol=1e-6)
    assert env.has_attr("action_masks") and not env.has_attr("nothing")
    with pytest.raises(ValueError, match="Unknown option"):
        env.set_attr("nothing", 1)
    infos = env.step(np.ones(6, int))[3]
    assert len({id(info) for info in infos}) == 6


def test_sb3_takes_back_the_option_that_it_gave_and_refuses_a_seed_at_once():
    env = soccer_envs.sb3_vec_env("hassle", 2, attackers=["racer", "unseen"])
    env.set_attr("attackers", env.get_attr("attackers")[1])
    assert env.get_attr("attackers") == ["unseen", "unseen"]
    env.set_options([{"attackers": "weaver"}, {}])
    env.reset()
    assert env.get_attr("attackers") == ["weaver", "unseen"]
    with pytest.raises(ValueError, match="seed"):
        env.seed(-1)


def test_an_environment_on_the_server_admits_what_it_cannot_do():
    env = gymnasium.make("Soccer/Fetch-v0", backend="server")  # Nothing starts before a reset.
    assert env.spec.nondeterministic and not gymnasium.make("Soccer/Fetch-v0").spec.nondeterministic
    with pytest.raises(TypeError, match="Only games on the simulator"):
        copy.deepcopy(env)
    with pytest.raises(RuntimeError, match="Only the simulator"):
        env.restore(env.runner.games)
    env.close()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_gymnasiums_worker_processes_play_the_same_games():
    native = gymnasium.make_vec("Soccer/Hassle-v0", 2)
    expected = native.reset(seed=4)[0], native.step([0, 1])[0]
    workers = gymnasium.make_vec("Soccer/Hassle-v0", 2, vectorization_mode="async")
    np.testing.assert_array_equal((workers.reset(seed=4)[0], workers.step([0, 1])[0]), expected)
    workers.close()
