import pickle
from dataclasses import replace

import numpy as np
import pytest
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common.torch_layers import FlattenExtractor

import soccer_envs
import soccer_policies
from race_task import RACE
from soccer_envs.catalogue import USER_TASKS
from soccer_envs.runner import Autoreset, Network, Runner
from soccer_policies.network import NetworkPolicy

GAMES = 64


def policy_of(seed, outputs=3, **style):
    rng = np.random.default_rng(seed)
    shapes = [(17, 2), (9, 17), (outputs, 9)]
    layers = tuple(
        (rng.normal(0, 0.2, shape).astype("f4"), rng.normal(size=shape[0]).astype("f4"))
        for shape in shapes
    )
    layers[-1][1][:] = np.eye(outputs)[0] / 2  # Keen to dash, so that some reach the ball.
    return NetworkPolicy(Network(layers, task="race", **style))


def stepped(policies, seed=0, **options):
    """Each game's first episode, with the policies outside the kernel."""
    runner = Runner("race", GAMES, autoreset=Autoreset.NEXT_STEP, **options)
    step, running = runner.reset(seed), np.ones(GAMES, bool)
    outcomes, cycles, steps = np.zeros((3, GAMES), int)
    returns, bodies = np.zeros((2, GAMES, len(policies)))
    while running.any():
        actions = [
            policy.act(runner, step.observations[:, agent], step.masks[:, agent])
            for agent, policy in enumerate(policies)
        ]
        step = runner.step(np.stack(actions, axis=1))
        returns[running] += step.rewards[running]
        cycles[running] += step.cycles[running]
        steps += running
        outcomes[running] = step.outcomes[running]
        bodies[running] = runner.games["world"]["players"]["body"][running]
        running &= step.outcomes == 0
    return outcomes, returns, cycles, steps, bodies


@pytest.mark.parametrize(
    ("form", "outputs", "style"),
    [
        ("equal", 3, {}),
        ("equal", 3, {"activation": "tanh"}),
        ("continuous", 2, {}),
        ("continuous", 2, {"squashed": True}),
    ],
)
def test_networks_in_the_kernel_play_as_they_do_through_the_interface(form, outputs, style):
    left, right = policy_of(1, outputs, **style), policy_of(2, outputs, **style)
    networks = {"left": left.network, "right": right.network}
    runner = Runner("race", GAMES, form=form, networks=networks)
    fused = (*runner.play(1, seed=0), [runner.games["world"]["players"]["body"]])
    for inside, outside in zip(fused, stepped([left, right], form=form), strict=True):
        np.testing.assert_allclose(inside[0], outside, atol=0.01)


def test_play_gives_the_episodes_that_stepping_gives():
    fused = Runner("race", GAMES, agents=(), max_steps=9).play(3, seed=5)
    for game in range(4):
        runner = Runner("race", 1, agents=(), max_steps=9)
        for episode in range(3):
            runner.reset(None if episode else 5 + game)
            steps = 1
            while not (step := runner.step(np.zeros((1, 0), int))).outcomes[0]:
                steps += 1
            assert fused.outcomes[episode, game] == step.outcomes[0]
            assert fused.steps[episode, game] == steps
    assert fused.steps.max() == 9


def test_play_refuses_a_runner_with_agents():
    with pytest.raises(ValueError, match="left_1, right_1 await"):
        Runner("race").play()


def test_an_opponent_can_be_swapped_and_survives_pickling():
    me, first, second = policy_of(1), policy_of(2), policy_of(3)
    runner = Runner("race", GAMES, networks={"left": me.network, "right": first.network})
    before = runner.play(1, 0).cycles
    runner.set_networks({"right": second.network})
    after = pickle.loads(pickle.dumps(runner)).play(1, 0).cycles
    assert (after[0] == stepped([me, second])[2]).all() and (after != before).any()


def test_a_refused_swap_changes_no_seat():
    runner = Runner("race", networks={"all": policy_of(1).network})
    before, spoilt = pickle.dumps(runner), policy_of(3).network
    spoilt.layers[0][0][0] = np.nan
    for bad in (spoilt, policy_of(3, 4).network, None):
        with pytest.raises((TypeError, ValueError), match=r"NaN|outputs|needs a Network"):
            runner.set_networks({"left": policy_of(2).network, "right": bad})
    assert pickle.dumps(runner) == before


def test_a_network_keeps_the_weights_that_it_was_given():
    weight = np.ones((3, 2))
    network = Network(((weight, np.zeros(3)),))
    weight[:] = 2.0
    assert (network.layers[0][0] == 1.0).all()


def test_a_network_that_overflows_gives_no_action_of_nan():
    layers = (np.full((2, 2), 3e38), np.zeros(2)), (np.array([[1.0, -1.0]] * 2), np.zeros(2))
    runner = Runner("race", GAMES, form="continuous", networks={"all": Network(layers)})
    runner.play(1, seed=0)
    assert (runner.games["held_actions"] == 0.0).all()


def test_a_network_takes_its_seat_from_the_default_agents():
    env = soccer_envs.parallel_env("race", networks={"right": policy_of(1).network})
    assert env.possible_agents == ["left_1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"networks": {"rigth": policy_of(0).network}}, "Did you mean 'right'"),
        (
            {"networks": {"right": policy_of(0, 4).network}},
            "3 outputs, but .* 2 and 4",
        ),
        ({"networks": {"right": policy_of(0)}}, "needs a Network"),
        ({"networks": {"right": policy_of(0).network}, "agents": "all"}, "both"),
        ({"networks": dict.fromkeys(["all", "left"], policy_of(0).network)}, "twice"),
        ({"networks": {"left": policy_of(0).network}, "task": "fetch"}, "made for race"),
    ],
)
def test_a_network_that_does_not_fit_is_refused(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Runner(**{"task": "race", **options})


@pytest.mark.parametrize(
    "layers",
    [
        (),
        ((np.zeros((3, 2)), np.zeros(4)),),
        ((np.zeros((3, 2)), np.zeros(3)), (np.zeros((3, 2)), np.zeros(3))),
        ((np.full((3, 2), np.nan), np.zeros(3)),),
        ((np.full((3, 2), 1e300), np.zeros(3)),),
        ((np.zeros((513, 2)), np.zeros(513)),),
    ],
)
def test_malformed_layers_are_refused(layers):
    with pytest.raises(ValueError, match="ayer"):
        Network(layers)


@pytest.mark.parametrize(
    ("algorithm", "form"),
    [(PPO, "equal"), (DQN, "equal"), (PPO, "continuous"), (SAC, "continuous")],
)
def test_a_converted_model_acts_as_sb3_predicts(algorithm, form):
    env = soccer_envs.sb3_vec_env("race", 16, form=form)
    small = {} if algorithm is PPO else {"buffer_size": 100}
    model = algorithm("MlpPolicy", env, seed=0, **small)
    observations = env.reset()
    everything = np.ones((32, 3), bool)
    actions = NetworkPolicy.from_sb3(model, "race").act(env, observations, everything)
    np.testing.assert_allclose(
        actions, model.predict(observations, deterministic=True)[0], atol=1e-4
    )


def test_act_heeds_the_masks_of_every_interface():
    keen = NetworkPolicy(Network(((np.zeros((3, 2)), np.array([2.0, 0.0, 1.0])),), task="race"))
    batch = soccer_envs.sb3_vec_env("race", 32)
    actions = keen.act(batch, batch.reset())
    assert (actions == np.where(batch.action_masks()[:, 0], 0, 2)).all() and len(set(actions)) == 2
    for seed in range(6):
        parallel, turns = soccer_envs.parallel_env("race"), soccer_envs.env("race")
        observations, infos = parallel.reset(seed)
        wanted = {agent: 0 if info["action_mask"][0] else 2 for agent, info in infos.items()}
        assert keen.act(parallel, observations) == wanted
        turns.reset(seed)
        turns.step(0)
        assert keen.act(turns, turns.last()[0]) == wanted["right_1"]


def test_act_serves_a_seat_with_fewer_actions_than_another_and_refuses_part_of_a_batch():
    policy, env = policy_of(1), soccer_envs.parallel_env("race", form="unequal")
    observations, _ = env.reset(0)
    assert policy.act(env, {"left_1": observations["left_1"]})["left_1"] in range(3)
    with pytest.raises(ValueError, match="every agent's observation"):
        policy.act(env, observations["left_1"])


def test_a_features_extractor_is_not_silently_left_out():
    class Doubling(FlattenExtractor):
        def forward(self, observations):
            return 2 * observations

    env = soccer_envs.sb3_vec_env("race", 16)
    model = PPO("MlpPolicy", env, policy_kwargs={"features_extractor_class": Doubling})
    with pytest.raises(ValueError, match="features extractor"):
        NetworkPolicy.from_sb3(model, "race")


def test_a_policy_for_a_registered_task_is_stored_with_its_version(tmp_path, monkeypatch):
    policy_of(1).save(tmp_path)
    assert (soccer_policies.load(tmp_path).outputs([1, 2]) == policy_of(1).outputs([1, 2])).all()
    monkeypatch.setitem(USER_TASKS, "race", replace(RACE, version=1))
    with pytest.raises(ValueError, match="made for race v0"):
        soccer_policies.load(tmp_path)
    monkeypatch.delitem(USER_TASKS, "race")
    for refused in (soccer_policies.load, policy_of(1).save):
        with pytest.raises(ValueError, match="register"):
            refused(tmp_path)


def test_a_runner_without_agents_allows_nothing():
    runner = Runner("race", 2, agents=())
    assert runner.allowed(runner.reset(0).masks).shape == (2, 0, 0)
