"""The shipped keepers, and how they learn."""

import gymnasium

import soccer_policies
from soccer_policies.baselines.learning import Learner
from soccer_policies.keepaway.evaluation import hold_time, probe
from soccer_policies.keepaway.learning import ppo_settings, race, whole_curve


def test_the_shipped_keepers_beat_the_hand_coded_and_the_published():
    learned = hold_time(1500, **soccer_policies.load("keepaway").opponent_options)
    assert learned["low"] > hold_time(1500, length=25, width=25)["high"] > 21.6


def test_they_play_through_gymnasium():
    policy, cycles = soccer_policies.load("keepaway"), 0
    env = gymnasium.make("Soccer/Keepaway-v0", **policy.task_options)
    for seed in range(10):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            observation, reward, over, _, _ = env.step(policy.act(env, observation))
            cycles += reward
    assert cycles / 10 > 200


def test_a_short_run_learns_to_pass():
    learner = Learner("keepaway", ppo_settings(size=20.0, steps=100_000), 0)
    race(learner, probe)
    learner.train()
    learned = hold_time(200, **learner.policy().opponent_options)
    assert learned["value"] > hold_time(200, length=20, width=20, script="random")["value"]


def test_a_race_keeps_the_best_start_and_counts_the_others_steps():
    scores, probed = iter([9, 1, 0, 3, 0, 2]), []

    def probe(policy):
        probed.append(policy.network.layers[0][0].tolist())
        return next(scores)

    learner = Learner("keepaway", ppo_settings(steps=4096), 2**31 - 1)
    race(learner, probe)
    kept = learner.policy().network.layers[0][0].tolist()
    assert [kept == weights for weights in probed[1::2]] == [False, True, False]
    assert [(point.steps, point.score) for point in whole_curve(learner)] == [(2560, 0), (3072, 3)]
