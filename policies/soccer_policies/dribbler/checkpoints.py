"""Learning in a run, with a checkpoint after each round."""

import time
from typing import Any

from rich.progress import Progress

from soccer_envs.tasks.definition import Outcome
from soccer_policies.dribbler.evaluation import DEFENDERS, play
from soccer_policies.dribbler.learning import ROUND, Learner
from soccer_policies.experiments.runs import Run

CURVE_EPISODES = 300


def learn_in_run(run: Run, learner: Learner) -> tuple[list[dict[str, Any]], float]:
    """Play the rounds that are left. Returns the learning curve and the seconds spent."""
    with run.resuming() as (tensors, kept):
        curve, seconds = (list(kept["curve"]), float(kept["seconds"])) if kept else ([], 0.0)
        if kept:
            learner.restore(tensors)
    with Progress() as progress:
        bar = progress.add_task("Learning", total=learner.settings.rounds, completed=len(curve))
        for number in range(len(curve), learner.settings.rounds):
            started, policy = time.perf_counter(), learner.learn(number)
            seconds += time.perf_counter() - started
            point = {
                name: (play(policy, CURVE_EPISODES, 0, defender=name) == Outcome.SUCCESS).mean()
                for name in DEFENDERS
            }
            curve.append({"decisions": (number + 1) * ROUND, **point})
            run.save_checkpoint(learner.state(), {"curve": curve, "seconds": seconds})
            text = ", ".join(f"{name} {success:.0%}" for name, success in point.items())
            progress.update(bar, advance=1, description=f"Past the {text}")
    return curve, seconds
