"""The CUDA driver against the CPU's, on Numba's CUDA simulator and on a GPU where there is one."""

import pickle

import gymnasium
import numpy as np
import pytest
import torch

import soccer_envs
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner import Autoreset, Network, Runner
from soccer_envs.runner.cuda.simulator import Mirror
from soccer_envs.tasks.definition import Continuous, Outcome
from soccer_policies.network import NetworkPolicy

GAMES = 3  # Not a whole number of blocks.


def assert_agree(on_gpu, on_cpu):
    assert isinstance(on_gpu, torch.Tensor)
    np.testing.assert_allclose(on_gpu.numpy(force=True), on_cpu, atol=1e-4)


def random_actions(runner, rng):
    space, shape = runner.action_space, (runner.num_envs, len(runner.agents))
    if isinstance(space, Continuous):
        return rng.uniform(-1.5, 1.5, (*shape, space.size))
    return rng.integers(space.astype(int), size=shape)


def pair(task, **options):
    return Runner(task, GAMES, device="cuda", **options), Runner(task, GAMES, **options)


@pytest.mark.parametrize("task", [*CATALOGUE, "race"])
def test_every_task_plays_as_on_the_cpu(gpu, task):
    ours, theirs = pair(task, autoreset=Autoreset.SAME_STEP, max_steps=2)
    rng = np.random.default_rng(0)
    assert_agree(ours.reset(1).observations, theirs.reset(1).observations)
    for _ in range(3):
        actions = random_actions(theirs, rng)
        got, wanted = ours.step(torch.tensor(actions)), theirs.step(actions)
        for on_gpu, on_cpu in zip(got[:-1], wanted[:-1], strict=True):
            assert_agree(on_gpu, on_cpu)
        assert_agree(got.finals[got.outcomes != 0], wanted.finals[wanted.outcomes != 0])


def test_look_ahead_state_options_and_snapshots(gpu):
    ours, theirs = pair("race")
    for runner in (ours, theirs):
        runner.reset(1)
        runner.step([[0, 1]] * GAMES)
        runner.reset(mask=np.array([True, False, True]), options={"start_distance": 9.0})
    assert_agree(ours.state(), theirs.state())
    for on_gpu, on_cpu in zip(ours.look_ahead(), theirs.look_ahead(), strict=True):
        assert_agree(on_gpu, on_cpu)
    twin, actions = pickle.loads(pickle.dumps(ours)), [[0, 2]] * GAMES
    ours.step(actions)
    ours.restore(theirs.snapshot())
    wanted = theirs.step(actions).observations
    assert_agree(ours.step(actions).observations, wanted)
    assert_agree(twin.step(actions).observations, wanted)


def test_whole_episodes_play_as_on_the_cpu(gpu):
    ours, theirs = pair("race", agents=())
    for got, wanted in zip(ours.play(2, 0), theirs.play(2, 0), strict=True):
        np.testing.assert_allclose(got, wanted)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_stepping_leaves_the_games_on_the_gpu(gpu, mode, monkeypatch):
    env = gymnasium.make_vec("Soccer/Race-v0", GAMES, device="cuda", autoreset_mode=mode)
    env.reset(seed=0)
    monkeypatch.setattr(Mirror, "on_host", lambda self: pytest.fail("Copied to the host"))
    monkeypatch.setattr(env.runner.driver, "to_host", lambda _: pytest.fail("Copied to the host"))
    *results, info = env.step(torch.ones(GAMES, dtype=torch.int64))
    for each in (*results, *info.values()):
        assert each.device == env.runner.driver.device and len(each) == GAMES


def test_the_vector_env_reports_endings(gpu):
    options = {"autoreset_mode": "SameStep", "max_episode_steps": 1}
    ours = gymnasium.make_vec("Soccer/Race-v0", GAMES, device="cuda", **options)
    theirs = gymnasium.make_vec("Soccer/Race-v0", GAMES, **options)
    ours.reset(seed=0), theirs.reset(seed=0)
    got, wanted = ours.step([1] * GAMES)[-1], theirs.step([1] * GAMES)[-1]
    assert got["_outcome"].all() and (got["outcome"] == Outcome.TRUNCATED).all()
    assert_agree(got["final_obs"], np.stack(wanted["final_obs"]))
    assert_agree(got["action_mask"], wanted["action_mask"])


@pytest.mark.parametrize("agent", ["left_1", "right_1"])
def test_an_agent_is_told_its_own_result_and_no_row_is_left_unwritten(gpu, agent):
    options = {"autoreset_mode": "SameStep", "agents": agent, "start_distance": [0.5, 0.5, 30.0]}
    ours = gymnasium.make_vec("Soccer/Race-v0", GAMES, device="cuda", **options)
    theirs = gymnasium.make_vec("Soccer/Race-v0", GAMES, **options)
    ours.reset(seed=0), theirs.reset(seed=0)
    (observations, *_, got), wanted = ours.step([1] * GAMES), theirs.step([1] * GAMES)[-1]
    words = [Outcome(code).name.lower() for code in got["outcome"].tolist()]
    assert words == [*wanted["outcome"][:2], "running"] and words[0] in ("win", "loss")
    assert torch.equal(got["final_obs"][2], observations[2])


def test_a_network_policy_reads_tensors(gpu, monkeypatch):
    env = gymnasium.make_vec("Soccer/Race-v0", GAMES, device="cuda")
    observations, info = env.reset(seed=0)
    keen = NetworkPolicy(Network(((np.zeros((3, 2)), np.array([2.0, 0.0, 1.0])),), task="race"))
    monkeypatch.setattr(torch.Tensor, "__array__", lambda *_, **__: pytest.fail("It is on a GPU"))
    assert keen.act(env, observations).tolist() == (2 - 2 * info["action_mask"][:, 0]).tolist()


@pytest.mark.parametrize(
    ("form", "actions", "message"),
    [
        ("equal", torch.full((GAMES, 2), 3), "from 0 to 2; got 3"),
        ("equal", torch.full((GAMES, 2), -1), "got -1"),
        ("equal", torch.zeros(GAMES, 2), "whole numbers"),
        ("equal", torch.zeros(GAMES, dtype=torch.int64), "shape"),
        ("continuous", torch.full((GAMES, 2, 2), torch.nan), "finite"),
    ],
)
def test_bad_tensors_are_refused_and_change_nothing(gpu, form, actions, message):
    runner = Runner("race", GAMES, device="cuda", form=form)
    runner.reset(0)
    before = runner.snapshot().tobytes()
    with pytest.raises((TypeError, ValueError), match=message):
        runner.step(actions)
    assert runner.snapshot().tobytes() == before


def test_an_ended_game_must_be_reset(gpu):
    runner = Runner("race", GAMES, device="cuda", max_steps=1)
    runner.reset(0)
    runner.step([[1, 1]] * GAMES)
    runner.reset(mask=torch.tensor([True, False, True]))
    with pytest.raises(RuntimeError, match="game 1 has ended"):
        runner.step([[1, 1]] * GAMES)


def test_interfaces_without_tensors_name_those_with_them(gpu):
    with pytest.raises(ValueError, match="make_vec or Runner"):
        soccer_envs.sb3_vec_env("race", 2, device="cuda")


def test_without_a_gpu_the_error_says_so(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(RuntimeError, match="needs an NVIDIA GPU"):
        gymnasium.make_vec("Soccer/Hassle-v0", 2, device="cuda")
