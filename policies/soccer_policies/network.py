"""A policy that is one small network, such as Stable-Baselines3 trains."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.runner import Network, Runner, runner_of
from soccer_envs.tasks.definition import Continuous
from soccer_policies import storage
from soccer_policies.documents import require_fields
from soccer_policies.envs import laid_out

SETTINGS = {"task": str, "task_options": dict, "activation": str, "squashed": bool}


class NetworkPolicy:
    """`task_options` are those that shape the observations and actions that it was trained on."""

    def __init__(self, network: Network, task_options: Mapping[str, Any] | None = None) -> None:
        if network.task is None:
            raise ValueError("A policy's network must name its task")
        self.network, self.task, self.task_options = network, network.task, dict(task_options or {})

    @property
    def opponent_options(self) -> dict[str, Any]:
        """Keywords that seat it inside the env: on the right in a match, else where it trained."""
        return self._seated("right" if self.task == "match" else None)

    def _seated(self, seats: str | None = None) -> dict[str, Any]:
        options = dict(self.task_options)
        trained = options.pop("agents", None) or "default"
        groups = [seats or trained] if seats or isinstance(trained, str) else trained
        return {**options, "networks": dict.fromkeys(groups, self.network)}

    def outputs(self, observations: ArrayLike) -> NDArray[np.float32]:
        """The last layer for each observation, before any mask or clipping."""
        values, network = np.asarray(observations, np.float32), self.network
        if values.shape[-1:] != (network.widths[0],):
            raise ValueError(
                f"Expected {network.widths[0]} features, as with the options {self.task_options}; "
                f"got shape {values.shape}"
            )
        for number, (weight, bias) in enumerate(network.layers):
            if number:
                values = np.maximum(values, 0) if network.activation == "relu" else np.tanh(values)
            values = values @ weight.T + bias
        return np.tanh(values) if network.squashed else values

    def act(self, env: Any, observation: Any, mask: Any = None) -> Any:
        """The best action for each observation, or for PettingZoo's dict of them.

        Unless a `mask` is given, laid out likewise, the actions that `env` now masks are left out.
        """
        runner = runner_of(env, self.task)
        to_host, space = runner.driver.to_host, runner.action_space
        counts = {space.size} if isinstance(space, Continuous) else set(space.tolist())
        if self.network.widths[-1] not in counts:
            raise ValueError(
                f"This network has {self.network.widths[-1]} outputs, and the env's agents need "
                f"{sorted(counts)}. Make it with the policy's task_options: {self.task_options}"
            )
        if mask is None and runner.mask_size:
            mask = laid_out(to_host(runner.current_masks()), env, runner, observation)
        if isinstance(observation, Mapping):
            return {
                agent: self.act(runner, each, None if mask is None else mask[agent])
                for agent, each in observation.items()
            }
        outputs = self.outputs(to_host(observation))
        if isinstance(space, Continuous):
            return outputs.clip(-1.0, 1.0)
        if mask is not None:  # Masks are as long as the longest among the agents.
            allowed = np.reshape(to_host(mask), (*outputs.shape[:-1], -1))[..., : outputs.shape[-1]]
            outputs = np.where(allowed, outputs, -np.inf)
        best = outputs.argmax(axis=-1)
        return int(best) if best.ndim == 0 else best

    @classmethod
    def from_sb3(cls, model: Any, task: str, task_options: Mapping[str, Any] | None = None) -> Self:
        """The greedy policy of a PPO, A2C, DQN or SAC model with an `MlpPolicy`."""
        linears, activation = _sb3_actor(model)
        layers = tuple(
            (each.weight.numpy(force=True).copy(), each.bias.numpy(force=True).copy())
            for each in linears
        )
        return cls(Network(layers, activation, model.policy.squash_output, task), task_options)

    def into_sb3(self, model: Any) -> None:
        """Have a model with the same layers begin from this policy. Its critic is left as it is."""
        (linears, activation), own = _sb3_actor(model), self.network
        widths = [linears[0].in_features, *(each.out_features for each in linears)]
        found = widths, activation, model.policy.squash_output
        if found != (wanted := (own.widths, own.activation, own.squashed)):
            raise ValueError(f"Widths, activation and squashing must be {wanted}; got {found}")
        for linear, layer in zip(linears, own.layers, strict=True):
            for tensor, values in zip((linear.weight, linear.bias), layer, strict=True):
                tensor.data.copy_(tensor.new_tensor(values))
        if hasattr(model, "q_net_target"):
            model.q_net_target.load_state_dict(model.q_net.state_dict())

    def tensors(self) -> storage.Tensors:
        return {
            f"{number}.{name}": np.ascontiguousarray(tensor, np.float32)
            for number, layer in enumerate(self.network.layers)
            for name, tensor in zip(("weight", "bias"), layer, strict=True)
        }

    def weights(self) -> storage.Weights:
        self._check_options()
        settings = {
            "task": self.task,
            "task_options": self.task_options,
            "activation": self.network.activation,
            "squashed": bool(self.network.squashed),
        }
        return storage.Weights("network", self.task, self.tensors(), settings)

    def save(self, folder: str | PathLike[str], **provenance: Any) -> None:
        """`provenance` is how it was made: command, seed, score."""
        storage.save(folder, *self.weights(), **provenance)

    @classmethod
    def restore(cls, tensors: storage.Tensors, settings: Mapping[str, Any]) -> Self:
        require_fields(settings, SETTINGS)
        layers = tuple(
            (tensors[f"{n}.weight"].astype(np.float32), tensors[f"{n}.bias"].astype(np.float32))
            for n in range((len(tensors) + 1) // 2)
        )
        network = Network(layers, settings["activation"], settings["squashed"], settings["task"])
        policy = cls(network, settings["task_options"])
        policy._check_options()
        return policy

    def _check_options(self) -> None:
        """They must fit the network. Nor may a file be able to start a server or a program."""
        if taken := {"backend", "device"} & self.task_options.keys():
            raise ValueError(f"task_options may not choose the {min(taken)}")
        Runner(self.task, 1, **self._seated())


def _sb3_actor(model: Any) -> tuple[list[Any], str]:
    """The linear layers from a model's observation to its action, and what lies between them."""
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor, FlattenExtractor
    from torch import nn

    policy = model.policy
    extractors = (it for it in policy.modules() if isinstance(it, BaseFeaturesExtractor))
    if any(type(it) is not FlattenExtractor for it in extractors):
        raise ValueError("A model with a features extractor of its own cannot be converted")
    if hasattr(policy, "q_net"):
        modules = [*policy.q_net.q_net]
    elif hasattr(policy, "actor"):
        modules = [*policy.actor.latent_pi, policy.actor.mu]
    else:
        modules = [*policy.mlp_extractor.policy_net, policy.action_net]
    kinds = {type(module) for module in modules} - {nn.Linear}
    normalised = model.get_vec_normalize_env()
    if kinds not in ({nn.ReLU}, {nn.Tanh}, set()) or not policy.observation_space.shape:
        raise ValueError("Only ReLU or tanh layers over a vector of features can be converted")
    if normalised and normalised.norm_obs:
        raise ValueError("A model trained on VecNormalize's observations cannot be converted")
    linears = [module for module in modules if isinstance(module, nn.Linear)]
    return linears, "tanh" if nn.Tanh in kinds else "relu"
