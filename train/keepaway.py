"""Trains keepers with PPO, and compares their hold times with the scripted keepers'."""

from dataclasses import asdict, dataclass
from typing import Annotated

import rich
from rich.table import Table

from soccer_envs import Runner
from soccer_envs.sim.records import Between
from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import Learner
from soccer_policies.experiments.arguments import Steps
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.keepaway import figures
from soccer_policies.keepaway.evaluation import SCRIPTS, hold_time, in_words, probe
from soccer_policies.keepaway.learning import STARTS, STEPS, ppo_settings, race, whole_curve


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train keepers with PPO, and compare their hold times with the scripted keepers'."""

    keepers: int = 3
    """Against one taker fewer."""
    size: float = 25.0
    """The side of the square region, in metres."""
    steps: Steps = STEPS
    """Decisions that the kept network learns from. The starts that lose add half as many."""
    episodes: Annotated[int, Between(2, 100_000)] = 2000
    """For evaluation."""


def main(arguments: Arguments) -> None:
    keepers, size = arguments.keepers, arguments.size
    try:
        Runner("keepaway", keepers=keepers, length=size, width=size)
    except ValueError as error:
        raise RunError(f"--keepers or --size does not fit the task: {error}") from None
    settings = ppo_settings(keepers, size, arguments.steps)

    with Run("keepaway", "keepaway", arguments, asdict(settings)) as run:
        learner = Learner("keepaway", settings, arguments.seed)
        if run.is_new:
            print(f"Racing {STARTS} starts. Checkpoints begin after that.")
            race(learner, probe)
        learn_in_run(run, learner, probe, "Holds {:.1f} s")

        policy, setup = learner.policy(), {"keepers": keepers, "length": size, "width": size}
        players = {"ppo": policy.opponent_options} | {it: {**setup, "script": it} for it in SCRIPTS}
        held = {name: hold_time(arguments.episodes, **each) for name, each in players.items()}
        table = Table("Keepers", "Hold time, s (95% interval)", "Ball out", box=None)
        for name, result in held.items():
            table.add_row(name, in_words(result), f"{result['out']:.0%}")
        rich.print(table)

        scripts, curve = {name: held[name]["value"] for name in SCRIPTS}, whole_curve(learner)
        run.finish(
            policy.weights(),
            {
                "learning.png": figures.learning_curve(curve, scripts),
                "play.png": figures.some_play(policy),
            },
            metric="hold time, s",
            score=held["ppo"]["value"],
            baselines=scripts,
            eval_episodes=arguments.episodes,
            train_seconds=curve[-1].seconds,
            hold_times=held,
            curve=curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
