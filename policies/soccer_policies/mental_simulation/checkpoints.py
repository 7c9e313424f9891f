"""Learning and measuring in a run, which keeps each round and each contest as it ends."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rich.progress import track

from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import Run
from soccer_policies.mental_simulation.evaluation import contest
from soccer_policies.mental_simulation.learning import Learner
from soccer_policies.mental_simulation.policy import MentalSimulation


def learn_in_run(run: Run, learner: Learner) -> float:
    """Play the rounds that are left, and return the seconds that all took."""
    with run.resuming() as (tensors, kept):
        done, seconds = (int(kept["rounds"]), float(kept["seconds"])) if kept else (0, 0.0)
        if kept:
            learner.restore(tensors)
    for number in track(range(done, learner.settings.rounds + 1), "Learning"):
        started = time.perf_counter()
        learner.learn(number)
        seconds += time.perf_counter() - started
        run.save_checkpoint(learner.state(), {"rounds": number + 1, "seconds": seconds})
    return seconds


def contests_in_run(
    run: Run,
    policy: MentalSimulation,
    budgets: Mapping[str, Sequence[int]],
    matches: int,
    threads: int | None = None,
    address: str | None = None,
) -> dict[str, dict[int, Any]]:
    """The contest of each method at each of its budgets."""
    points = [(method, budget) for method, each in budgets.items() for budget in each]
    jobs = {
        f"{method}-{budget}-{matches}": {"method": method, "mental_rollouts": budget}
        for method, budget in points
    }
    # A cluster gets all jobs at once. Here they run one at a time, so that the bar moves.
    batches = [jobs] if address else [{name: job} for name, job in jobs.items()]
    play = partial(contest, policy, matches, threads=threads)
    results: dict[str, Any] = {}
    for batch in track(batches, "Playing"):
        results |= run_jobs(play, batch, run.jobs, address)
    played = dict(zip(points, results.values(), strict=True))
    return {method: {it: played[method, it] for it in each} for method, each in budgets.items()}
