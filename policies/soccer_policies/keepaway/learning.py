"""How the keepers learn."""

import torch

from soccer_envs.tasks.keepaway.game import HOLD
from soccer_policies.baselines.algorithms import PPOSettings
from soccer_policies.baselines.learning import Learner

STEPS = 1_200_000
HOLD_LOGIT = 2.5


def ppo_settings(keepers: int = 3, size: float = 25.0, steps: int = STEPS) -> PPOSettings:
    """For one network that chooses for all keepers, on a square region."""
    return PPOSettings(
        steps=steps,
        games=256,
        n_steps=16,
        hidden=(32, 32),
        learning_rate=0.006,
        gamma=0.995,
        gae_lambda=0.5,
        ent_coef=0.01,
        reward_scale=0.01,
        task_options={"keepers": keepers, "length": size, "width": size, "agents": "captain"},
    )


def new_learner(settings: PPOSettings, seed: int) -> Learner:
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
