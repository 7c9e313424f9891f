"""Self-play on 3v3 `match`: PPO learns against a frozen copy of itself, renewed as it goes."""

from dataclasses import dataclass
from typing import Annotated

from soccer_envs.sim.records import Between
from soccer_policies.baselines import self_play
from soccer_policies.baselines.checkpoints import learn_in_run
from soccer_policies.baselines.self_play import SelfPlayer, lead
from soccer_policies.experiments.arguments import Steps
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    """Self-play on 3v3 match: PPO learns against a frozen copy of itself."""

    steps: Steps = self_play.SETTINGS.steps
    """Decisions to learn from, counting each player's."""
    generations: Annotated[int, Between(1, 10_000)] = 6
    """How often the opponent is frozen anew."""


def main(arguments: Arguments) -> None:
    if arguments.generations > arguments.steps:
        raise RunError("--generations cannot be more than --steps")
    settings = {"steps": arguments.steps, "generations": arguments.generations}
    with Run("self_play", "match", arguments, settings) as run:
        learner = SelfPlayer(arguments.steps, arguments.seed)
        # It never trains against the scripted team, which makes that a fair yardstick.
        learn_in_run(run, learner, lead, "Leads the weak team by {:+.2f}", arguments.generations)

        policy, at_first, score = learner.policy(), lead(learner.untrained), learner.curve[-1].score
        against = {"weak": score or 0.0} | {it: lead(policy, it) for it in ("medium", "strong")}
        against["untrained"] = lead(policy, learner.untrained)
        print("Goal difference:", ", ".join(f"{name} {it:+.2f}" for name, it in against.items()))
        run.finish(
            policy.weights(),
            {"learning.png": self_play.learning_curve(at_first, learner.curve)},
            metric=self_play.METRIC,
            score=against.pop("weak"),
            baselines={"untrained": at_first},
            eval_episodes=self_play.MATCHES,
            train_seconds=learner.curve[-1].seconds,
            against=against,
            curve=learner.curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
