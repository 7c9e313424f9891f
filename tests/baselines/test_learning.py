"""SB3's learners, mostly on the tests' own small tasks."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from soccer_policies.baselines.algorithms import DQNSettings, PPOSettings, SACSettings
from soccer_policies.baselines.learning import Learner, learn
from soccer_policies.baselines.scoring import Exam, acting, success

NEAR = {"start_distance": 3.0, "ball_speed": 0.0}
SMALL = {"games": 8, "hidden": (16,), "batch_size": 32}
BRIEF = {
    "ppo": PPOSettings(steps=1024, **SMALL),
    "dqn": DQNSettings(steps=256, learning_starts=64, **SMALL),
    "sac": SACSettings(steps=256, learning_starts=64, task_options={"form": "continuous"}, **SMALL),
}
every_algorithm = pytest.mark.parametrize("settings", BRIEF.values(), ids=BRIEF)


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.mark.parametrize("kind", [PPOSettings, DQNSettings])
def test_a_dribbler_learns_to_pass_the_naive_defender(kind):
    options = {"defender": "naive"}
    exam, settings = Exam("", success, 300, options=options), kind(steps=25_000, games=64)
    learner = Learner("dribble", replace(settings, task_options=options), 0)
    before = exam.score("dribble", acting(learner.policy()), 0)
    learner.train()
    assert before + 20 < exam.score("dribble", acting(learner.policy()), 0) > 80


@every_algorithm
def test_a_seed_gives_one_network_whether_or_not_it_is_probed(settings):
    exam = Exam("Success", success, 4, options=settings.task_options)
    plain, probed, other = (
        learn("race", settings, seed, probe)[0].tensors()
        for seed, probe in ((0, None), (0, lambda it: exam.score("race", acting(it), 0)), (1, None))
    )
    np.testing.assert_equal(plain, probed)
    assert not np.array_equal(plain["0.weight"], other["0.weight"])


@every_algorithm
def test_a_resumed_learner_has_the_same_state_and_finishes_the_budget(settings):
    first, kept = Learner("race", settings, 0), []
    first.train(points=2, after_point=lambda point: kept.append(first.state()))
    second = Learner("race", settings, 0)
    second.resume(kept[0], first.curve[:1])
    assert any("exp_avg" in name for name in kept[0])
    np.testing.assert_equal(second.state(), kept[0])
    second.train(points=2)
    assert len(second.curve) == 2 and second.curve[0].seconds < second.curve[1].seconds
    assert settings.steps <= second.curve[1].steps < 1.5 * settings.steps


def test_training_options_stay_behind_and_returns_are_not_scaled():
    on_the_ball = {"start_distance": 0.0}
    settings = PPOSettings(
        steps=256, reward_scale=5.0, task_options=NEAR, training_options=on_the_ball, **SMALL
    )
    policy, curve = learn("fetch", settings)
    assert policy.task_options == NEAR and curve[0].training_return == 1.0
