import io
from copy import deepcopy
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
import torch
from rich.console import Console
from scipy.special import softmax

import soccer_envs
import soccer_policies
from scripts import train
from soccer_envs.tasks.definition import Outcome
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.neuro_hassle import learner as learning
from soccer_policies.neuro_hassle.evaluation import ENDINGS, play_duels
from soccer_policies.neuro_hassle.experience import Explorer
from soccer_policies.neuro_hassle.exploration import boltzmann
from soccer_policies.neuro_hassle.learner import Learner
from soccer_policies.neuro_hassle.report import outcome_table
from soccer_policies.neuro_hassle.settings import BEST, PAPER
from soccer_policies.neuro_hassle.targets import lambda_returns

torch.set_num_threads(1)


def success(defender, episodes=1000):
    return np.mean(play_duels(defender, episodes, attackers="unseen") == Outcome.SUCCESS)


def test_targets_on_a_worked_episode():
    best = np.array([[0.9, 0.2, 0.6, 7.0], [0.0, 7.0, 7.0, 7.0]], np.float32)
    lengths, rewards = np.array([3, 1]), np.array([1.0, -1.0], np.float32)
    assert lambda_returns(best, lengths, rewards, 1.0, 1.0)[0, :3] == pytest.approx([1, 1, 1])
    assert lambda_returns(best, lengths, rewards, 1.0, 0.0)[0, :3] == pytest.approx([0.2, 0.6, 1])
    targets = lambda_returns(best, lengths, rewards, 0.5, 0.5)
    assert targets[0, :3] == pytest.approx([-0.475, -0.1, 1.0])
    assert targets[1, 0] == -1.0


def test_exploration_is_a_softmax_that_saves_energy():
    values, stamina = np.array([0.1, 0.1, 0.0]), np.array([100.0, 0.0, 0.0])
    rows = np.tile(values, (50_000, 1))
    chosen = boltzmann(rows, stamina, 0.05, 0.1, np.random.default_rng(0))
    assert np.bincount(chosen) / 50_000 == pytest.approx(softmax([0.5, 1.0, 0.0]), abs=0.01)


@pytest.mark.parametrize("bad", [{"activation": "tanh"}, {"optimiser": "sgd"}, {"inputs": "some"}])
def test_a_choice_that_does_not_exist_is_refused(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be one of"):
        replace(BEST, **bad)


def test_erroneous_episodes_are_left_out():
    explorer = Explorer(replace(BEST, games=64, trace=1.0, discount=1.0))
    explorer.runner.set_options(erroneous_reward=50.0)
    explorer.restart(0)
    rng = np.random.default_rng(0)
    explorer.play(3, 1.0, rng)
    explorer.runner.games["world"]["ball"]["y"][:32] = 40.0
    examples = explorer.play(35, 1.0, rng)
    assert (examples.outcomes == Outcome.ERRONEOUS).sum() >= 32
    assert len(examples.targets) > 0
    assert examples.targets.max() <= 1.0


def test_the_papers_network_is_11_20_1_and_learns():
    learner = Learner(replace(PAPER, steps=120_000, games=128), seed=0)
    shapes = [tuple(each.shape) for each in learner.policy.network.parameters()]
    assert shapes == [(20, 11), (20,), (1, 20), (1,)]
    learner.train()
    assert success(learner.policy.act) > success("random") + 0.05


def test_a_short_run_beats_the_interceptor():
    learner = Learner(replace(BEST, steps=700_000), seed=1)
    learner.train()
    assert success(learner.policy.act) > success("interceptor") + 0.05


def test_the_script_scores_the_policy_that_it_saves(tmp_path, capsys):
    train("hassle --steps 8000 --eval-episodes 200 --out", tmp_path)
    assert capsys.readouterr().out.count("interceptor") == 2
    metrics = read_metrics(tmp_path)
    assert set(metrics["baselines"]) == {"random", "naive", "interceptor", "blocker"}
    assert metrics["score"] == success(soccer_policies.load(tmp_path).act, 200)


def test_the_table_keeps_every_figure_on_a_narrow_terminal():
    outcomes = np.repeat(ENDINGS, 200)
    console = Console(width=80, file=io.StringIO())
    console.print(outcome_table("seen", {"neuroHassle": outcomes}))
    text = console.file.getvalue()
    assert text.count("20.0") == text.count("(17.6-22.6)") == 5 and "neuroHassle" in text


def test_the_papers_optimiser_resumes_to_the_same_weights(monkeypatch):
    monkeypatch.setattr(learning, "STAGE_ROUNDS", 2)
    whole, resumed = (Learner(replace(PAPER, games=32, steps=2048), 0) for _ in range(2))
    kept = []
    whole.train(after_stage=lambda: kept.append((whole.state(), deepcopy(whole.progress))))
    resumed.resume(*kept[0])
    resumed.train()
    np.testing.assert_equal(resumed.state(), whole.state())


def test_the_shipped_policy_beats_every_script_through_every_interface():
    policy = soccer_policies.load("hassle")
    assert success(policy.act) > success("blocker") + 0.1
    single, batch = gymnasium.make("Soccer/Hassle-v0"), gymnasium.make_vec("Soccer/Hassle-v0", 3)
    zoo, sb3 = soccer_envs.parallel_env("hassle"), soccer_envs.sb3_vec_env("hassle", 3)
    sb3.seed(5)
    action = policy.act(single, single.reset(seed=5)[0])
    assert action in single.action_space
    assert policy.act(batch, batch.reset(seed=5)[0])[0] == action
    assert policy.act(zoo, zoo.reset(seed=5)[0]["defender"]) == action
    assert policy.act(zoo, zoo.reset(seed=5)[0]) == {"defender": action}
    assert policy.act(sb3, sb3.reset())[0] == action
    with pytest.raises(ValueError, match="features"):
        policy.act(single, np.zeros(11))
    with pytest.raises(TypeError, match="environment"):
        policy.act(None, np.zeros(40))
