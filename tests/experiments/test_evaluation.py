import gymnasium
import numpy as np
import pytest
import torch

import soccer_policies
from soccer_envs import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies.evaluation import at_random, evaluate, play_rounds, runner_for
from soccer_policies.seeds import EVALUATION_SEED


@pytest.mark.parametrize("task", ["hassle", "dribble", "half_field"])
def test_each_episode_is_the_one_that_gymnasium_plays_from_its_seed(task):
    policy, trials = soccer_policies.load(task), soccer_policies.evaluate(task, task, 5, batch=2)
    env = gymnasium.make(f"Soccer/{task.title().replace('_', '')}-v0", **policy.task_options)
    assert len(trials.outcomes) == 5
    for episode, (outcome, cycles, score) in enumerate(zip(*trials, strict=True)):
        (observation, info), total = env.reset(seed=EVALUATION_SEED + episode), 0.0
        while "outcome" not in info:
            observation, reward, *_, info = env.step(policy.act(env, observation))
            total += reward
        assert (info["outcome"], total) == (Outcome(outcome).name.lower(), pytest.approx(score))
        assert env.unwrapped.runner.games["cycle"][0] == cycles


@pytest.mark.parametrize("task", ["hassle"])
def test_rounds_of_scripts_are_those_that_the_kernel_plays_alone(task):
    trials = play_rounds(runner_for(task, None, 20), None, seed=3, rounds=4)
    played = Runner(task, 20, agents=()).play(4, seed=3)
    expected = played.outcomes, played.cycles, played.returns[..., 0]
    np.testing.assert_allclose(trials, [it.ravel() for it in expected])


@pytest.mark.parametrize("task", ["dribble", "pass_selection"])
def test_a_policy_acts_on_a_gpus_tensors(task):
    class OnGpu(torch.Tensor):
        def __array__(self, *_, **__):
            raise TypeError("Can't convert a CUDA tensor")

    runner = Runner(task, 3)
    seen = runner.reset(0).observations
    expected = soccer_policies.load(task).act(runner, seen)
    runner.driver.to_host = torch.Tensor.numpy
    found = soccer_policies.load(task).act(runner, torch.tensor(seen).as_subclass(OnGpu))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"episodes": 0}, "episodes"), ({"batch": 0}, "batch"), ({"player": 3}, "A player is")],
)
def test_bad_arguments_are_named(wrong, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        soccer_policies.evaluate("fetch", **{"player": at_random(0), **wrong})


def test_scripts_are_scored_in_the_seat_that_the_agent_would_have():
    defender, attacker = (
        evaluate("hassle", None, 20, agents=it) for it in ("defender", "attacker")
    )
    assert defender.scores.any() and (attacker.scores == -defender.scores).all()


@pytest.mark.parametrize(
    ("policy", "task", "options", "cause"),
    [
        ("half_field", "half_field", {"actions": "commands"}, "has 8 outputs"),
        ("keepaway", "keepaway", {"keepers": 2, "takers": 4}, "has 3 outputs"),
        ("formation", "match", {"left": 7}, "full sides"),
        ("formation", "match", {"goalies": False}, "with goalies"),
        ("marking", "marking", {"observation": "scores"}, 'observation="features"'),
        ("positioning", "positioning", {"observation": "scores"}, 'observation="features"'),
    ],
)
def test_a_policy_refuses_an_env_whose_features_or_actions_differ(policy, task, options, cause):
    player = soccer_policies.load(policy)
    runner = Runner(task, **{**player.task_options, **options})
    with pytest.raises(ValueError, match=cause):
        player.act(runner, np.zeros((1, len(runner.agents), len(runner.task.features))))
