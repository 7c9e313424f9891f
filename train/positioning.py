"""Tunes offensive positioning by PSO, and compares it with simpler ways to choose."""

from dataclasses import dataclass

from soccer_policies.experiments.runs import run_script
from soccer_policies.positioning.study import STUDY
from soccer_policies.swarm.script import TuningArguments, run_study


@dataclass(frozen=True, kw_only=True)
class Arguments(TuningArguments):
    """Tune offensive positioning by PSO, and compare it with simpler ways to choose."""


def main(arguments: Arguments) -> None:
    run_study(STUDY, arguments)


if __name__ == "__main__":
    run_script(Arguments, main)
