"""Settings of one learner: the paper's, our best, and that for two players a side."""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args, get_origin

from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.hassle import pairs
from soccer_envs.tasks.hassle.features import FEATURES, PAPER_FEATURES

COLUMN = {feature.name: column for column, feature in enumerate(FEATURES)}
FLAGS = 3  # A foreseen success, a foreseen failure, and whether the attacker can kick first.


@dataclass(frozen=True, kw_only=True)
class Design:
    """All that it takes to rebuild a trained policy."""

    hidden: tuple[int, ...] = (64, 48, 32)
    """The sizes of the hidden layers."""
    activation: Literal["relu", "sigmoid"] = "relu"
    inputs: Literal["all", "paper", "pairs"] = "all"
    """Every feature with the look-ahead's outcome; only the paper's 11 numbers; or every feature
    of the task with two players a side, which is then the one that it learns."""
    actions: Literal[76, 19] = 76
    tackle_counts: bool = True
    """Whether a likely tackle is a success, besides a kickable ball."""

    @property
    def features(self) -> tuple[Feature, ...]:
        """Those that the network reads. They are the first of the observation."""
        return {"all": FEATURES, "paper": PAPER_FEATURES, "pairs": pairs.FEATURES}[self.inputs]

    @property
    def input_size(self) -> int:
        return len(self.features) + (0 if self.inputs == "paper" else FLAGS)

    @property
    def sides(self) -> dict[str, Any]:
        return {"players": 2} if self.inputs == "pairs" else {}

    @property
    def task_options(self) -> dict[str, Any]:
        return {"actions": self.actions, "tackle_counts": self.tackle_counts, **self.sides}

    def __post_init__(self) -> None:
        for field in fields(self):
            given, choices = getattr(self, field.name), get_args(field.type)
            if get_origin(field.type) is Literal and given not in choices:
                raise ValueError(f"{field.name} must be one of {choices}; got {given!r}")
        if not all(0 < size <= 4096 for size in self.hidden):
            raise ValueError(f"Each hidden layer needs 1 to 4096 units; got {self.hidden}")


@dataclass(frozen=True, kw_only=True)
class Settings(Design):
    steps: int = 6_400_000
    """Decisions to learn from."""
    games: int = 512
    """Duels played side by side."""
    round_steps: int = 16
    """Steps of every game between two fits."""
    turns_tried: int | None = 8
    """Training looks ahead at two dashes and this many turns; None for all actions, as in play."""
    varied_starts: float = 0.4
    """The share of starts with varied region, velocities and ball position."""
    tired_starts: float = 0.1
    """The share of starts with varied stamina."""

    temperature: tuple[float, float] = (0.003, 0.001)
    """Of Boltzmann exploration, at the start and at the end."""
    energy_weight: float = 0.001
    """What exploration takes off an action's value for each 100 of stamina that it costs."""
    discount: float = 0.99
    trace: float = 0.6
    """The lambda of the targets; 1 for Monte Carlo."""

    optimiser: Literal["adam", "rprop"] = "adam"
    learning_rate: float = 0.005
    """Adam's, falling to zero; or Rprop's first step."""
    batch_size: int | None = 1024
    """None to fit on all remembered examples at once."""
    updates: int = 30
    """Gradient steps a round."""
    memory: int = 6
    """Rounds for which examples are kept."""

    @property
    def training_options(self) -> dict[str, Any]:
        starts = {"varied_starts": self.varied_starts, "tired_starts": self.tired_starts}
        return {**self.task_options, **starts}

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("steps", "games", "round_steps", "updates", "memory", "learning_rate"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} must be positive; got {getattr(self, name)}")
        for name in ("turns_tried", "batch_size"):
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise ValueError(f"{name} must be positive or None; got {getattr(self, name)}")
        for name in ("varied_starts", "tired_starts", "discount", "trace", "energy_weight"):
            if not 0.0 <= getattr(self, name) <= 1.0:
                raise ValueError(f"{name} must be from 0 to 1; got {getattr(self, name)}")
        if not all(each > 0.0 for each in self.temperature):
            raise ValueError(f"temperature must be positive; got {self.temperature}")


BEST = Settings()
PAIRS = Settings(inputs="pairs", steps=3_200_000)

# The paper fixes the network, batch mode, no discount and a learning rate of 1. We read that rate
# as the weight on a Monte Carlo target: as a gradient step it learns nothing. Rprop is what the
# original neuroHassle cites. The other numbers are ours, and so are the task's rewards for draws.
PAPER = Settings(
    hidden=(20,),
    activation="sigmoid",
    inputs="paper",
    steps=2_000_000,
    turns_tried=None,
    temperature=(0.01, 0.002),
    discount=1.0,
    trace=1.0,
    optimiser="rprop",
    learning_rate=0.01,
    batch_size=None,
    updates=25,
    memory=8,
)
