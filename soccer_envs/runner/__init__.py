"""The one loop that runs every task, its compilation, and the drivers that call it."""

from soccer_envs.runner.networks import Network
from soccer_envs.runner.results import Autoreset, Episodes, LookAhead, Step
from soccer_envs.runner.runner import Runner
from soccer_envs.runner.unwrapping import runner_of

__all__ = ["Autoreset", "Episodes", "LookAhead", "Network", "Runner", "Step", "runner_of"]
