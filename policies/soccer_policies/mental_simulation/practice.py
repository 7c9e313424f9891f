"""What there is to learn from: the situations of matches, and the rollouts made in them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.runner.compiler import kernel, template
from soccer_envs.runner.loop import Rows
from soccer_envs.sim.world import LEFT
from soccer_policies.mental_simulation.appraisal import describe
from soccer_policies.mental_simulation.evaluation import new_runner
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.records import MOST_COURSES, SITUATION_CUES

GLANCE = 4  # Cycles between two looks at a match.
GLANCES = 1450  # About a match.
GROUP = 25  # Matches that are played side by side, so few that they stay in the processor's cache.


class Situations(NamedTuple):
    """Each is indexed [glance, match]."""

    cues: NDArray[np.float32]
    attackers: NDArray[np.float32]  # The side from which the cues are seen.
    goals: NDArray[np.float32]  # The left side's, less the right's, until the next glance.


class Trials(NamedTuple):
    """Courses and what their first rollouts gained. Later ones mostly follow a good first."""

    cues: NDArray[np.float32]
    gains: NDArray[np.float32]


@template
def describe_games(games: Rows, setups: Rows, cues: Rows, attackers: Rows) -> None:
    for row in range(len(games)):
        attackers[row] = describe(games[row], setups[0].params, LEFT, cues[row])


def practise(
    policy: MentalSimulation, matches: int, seed: int, **options: Any
) -> tuple[Situations, Trials]:
    """Matches of the left side, which thinks as `options` say, against the scripted team."""
    shape = GLANCES, matches
    cues = np.empty((*shape, SITUATION_CUES), np.float32)
    seen, trials = Situations(cues, np.empty(shape, np.float32), np.empty(shape, np.float32)), []
    for first in range(0, matches, GROUP):
        runner = new_runner(
            policy, min(GROUP, matches - first), mental_right="scripted", act_every=GLANCE,
            autoreset=Autoreset.SAME_STEP, **options,
        )  # fmt: skip
        runner.reset(seed=seed + first)
        trials += _follow(runner, Situations(*(each[:, first : first + GROUP] for each in seen)))
    columns = (np.concatenate(each, dtype=np.float32) for each in zip(*trials, strict=True))
    return seen, Trials(*columns)


def _follow(runner: Runner, seen: Situations) -> list[Trials]:
    """Fill `seen`, and at each glance gather the trials of each game's latest decision."""
    records = runner.games, runner.setups
    world, thoughts = runner.games["world"], runner.games["mental_thought"]
    look = kernel(describe_games, runner.task, *records, seen.cues[0], seen.attackers[0])
    left, right, numbers = world["left_score"], world["right_score"], thoughts["number"]
    tries, cues, gains = (thoughts["courses"][name] for name in ("tries", "cues", "first"))
    nothing, trials = np.zeros((runner.num_envs, 0), int), []
    for glance in range(GLANCES):
        look(*records, seen.cues[glance], seen.attackers[glance])
        scored, conceded, decided = left.copy(), right.copy(), numbers.copy()
        runner.step(nothing)
        seen.goals[glance] = left > scored
        seen.goals[glance] -= right > conceded
        [rows] = np.nonzero(numbers > decided)
        listed = np.arange(MOST_COURSES) < thoughts["count"][rows, None]
        which, courses = np.nonzero(listed & (tries[rows] > 0))
        trials.append(Trials(cues[rows[which], courses], gains[rows[which], courses]))
    return trials
