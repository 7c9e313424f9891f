"""Searches the duels that a policy loses for any sequence of actions that would have won them.

The search cheats: it plays on copies of the true game, so it knows the attacker's traits and the
noise to come. A start that it cannot win is as good as unwinnable; one that it can may still take
luck to win without that knowledge.
"""

from collections import Counter
from typing import Any

import numpy as np
import torch
import tyro
from numpy.typing import NDArray
from rich.progress import track

import soccer_policies
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome
from soccer_policies.experiments.statistics import share
from soccer_policies.seeds import EVALUATION_SEED


def winnable(start: NDArray[Any], policy: Any, beam: Runner, children: Runner) -> bool:
    """A beam search over all actions, which keeps the branches that the policy values most."""
    width, actions = beam.num_envs, children.num_envs // beam.num_envs
    now, alive = beam.restore(start).observations[:, 0], np.arange(width) == 0
    while alive.any():
        values = policy.appraise(beam, now).values.ravel()
        children.games[:] = beam.games.repeat(actions)
        step = children.step(np.tile(np.arange(actions), width)[:, None])
        real = alive.repeat(actions)
        if (step.outcomes[real] == Outcome.SUCCESS).any():
            return True
        running = real & (step.outcomes == Outcome.RUNNING)
        # A little noise keeps the beam from filling with near copies of one line of play.
        merit = values + 0.02 * np.random.default_rng(0).gumbel(size=len(values))
        kept = np.argsort(np.where(running, -merit, np.inf))[:width]
        beam.games[:], now, alive = children.games[kept], step.observations[kept, 0], running[kept]
    return False


def main(policy: str = "hassle", episodes: int = 2000, width: int = 64) -> None:
    """Print how the lost duels against unseen attackers divide into winnable and not."""
    torch.set_num_threads(1)
    defender = soccer_policies.load(policy)
    options = {"attackers": "unseen", "autoreset": Autoreset.NEXT_STEP, **defender.task_options}
    runner = Runner("hassle", episodes, **options)
    step = runner.reset(EVALUATION_SEED)
    starts, outcomes = runner.snapshot(), step.outcomes
    while not outcomes.all():
        step = runner.step(defender.act(runner, step.observations))
        outcomes = np.where(outcomes, outcomes, step.outcomes)

    beam = Runner("hassle", width, **options)
    children = Runner("hassle", width * defender.design.actions, **options)
    children.reset()
    hopeless = np.zeros(episodes, bool)
    for game in track(np.flatnonzero(outcomes != Outcome.SUCCESS), "Searching", transient=True):
        hopeless[game] = not winnable(starts[game : game + 1], defender, beam, children)
    print(f"Won by the policy: {share(outcomes == Outcome.SUCCESS).percent()}%")
    print(f"Not won by the search either: {share(hopeless).percent()}%")
    for ending, count in Counter(outcomes[outcomes != Outcome.SUCCESS]).most_common():
        lost = hopeless[outcomes == ending].sum()
        print(f"  {Outcome(ending).name.lower()}: {count} duels, of which the search lost {lost}")


if __name__ == "__main__":
    tyro.cli(main)
