"""PPO on the left of a small `match`, against a frozen copy of itself."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from soccer_envs import Runner
from soccer_envs.runner import Network
from soccer_policies.baselines.algorithms import PPOSettings
from soccer_policies.baselines.learning import Learner, Point
from soccer_policies.network import NetworkPolicy
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.tensor_files import Tensors, grouped, within

GAME: dict[str, Any] = {"left": 3, "right": 3, "goalies": False, "act_every": 3, "duration": 600}
SETTINGS = PPOSettings(steps=600_000, games=128, learning_rate=0.01, gamma=0.98, task_options=GAME)
SHAPING = 1.0
MATCHES = 200
METRIC = "goal difference in 600 cycles against the weak scripted team"


class SelfPlayer(Learner):
    """The opponent is frozen anew at each point of the curve."""

    def __init__(self, steps: int, seed: int) -> None:
        shapes = Runner("match", **GAME)
        outputs, inputs = shapes.mask_size, len(shapes.task.features)
        idle = Network(((np.zeros((outputs, inputs), np.float32), np.zeros(outputs, np.float32)),))
        options = {"networks": {"right": idle}, "shaping": SHAPING}
        super().__init__("match", replace(SETTINGS, steps=steps, training_options=options), seed)
        self.untrained = self.policy()
        self._face(self.untrained)

    def add_point(self, point: Point) -> None:
        super().add_point(point)
        self._face(self.policy())

    def state(self) -> tuple[Tensors, dict[str, Any]]:
        tensors, progress = super().state()
        return tensors | grouped("opponent", self._opponent.tensors()), progress

    def resume(self, tensors: Tensors, progress: Mapping[str, Any]) -> None:
        super().resume(tensors, progress)
        own = self.policy().weights()
        self._face(NetworkPolicy.restore(within(tensors, "opponent") or own.tensors, own.settings))

    def _face(self, opponent: NetworkPolicy) -> None:
        self._opponent = opponent
        self.runner.set_networks({"right": opponent.network})


def lead(left: NetworkPolicy, right: NetworkPolicy | str = "weak") -> float:
    """The mean goal difference, against a network or the scripted team of that strength."""
    options: dict[str, Any] = {**GAME, "networks": {"left": left.network}}
    if isinstance(right, str):
        options["right_strength"] = right
    else:
        options["networks"]["right"] = right.network
    runner = Runner("match", MATCHES, **options)
    runner.play(seed=EVALUATION_SEED)
    return float(runner.games["lead"].mean())


def learning_curve(at_first: float, curve: Sequence[Point]) -> Figure:
    figure = Figure()
    axes = figure.add_subplot(xlabel="Decisions", title=METRIC.capitalize())
    points = [(0, at_first), *((point.steps, point.score) for point in curve)]
    axes.plot(*zip(*points, strict=True), "o-")
    return figure
