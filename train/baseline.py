"""Trains Stable-Baselines3's PPO, DQN or SAC on a task, with the settings tuned for it."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Literal

from soccer_envs.sim.records import Between
from soccer_policies.baselines import figures, jobs
from soccer_policies.baselines.algorithms import Settings
from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.learning import POINTS, Learner
from soccer_policies.baselines.results import row_of
from soccer_policies.baselines.settings import BENCHMARKS
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script

STEPS_A_CHECKPOINT = 500_000  # At most.


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Train an SB3 baseline, and score it beside random play and the task's script."""

    task: str = "hassle"
    algorithm: Literal["ppo", "dqn", "sac"] = "ppo"
    steps: Annotated[int | None, Between(1, 10**10)] = None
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
    settings = fitting[arguments.algorithm]
    return replace(settings, steps=arguments.steps or settings.steps)


def main(arguments: Arguments) -> None:
    task, seed, settings = arguments.task, arguments.seed, settings_for(arguments)
    exam, players = BENCHMARKS[task].exam, BENCHMARKS[task].players
    described = {"algorithm": arguments.algorithm, **asdict(settings)}
    with Run("baseline", task, arguments, described) as run:
        learner = Learner(task, settings, seed)
        points = max(POINTS, settings.steps // STEPS_A_CHECKPOINT)
        learn_in_run(run, learner, jobs.probe_of(task, seed), "Score {:.1f}", points)

        policy, curve = learner.policy(), [*map(asdict, learner.curve)]
        score = jobs.score(task, jobs.ready(policy), seed)
        others = {it: jobs.run_player(task, players[it], seed) for it in ("random", "scripted")}
        own = {"label": settings.algorithm.__name__, "score": score, "curve": curve}
        own |= {"metric": exam.metric, "episodes": exam.episodes}
        rows = [row_of(name, [it]) for name, it in {**others, arguments.algorithm: own}.items()]
        print(f"{exam.metric}:", ", ".join(f"{row.label} {row.scores[0]:.1f}" for row in rows))
        run.finish(
            policy.weights(),
            {"learning.png": figures.learning_curves({task: rows}, "steps")},
            metric=exam.metric,
            score=score,
            baselines={name: result["score"] for name, result in others.items()},
            eval_episodes=exam.episodes,
            train_seconds=learner.curve[-1].seconds,
            curve=curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
