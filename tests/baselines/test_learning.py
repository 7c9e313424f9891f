"""SB3's learners, mostly on the tests' own small tasks."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from soccer_policies.baselines.algorithms import (
    DQNSettings,
    OffPolicySettings,
    PPOSettings,
    SACSettings,
)
from soccer_policies.baselines.learning import Learner, learn
from soccer_policies.baselines.scoring import Exam, success
from soccer_policies.documents import plain
from soccer_policies.evaluation import acting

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
    bare, probed, other = (
        learn("race", settings, seed, probe)[0].tensors()
        for seed, probe in ((0, None), (0, lambda it: exam.score("race", acting(it), 0)), (1, None))
    )
    np.testing.assert_equal(bare, probed)
    assert not np.array_equal(bare["0.weight"], other["0.weight"])


@every_algorithm
def test_a_learner_ends_alike_from_every_checkpoint(settings):
    """The replay buffer fills up and wraps round, and the first checkpoint precedes learning."""
    sizes = {"buffer_size": 160} if isinstance(settings, OffPolicySettings) else {}
    sizes |= {"target_update_interval": 40} if isinstance(settings, DQNSettings) else {}
    whole, kept = Learner("race", settings := replace(settings, **sizes), 0), []
    whole.train(points=5, checkpoint=lambda: kept.append(whole.state()))
    assert len(kept) >= 4  # A point in the last rollout shares the final one.
    for tensors, progress in kept:
        resumed = Learner("race", settings, 0)
        resumed.resume(tensors, plain(progress))
        resumed.train(points=5)
        np.testing.assert_equal(resumed.networks(), whole.networks())
        assert [replace(it, seconds=0) for it in resumed.curve] == [
            replace(it, seconds=0) for it in whole.curve
        ]


@every_algorithm
def test_a_model_can_begin_from_a_policy(settings):
    policy, learner = Learner("race", settings, 0).policy(), Learner("race", settings, 1)
    policy.into_sb3(learner.model)
    seen = learner.model.env.reset()
    chosen, _ = learner.model.predict(seen, deterministic=True)
    np.testing.assert_allclose(chosen, policy.act(learner.runner, seen), atol=1e-6)
    with pytest.raises(ValueError, match="Widths"):
        policy.into_sb3(Learner("race", replace(settings, hidden=(8,)), 0).model)


def test_the_games_of_another_release_give_way_to_new_episodes():
    first, second = (Learner("race", BRIEF["dqn"], 0) for _ in range(2))
    kept = []
    first.train(points=2, checkpoint=lambda: kept.append(first.state()))
    tensors, progress = kept[0]
    progress["moment"]["layout"] += 1
    second.resume(tensors | {"moment/games": np.zeros(3, np.uint8)}, progress)
    assert not second.under_way
    second.train(points=2)
    assert [point.steps for point in second.curve] == [128, 256]


def test_training_options_stay_behind_and_returns_are_not_scaled():
    on_the_ball = {"start_distance": 0.0}
    settings = PPOSettings(
        steps=256, reward_scale=5.0, task_options=NEAR, training_options=on_the_ball, **SMALL
    )
    policy, curve = learn("fetch", settings)
    assert policy.task_options == NEAR and curve[0].training_return == 1.0
