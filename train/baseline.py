"""Trains Stable-Baselines3's PPO, DQN or SAC on a task, with the settings tuned for it."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

import torch

from soccer_policies.baselines import figures, jobs
from soccer_policies.baselines.algorithms import Settings
from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import POINTS, Learner
from soccer_policies.baselines.results import Row
from soccer_policies.baselines.settings import BENCHMARKS
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script

STEPS_A_CHECKPOINT = 500_000  # At most.


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train an SB3 baseline, and score it beside random play and the task's script."""

    task: str = "hassle"
    algorithm: Literal["ppo", "dqn", "sac"] = "ppo"
    steps: int | None = None
    """Decisions to learn from. By default, the short budget of the table of baselines."""


def settings_for(arguments: Arguments) -> Settings:
    if arguments.task not in BENCHMARKS:
        raise RunError(f"--task must be one of {', '.join(BENCHMARKS)}; got {arguments.task}")
    players = BENCHMARKS[arguments.task].players
    fitting = {name: each for name, each in players.items() if isinstance(each, Settings)}
    if arguments.algorithm not in fitting:
        raise RunError(
            f"{arguments.task} has no actions of a form that {arguments.algorithm} can learn. "
            f"Choose {' or '.join(fitting)}"
        )
    if arguments.steps is not None and arguments.steps < 1:
        raise RunError(f"--steps must be positive; got {arguments.steps}")
    settings = fitting[arguments.algorithm]
    return replace(settings, steps=arguments.steps or settings.steps)


def main(arguments: Arguments) -> None:
    task, seed, settings = arguments.task, arguments.seed, settings_for(arguments)
    command = (
        f"python train/baseline.py --task {task} --algorithm {arguments.algorithm} "
        f"--steps {settings.steps} --seed {seed}"
    )
    torch.set_num_threads(1)  # More only slow networks this small.
    run = Run(task, arguments, {"algorithm": arguments.algorithm, **asdict(settings)}, command)
    learner = Learner(task, settings, seed)
    points = max(POINTS, settings.steps // STEPS_A_CHECKPOINT)
    learn_in_run(run, learner, jobs.probe_of(task, seed), "Score {:.1f}", points)

    exam, policy = BENCHMARKS[task].exam, learner.policy()
    score, curve = jobs.score(task, jobs.ready(policy), seed), [*map(asdict, learner.curve)]
    policy.save(run.folder, command=command, seed=seed, score=score)
    rows = []
    for name in ("random", "scripted"):
        result = jobs.run_player(task, BENCHMARKS[task].players[name], seed)
        rows.append(Row(name, result["label"], exam.metric, exam.episodes, [result["score"]], []))
    baselines = {row.player: row.scores[0] for row in rows}
    label = settings.algorithm.__name__
    rows.append(Row(arguments.algorithm, label, exam.metric, exam.episodes, [score], [curve]))
    run.save_figure("learning.png", figures.learning_curves({task: rows}, "steps"))
    run.save_metrics(
        metric=exam.metric,
        score=score,
        baselines=baselines,
        eval_episodes=exam.episodes,
        train_seconds=learner.curve[-1].seconds,
        curve=curve,
    )
    print(f"{exam.metric}:", ", ".join(f"{row.label} {row.scores[0]:.1f}" for row in rows))
    print(f"Weights, the learning curve and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
