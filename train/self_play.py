"""Self-play on 3v3 `match`: PPO learns against a frozen copy of itself, renewed as it goes."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from rich.progress import Progress

from soccer_envs import Runner
from soccer_envs.runner import Network
from soccer_policies.baselines.algorithms import PPOSettings
from soccer_policies.baselines.learning import Learner, Point
from soccer_policies.baselines.scoring import EVALUATION_SEED
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script

GAME: dict[str, Any] = {"left": 3, "right": 3, "goalies": False, "act_every": 3, "duration": 600}
SETTINGS = PPOSettings(steps=1, games=128, learning_rate=0.01, gamma=0.98, task_options=GAME)
SHAPING = 1.0
MATCHES = 200


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Self-play on 3v3 match: PPO learns against a frozen copy of itself."""

    steps: int = 600_000
    """Decisions to learn from, counting each player's."""
    generations: int = 6
    """How often the opponent is frozen anew."""


def lead(left: Network, right: Network | None = None, **options: Any) -> float:
    """The mean goal difference, against a network or else the scripted team."""
    networks = {"left": left, "right": right} if right else {"left": left}
    runner = Runner("match", MATCHES, networks=networks, **GAME, **options)
    runner.play(seed=EVALUATION_SEED)
    return float(runner.games["lead"].mean())


def main(arguments: Arguments) -> None:
    if not 1 <= arguments.generations <= arguments.steps:
        raise RunError("--generations must be from 1 to --steps")
    torch.set_num_threads(1)
    run = Run("match", arguments, {"steps": arguments.steps, "generations": arguments.generations})
    shapes = Runner("match", **GAME)
    outputs, inputs = shapes.mask_size, len(shapes.task.features)
    idle = Network(((np.zeros((outputs, inputs), np.float32), np.zeros(outputs, np.float32)),))
    options = {"networks": {"right": idle}, "shaping": SHAPING}
    settings = replace(SETTINGS, steps=arguments.steps, training_options=options)
    learner = Learner("match", settings, arguments.seed)
    untrained, games = learner.policy().network, learner.model.get_env().unwrapped.runner
    if run.resumed:
        learner.resume(run.resumed[0], [Point(**point) for point in run.resumed[1]["curve"]])
    games.set_networks({"right": learner.policy().network})

    with Progress() as progress:
        bar = progress.add_task("Generations", total=arguments.generations)

        def freeze(point: Point) -> None:
            games.set_networks({"right": learner.policy().network})
            run.save_checkpoint(learner.state(), {"curve": [*map(asdict, learner.curve)]})
            progress.update(bar, completed=len(learner.curve))

        # It never trains against the scripted team, which makes that a fair yardstick.
        learner.train(
            lambda it: lead(it.network, right_strength="weak"), arguments.generations, freeze
        )

    policy, last = learner.policy(), learner.curve[-1]
    others = {name: lead(policy.network, right_strength=name) for name in ("medium", "strong")}
    others["untrained"] = lead(policy.network, untrained)
    policy.save(run.folder, command=run.command, seed=arguments.seed, score=last.score)
    at_first, figure = lead(untrained, right_strength="weak"), Figure()
    metric = "goal difference in 600 cycles against the weak scripted team"
    points = [(0, at_first), *((point.steps, point.score) for point in learner.curve)]
    axes = figure.add_subplot(xlabel="Decisions", title=metric.capitalize())
    axes.plot(*zip(*points, strict=True), "o-")
    run.save_figure("learning.png", figure)
    run.save_metrics(
        metric=metric,
        score=last.score or 0.0,
        baselines={"untrained": at_first},
        eval_episodes=MATCHES,
        train_seconds=last.seconds,
        against=others,
    )
    print("Goal difference against:", {"weak": last.score, **others}, f"\nSaved in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
