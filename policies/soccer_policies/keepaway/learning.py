"""How the keepers learn."""

from contextlib import suppress
from dataclasses import replace

import torch

from soccer_envs.tasks.keepaway.game import HOLD
from soccer_policies.baselines.algorithms import PPOSettings, Settings
from soccer_policies.baselines.learning import Learner, Point, Probe

STEPS = 1_000_000
HOLD_LOGIT = 2.5
# A decision to hold earns one cycle, and costs 1 - DISCOUNT of the hundreds that are yet to come.
DISCOUNT = 0.9995
STARTS = 3
HEAT_POINTS = 2  # How far along the learning curve the starts race.


def ppo_settings(keepers: int = 3, size: float = 25.0, steps: int = STEPS) -> PPOSettings:
    """For one network that chooses for all keepers, on a square region."""
    return PPOSettings(
        steps=steps,
        games=512,
        n_steps=8,
        hidden=(32, 32),
        learning_rate=0.006,
        gamma=DISCOUNT,
        gae_lambda=0.5,
        ent_coef=0.01,
        reward_scale=0.01,
        task_options={"keepers": keepers, "length": size, "width": size, "agents": "captain"},
    )


def new_learner(settings: Settings, seed: int) -> Learner:
    """Stock PPO, but for its first weights.

    A pass ends a spell on the ball, so even odds would never try a long hold, and runs can settle
    on passing at once. The features lie about 1, so the first layers are centred there.
    """
    learner = Learner("keepaway", settings, seed)
    policy = learner.model.policy
    with torch.no_grad():
        policy.action_net.bias[HOLD] = HOLD_LOGIT
        for layers in (policy.mlp_extractor.policy_net, policy.mlp_extractor.value_net):
            layers[0].bias -= layers[0].weight.sum(dim=1)
    return learner


def race(learner: Learner, probe: Probe) -> None:
    """Train several starts for a while, and leave `learner` where the best of them stands.

    Some starts settle at about half the others' hold time, and that shows early.
    """
    seeds = range(STARTS * learner.seed, STARTS * (learner.seed + 1))
    starts = [_heat(learner.settings, seed % 2**32, probe) for seed in seeds]
    best = max(starts, key=lambda start: start.curve[-1].score or 0.0)
    lost = sum(start.curve[-1].seconds for start in starts if start is not best)
    learner.adopt(best.networks(), [replace(it, seconds=it.seconds + lost) for it in best.curve])


def whole_curve(learner: Learner) -> list[Point]:
    """The curve after a race, counting the losers' steps as well as their seconds."""
    lost = (STARTS - 1) * learner.curve[:HEAT_POINTS][-1].steps
    return [replace(point, steps=point.steps + lost) for point in learner.curve]


class _EndOfHeat(Exception):
    pass


def _heat(settings: Settings, seed: int, probe: Probe) -> Learner:
    start = new_learner(settings, seed)

    def stop_in_time(_: Point) -> None:
        if len(start.curve) == HEAT_POINTS:
            raise _EndOfHeat

    with suppress(_EndOfHeat):
        start.train(probe, after_point=stop_in_time)
    return start
