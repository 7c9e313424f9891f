"""The network: from what a dribbler sees to a score for each action."""

import torch
from torch import nn

from soccer_envs.tasks.dribble.touches import ACTIONS, FIRST_CLEARANCE, UNPLAYABLE, VIEW

INPUTS = len(VIEW)
HIDDEN = 64
RULED_OUT = -1e4
# Adam moves a weight by about one step size an update, and the slopes have far to go.
SLOPE_GAIN = 4.0


def perceptron(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, HIDDEN),
        nn.ReLU(),
        nn.Linear(HIDDEN, HIDDEN),
        nn.ReLU(),
        nn.Linear(HIDDEN, outputs),
    )


class Network(nn.Module):
    """Each action's own clearance also reaches its score directly, through a learned slope.

    It reads neither the ground nor the time left, which mean nothing outside `dribble`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = perceptron(INPUTS, ACTIONS)
        self.slopes = nn.Parameter(torch.zeros(ACTIONS))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        clearances = observations[..., FIRST_CLEARANCE:INPUTS]
        scores: torch.Tensor = self.layers(observations[..., :INPUTS])
        scores = scores + SLOPE_GAIN * self.slopes * clearances
        return scores.masked_fill(clearances <= UNPLAYABLE, RULED_OUT)
