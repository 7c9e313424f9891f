"""The one loop that runs every task, its compilation, and the drivers that call it."""

from soccer_envs.runner.results import Autoreset, LookAhead, Step
from soccer_envs.runner.runner import Runner

__all__ = ["Autoreset", "LookAhead", "Runner", "Step"]
