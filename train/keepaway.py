"""Trains keepers with PPO, and compares their hold times with the scripted keepers'."""

from dataclasses import asdict, dataclass

import rich
import torch
from rich.table import Table

from soccer_envs import Runner
from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import Learner
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.keepaway import figures
from soccer_policies.keepaway.evaluation import SCRIPTS, hold_time, in_words, probe
from soccer_policies.keepaway.learning import STARTS, STEPS, ppo_settings, race, whole_curve

MOST_EPISODES = 100_000


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train keepers with PPO, and compare their hold times with the scripted keepers'."""

    keepers: int = 3
    """Against one taker fewer."""
    size: float = 25.0
    """The side of the square region, in metres."""
    steps: int = STEPS
    """Decisions that the kept network learns from. The starts that lose add half as many."""
    episodes: int = 2000
    """For evaluation."""

    def check(self) -> None:
        if not 2 <= self.episodes <= MOST_EPISODES:
            raise RunError(f"--episodes must be from 2 to {MOST_EPISODES}; got {self.episodes}")
        if self.steps < 1:
            raise RunError(f"--steps must be positive; got {self.steps}")
        try:
            Runner("keepaway", keepers=self.keepers, length=self.size, width=self.size)
        except ValueError as error:
            raise RunError(f"--keepers or --size does not fit the task: {error}") from None


def main(arguments: Arguments) -> None:
    arguments.check()
    torch.set_num_threads(1)  # More only slow a network this small.
    keepers, size, seed = arguments.keepers, arguments.size, arguments.seed
    settings = ppo_settings(keepers, size, arguments.steps)
    options = f"--seed {seed} --keepers {keepers} --size {size:g} --steps {arguments.steps}"
    command = f"python train/keepaway.py {options}"
    run = Run("keepaway", arguments, asdict(settings), command)
    learner = Learner("keepaway", settings, seed)
    if not run.resumed:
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

    scripts = {name: held[name]["value"] for name in SCRIPTS}
    curve = whole_curve(learner)
    score, seconds = held["ppo"]["value"], curve[-1].seconds
    policy.save(run.folder, command=command, seed=seed, score=score)
    run.save_figure("learning.png", figures.learning_curve(curve, scripts))
    run.save_figure("play.png", figures.some_play(policy))
    run.save_metrics(
        metric="hold time, s",
        score=score,
        baselines=scripts,
        eval_episodes=arguments.episodes,
        train_seconds=seconds,
        hold_times=held,
        curve=[*map(asdict, curve)],
    )
    print(f"Learned for {seconds:.0f} s of CPU. Weights, plots and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
