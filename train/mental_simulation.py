"""Learns the experience behind mental simulation, and plots strength against rollouts."""

import shutil
import time
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import torch
from rich.progress import track

from soccer_envs.runner.threads import available_threads
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.tables import markdown
from soccer_policies.mental_simulation import figures
from soccer_policies.mental_simulation.evaluation import COLUMNS, cells_of, contest, lead_of
from soccer_policies.mental_simulation.learning import Learner, Settings
from soccer_policies.mental_simulation.policy import KIND, MentalSimulation
from soccer_policies.mental_simulation.records import MOST_ROLLOUTS, Thinking
from soccer_policies.storage import save

MOST_MATCHES = 5000
MATCHES = "matches"  # The folder of finished contests.


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Learn experience from play, and measure mental simulation against the scripted team."""

    matches: int = 60
    """For each point of the plot."""
    recognition: tuple[int, ...] = (0, 4, 10)
    """The most rollouts a decision, at each point besides the default budget."""
    plain: tuple[int, ...] = (4, 16, 64)
    """The same for plain rollouts."""
    threads: int | None = None
    """By default, one for each core. The result is the same with any number."""
    address: str | None = None
    """Of a Ray cluster, on which to play the plot's matches."""


def learn(run: Run, learner: Learner) -> float:
    """Play the rounds that are left, and return the seconds that all took."""
    done = {"rounds": 0, "seconds": 0.0}
    if run.resumed:
        state, done = run.resumed
        learner.restore(state)
    for number in track(range(int(done["rounds"]), learner.settings.rounds + 1), "Learning"):
        started = time.perf_counter()
        learner.learn(number)
        done = {"rounds": number + 1, "seconds": done["seconds"] + time.perf_counter() - started}
        run.save_checkpoint(learner.state(), done)
    return done["seconds"]


def measure(run: Run, policy: MentalSimulation, arguments: Arguments) -> dict[str, dict[int, Any]]:
    """The contests of each method, by budget."""
    budgets = {
        "scripted": [0],
        "recognition": sorted({*arguments.recognition, Thinking.mental_rollouts}),
        "plain": sorted(set(arguments.plain)),
    }
    points = [(method, budget) for method, each in budgets.items() for budget in each]
    jobs = {
        f"{method}-{budget}": {
            "matches": arguments.matches,
            "method": method,
            "mental_rollouts": budget,
        }
        for method, budget in points
    }
    play, folder = partial(contest, policy, threads=arguments.threads), run.folder / MATCHES
    results: dict[str, Any] = {}
    for batch in track(
        [jobs] if arguments.address else [{n: j} for n, j in jobs.items()], "Playing"
    ):
        results |= run_jobs(play, batch, folder, arguments.address)
    return {
        method: {budget: results[f"{method}-{budget}"] for budget in each}
        for method, each in budgets.items()
    }


def check(arguments: Arguments) -> None:
    arguments.check()
    if not 2 <= arguments.matches <= MOST_MATCHES:
        raise RunError(f"--matches must be from 2 to {MOST_MATCHES}; got {arguments.matches}")
    budgets = (*arguments.recognition, *arguments.plain)
    if not arguments.plain or not all(0 <= budget <= MOST_ROLLOUTS for budget in budgets):
        raise RunError(f"--recognition and --plain take budgets from 0 to {MOST_ROLLOUTS}")
    if arguments.threads is not None and arguments.threads < 1:
        raise RunError(f"--threads must be at least 1; got {arguments.threads}")


def main(arguments: Arguments) -> None:
    check(arguments)
    torch.set_num_threads(1)  # More only slow networks this small.
    settings = {name: getattr(arguments, name) for name in asdict(Settings())}
    run = Run("match", arguments, settings)
    if not arguments.resume and (run.folder / MATCHES).exists():  # They are an earlier run's.
        shutil.rmtree(run.folder / MATCHES)
    learner = Learner(arguments, arguments.seed, arguments.threads or available_threads())
    seconds, policy = learn(run, learner), learner.policy()

    curves = measure(run, policy, arguments)
    points = [(method, *point) for method, each in curves.items() for point in each.items()]
    rows = [(method, budget, *cells_of(result)) for method, budget, result in points]
    print(markdown(("Method", "Budget", *COLUMNS), rows))

    leads = {f"{method}-{budget}": lead_of(result).value for method, budget, result in points}
    score = leads.pop(f"recognition-{Thinking.mental_rollouts}")
    options = " ".join(f"--{name} {value}" for name, value in settings.items())
    command = f"python train/mental_simulation.py --seed {arguments.seed} {options}"
    provenance = {"command": command, "seed": arguments.seed, "score": score}
    save(run.folder, KIND, "match", policy.tensors, settings, **provenance)
    lines = {method: list(results.values()) for method, results in curves.items()}
    run.save_figure("strength.png", figures.strength(lines))
    run.save_figure("decision.png", figures.a_decision(policy))
    run.save_metrics(
        metric="goal difference a match against the scripted team",
        score=score,
        baselines=leads,
        eval_episodes=arguments.matches,
        train_seconds=seconds,
    )
    print(f"Learned for {seconds:.0f} s. Weights, plots and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
