"""Trains the network with Stable-Baselines3's PPO, in rounds that can be stopped and resumed."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.policies import ActorCriticPolicy
from torch import nn

import soccer_envs
from soccer_envs.sim.records import Between, Share
from soccer_envs.tasks.dribble import FEATURES
from soccer_policies.dribbler.network import Network, perceptron
from soccer_policies.dribbler.policy import LearnedDribbler
from soccer_policies.optimisers import restore_optimiser
from soccer_policies.seeds import TRAINING_SEED
from soccer_policies.storage import Tensors

GAMES = 512
STEPS = 16
ROUND = 8 * GAMES * STEPS  # Decisions.
SPARRING = (*["blocker"] * 6, *["interceptor"] * 6, "naive", "naive", "standing", "random")
ADAM_STATE = ("step", "exp_avg", "exp_avg_sq")


@dataclass(frozen=True)
class Settings:
    rounds: Annotated[int, Between(1, 10**5)] = 30
    """Of 65,536 decisions each."""
    learning_rate: Share = 0.005
    """At first. It falls in a straight line."""
    discount: Share = 0.99
    """For each decision."""
    entropy: Share = 0.025
    """Its weight at first, falling likewise. With little, the dribbler only learns to race."""


class _Networks(nn.Module):
    """The actor and the critic, in the place of SB3's shared extractor."""

    latent_dim_pi = latent_dim_vf = 1  # Unused: both networks come with their last layers.

    def __init__(self) -> None:
        super().__init__()
        self.forward_actor, self.forward_critic = Network(), perceptron(len(FEATURES), 1)

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.forward_actor(observations), self.forward_critic(observations)


class _ActorCritic(ActorCriticPolicy):
    def _build(self, lr_schedule: Any) -> None:
        self.mlp_extractor: Any = _Networks()
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5, fused=True)


class Learner:
    """A round depends only on the seed, its number and `state`, so a resumed run ends the same."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.seed = settings, seed
        self.env = soccer_envs.sb3_vec_env(
            "dribble", GAMES, threads=1, defender=np.resize(SPARRING, GAMES), varied_starts=0.5
        )
        self.model = PPO(
            _ActorCritic, self.env, n_steps=STEPS, batch_size=1024, n_epochs=2,
            gamma=settings.discount, gae_lambda=0.8, seed=seed, device="cpu",
        )  # fmt: skip
        self.model.set_logger(Logger(None, []))

    def learn(self, number: int) -> LearnedDribbler:
        """Play round `number`, counted from 0, and return the dribbler as it then is."""
        dice = np.random.default_rng([self.seed, number])
        self.model.set_random_seed(int(dice.integers(2**31)))
        self.env.seed(TRAINING_SEED + int(dice.integers(2**60)))
        left = 1.0 - number / self.settings.rounds
        self.model.lr_schedule = lambda progress: left * self.settings.learning_rate
        self.model.ent_coef = left * self.settings.entropy
        self.model.learn(ROUND)
        return self.dribbler()

    def dribbler(self) -> LearnedDribbler:
        weights = self.model.policy.mlp_extractor.forward_actor.state_dict()  # type: ignore[attr-defined]
        return LearnedDribbler({name: values.numpy().copy() for name, values in weights.items()})

    def state(self) -> Tensors:
        policy, tensors = self.model.policy, {}
        for name, weights in policy.named_parameters():
            tensors[name] = weights.detach().numpy()
            for key in ADAM_STATE:
                tensors[f"{name}.{key}"] = policy.optimizer.state[weights][key].numpy()
        return tensors

    def restore(self, state: Tensors) -> None:
        policy = self.model.policy
        policy.load_state_dict({name: torch.tensor(state[name]) for name in policy.state_dict()})
        moments = {
            f"{index}/{key}": state[f"{name}.{key}"]
            for index, (name, _) in enumerate(policy.named_parameters())
            for key in ADAM_STATE
        }
        restore_optimiser(policy.optimizer, moments)
