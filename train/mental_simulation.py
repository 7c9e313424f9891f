"""Learns the experience behind mental simulation, and plots strength against rollouts."""

from dataclasses import dataclass
from typing import Annotated

from soccer_envs.runner.threads import available_threads
from soccer_envs.sim.records import Between
from soccer_policies.experiments.arguments import Threads
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.tables import markdown
from soccer_policies.mental_simulation import figures
from soccer_policies.mental_simulation.checkpoints import contests_in_run, learn_in_run
from soccer_policies.mental_simulation.evaluation import COLUMNS, cells_of, lead_of
from soccer_policies.mental_simulation.learning import Learner, Settings
from soccer_policies.mental_simulation.policy import KIND
from soccer_policies.mental_simulation.records import MOST_ROLLOUTS, Thinking
from soccer_policies.storage import Weights

Budgets = Annotated[tuple[int, ...], Between(0, MOST_ROLLOUTS)]


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Learn experience from play, and measure mental simulation against the scripted team."""

    matches: Annotated[int, Between(2, 5000)] = 60
    """For each point of the plot."""
    recognition: Budgets = (0, 4, 10)
    """The most rollouts a decision, at each point besides the default budget."""
    plain: Budgets = (4, 16, 64)
    """The same for plain rollouts."""
    threads: Threads = None
    """By default, one for each core. The result is the same with any number."""
    address: str | None = None
    """Of a Ray cluster, on which to play the plot's matches."""


def main(arguments: Arguments) -> None:
    if not arguments.plain:
        raise RunError("--plain needs at least one budget")
    budgets = {
        "scripted": [0],
        "recognition": sorted({*arguments.recognition, Thinking.mental_rollouts}),
        "plain": sorted(set(arguments.plain)),
    }
    threads, matches = arguments.threads, arguments.matches
    with Run("mental_simulation", "match", arguments, arguments.part(Settings)) as run:
        learner = Learner(arguments, arguments.seed, threads or available_threads())
        seconds, policy = learn_in_run(run, learner), learner.policy()

        curves = contests_in_run(run, policy, budgets, matches, threads, arguments.address)
        points = [(method, *point) for method, each in curves.items() for point in each.items()]
        rows = [(method, budget, *cells_of(result)) for method, budget, result in points]
        print(markdown(("Method", "Budget", *COLUMNS), rows))

        leads = {f"{method}-{budget}": lead_of(result).value for method, budget, result in points}
        lines = {method: list(results.values()) for method, results in curves.items()}
        run.finish(
            Weights(KIND, "match", policy.tensors, arguments.part(Settings)),
            {"strength.png": figures.strength(lines), "decision.png": figures.a_decision(policy)},
            metric="goal difference a match against the scripted team",
            score=leads.pop(f"recognition-{Thinking.mental_rollouts}"),
            baselines=leads,
            eval_episodes=matches,
            train_seconds=seconds,
            contests=curves,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
