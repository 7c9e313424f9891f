"""Tunes the matching by PSO, and compares it with simpler ways to mark."""

from dataclasses import dataclass

from soccer_policies.experiments.runs import run_script
from soccer_policies.marking.study import STUDY
from soccer_policies.swarm.script import TuningArguments, run_study


@dataclass(frozen=True, kw_only=True)
class Arguments(TuningArguments):
    """Tune the matching by PSO, and compare it with simpler ways to mark."""


def main(arguments: Arguments) -> None:
    run_study(STUDY, arguments)


if __name__ == "__main__":
    run_script(Arguments, main)
