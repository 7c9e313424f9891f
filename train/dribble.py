"""Trains the dribbling network, and compares it with the scripted dribblers."""

import time
from dataclasses import asdict, dataclass
from typing import Any

import rich
import torch
from rich.progress import Progress
from rich.table import Table

from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.dribble.scripted import TEAM_DRIBBLER
from soccer_policies.dribbler import figures
from soccer_policies.dribbler.evaluation import DEFENDERS, play, successes
from soccer_policies.dribbler.learning import ROUND, Learner, Settings
from soccer_policies.dribbler.policy import KIND
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.statistics import share
from soccer_policies.storage import save

CURVE_EPISODES = 300
MOST_EPISODES = 100_000
SCRIPTS: dict[str, dict[str, Any]] = {"team": {"attacker": TEAM_DRIBBLER}, "hassle": {}}


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Train the dribbling network, and compare it with the scripted dribblers."""

    episodes: int = 4000
    """For evaluation, against each defender."""


def learn(run: Run, learner: Learner) -> dict[str, Any]:
    """Play the rounds that are left. Returns the learning curve and the seconds spent."""
    done: dict[str, Any] = {"curve": [], "seconds": 0.0}
    if run.resumed:
        state, done = run.resumed
        learner.restore(state)
    with Progress() as progress:
        rounds = learner.settings.rounds
        bar = progress.add_task("Learning", total=rounds, completed=len(done["curve"]))
        for number in range(len(done["curve"]), rounds):
            started, policy = time.perf_counter(), learner.learn(number)
            done["seconds"] += time.perf_counter() - started
            point = {
                name: (play(policy, CURVE_EPISODES, 0, defender=name) == Outcome.SUCCESS).mean()
                for name in DEFENDERS
            }
            done["curve"].append({"decisions": (number + 1) * ROUND, **point})
            run.save_checkpoint(learner.state(), done)
            text = ", ".join(f"{name} {success:.0%}" for name, success in point.items())
            progress.update(bar, advance=1, description=f"Past the {text}")
    return done


def main(arguments: Arguments) -> None:
    if not 1 <= arguments.episodes <= MOST_EPISODES:
        raise RunError(f"--episodes must be from 1 to {MOST_EPISODES}; got {arguments.episodes}")
    arguments.check()
    torch.set_num_threads(1)  # More only slow a network this small.
    settings = {name: getattr(arguments, name) for name in asdict(Settings())}
    run = Run("dribble", arguments, settings)
    learner = Learner(arguments, arguments.seed)
    done = learn(run, learner)

    policy = learner.dribbler()
    hits = {"network": successes(policy, arguments.episodes)}
    hits |= {name: successes(None, arguments.episodes, **it) for name, it in SCRIPTS.items()}
    table = Table("Dribbler", *DEFENDERS, "mean", title="Success, % (95% interval)", box=None)
    for name, rows in hits.items():
        table.add_row(name, *(share(row).percent() for row in rows), f"{100 * rows.mean():.1f}")
    rich.print(table)

    score = hits["network"].mean()
    by_defender = {name: dict(zip(DEFENDERS, it.mean(1), strict=True)) for name, it in hits.items()}
    options = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in settings.items())
    command = f"python train/dribble.py --seed {arguments.seed} {options}"
    provenance = {"command": command, "seed": arguments.seed, "score": score}
    save(run.folder, KIND, "dribble", policy.tensors, settings, **provenance)
    run.save_figure("learning.png", figures.learning_curve(done["curve"], by_defender["team"]))
    run.save_figure("runs.png", figures.some_runs(policy))
    run.save_metrics(
        metric="success rate, the mean over the defenders",
        score=score,
        baselines={name: hits[name].mean() for name in SCRIPTS},
        eval_episodes=hits["network"].size,
        train_seconds=done["seconds"],
        by_defender=by_defender,
        curve=done["curve"],
    )
    print(f"Learned for {done['seconds']:.0f} s. Weights, plots and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
