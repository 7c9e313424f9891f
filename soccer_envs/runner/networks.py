"""The option `networks`: small neural networks play seats inside the kernel.

The weights are data in the batch's setup, so swapping them compiles nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.records import SEATS, Array, Record, fields_of
from soccer_envs.skills.network import Single, pack
from soccer_envs.tasks.definition import Continuous, Task

MOST_LAYERS = 6
MOST_UNITS = 512  # In a layer, the inputs and the outputs included.
MOST_WEIGHTS = 2**19  # Of all networks in a batch.


@dataclass(frozen=True, eq=False)
class Network:
    """Fully connected layers from a seat's observation to its action.

    A discrete action is the allowed one with the highest output. A continuous one is the outputs,
    through tanh if `squashed`, and otherwise clipped.
    """

    layers: tuple[tuple[NDArray[np.float32], NDArray[np.float32]], ...]
    """Each a weight matrix with a row an output, as in torch, and the biases."""
    activation: str = "relu"
    squashed: bool = False
    task: str | None = None
    """If given, other tasks refuse it."""

    def __post_init__(self) -> None:
        if self.activation not in ("relu", "tanh"):
            raise ValueError(f'activation must be "relu" or "tanh"; got {self.activation!r}')
        if not 1 <= len(self.layers) <= MOST_LAYERS:
            raise ValueError(f"A network has 1 to {MOST_LAYERS} layers; got {len(self.layers)}")
        before = np.shape(self.layers[0][0])[-1:]
        for number, (weight, bias) in enumerate(self.layers):
            if np.ndim(weight) != 2 or np.shape(weight) != (*np.shape(bias), *before):
                raise ValueError(f"Layer {number} does not fit its biases or the layer before it")
            if not all((np.abs(each) <= np.finfo(np.float32).max).all() for each in (weight, bias)):
                raise ValueError(f"Layer {number} holds NaN, or a number too large for float32")
            before = np.shape(bias)
        if not all(0 < width <= MOST_UNITS for width in self.widths):
            raise ValueError(f"A layer has 1 to {MOST_UNITS} units; got {self.widths}")
        # Views of a model's tensors would follow it as it learns.
        copies = tuple(tuple(np.asarray(each).copy() for each in layer) for layer in self.layers)
        object.__setattr__(self, "layers", copies)

    @property
    def widths(self) -> list[int]:
        """Of the inputs, and then of each layer."""
        return [np.shape(self.layers[0][0])[1], *(len(bias) for _, bias in self.layers)]


class Wiring(Record):
    """Where a seat's network lies among the weights."""

    start: int
    depth: int
    widths: Annotated[Array[int], MOST_LAYERS + 1]
    tanh: bool
    squashed: bool


class Brains(Record):
    """What networks add to the setup."""

    wirings: Annotated[Array[Wiring], SEATS]
    weights: Annotated[Array[Single], MOST_WEIGHTS]


class Thoughts(Record):
    """What they add to a game."""

    units: Annotated[Array[Single], 2 * MOST_UNITS]  # Layers write to each half in turn.
    allowed: Annotated[Array[Annotated[int, np.int8]], MOST_UNITS]


@cache  # Kernels are looked up by the task's identity.
def with_networks(definition: Task) -> Task:
    if definition.networks:
        return definition
    size = definition.actions.size if isinstance(definition.actions, Continuous) else 1
    added = {
        "thoughts": Thoughts,
        "held_actions": Annotated[Array[Single], size * len(definition.seats)],
    }
    if taken := sorted(added.keys() & fields_of(definition.game).keys()):
        raise ValueError(f"Task {definition.name!r} has fields that networks need: {taken}")
    game = type(definition.game.__name__, (definition.game,), {"__annotations__": added})
    return replace(definition, game=game, networks=True)


def load_networks(task: Task, brains: Any, networks: Mapping[int, Network]) -> None:
    """Write the networks, by seat, into a setup's Brains; or raise, and write nothing."""
    for seat, network in networks.items():
        _check(task, seat, network)
    packed = {
        network: np.concatenate([pack(*layer) for layer in network.layers])
        for network in networks.values()
    }
    if (total := sum(map(len, packed.values()))) > MOST_WEIGHTS:
        raise ValueError(f"Networks may have {MOST_WEIGHTS:,} weights in all; got {total:,}")
    starts = dict(zip(packed, np.cumsum([0, *map(len, packed.values())]), strict=False))
    brains.weights[:total] = np.concatenate(list(packed.values()))
    for seat, network in networks.items():
        wiring = brains.wirings[seat]
        wiring.start, wiring.depth = starts[network], len(network.layers)
        wiring.widths[: wiring.depth + 1] = network.widths
        wiring.tanh, wiring.squashed = network.activation == "tanh", network.squashed


def _check(task: Task, seat: int, network: Network) -> None:
    name, space = task.seats[seat].name, task.actions
    if not isinstance(network, Network):
        raise TypeError(f"{name} needs a Network, such as a policy's `network`; got {network!r}")
    replace(network)  # Checks its arrays again, as they may have been written to.
    if network.task not in (None, task.name):
        raise ValueError(f"The network for {name} was made for {network.task}, not {task.name}")
    outputs = space.size if isinstance(space, Continuous) else task.seats[seat].actions or space
    if (network.widths[0], network.widths[-1]) != (len(task.features), outputs):
        raise ValueError(
            f"{name} has {len(task.features)} features and {outputs} outputs, but its network has "
            f"{network.widths[0]} and {network.widths[-1]}. Use the options it was trained with"
        )
