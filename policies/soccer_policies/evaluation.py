"""Plays whole episodes with any player, and says how each ended."""

from collections.abc import Callable
from contextlib import closing
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.arguments import whole_number
from soccer_envs.runner import Autoreset, Runner, Step
from soccer_envs.runner.options import TaskLike
from soccer_envs.runner.seating import Seats, seats_named
from soccer_envs.tasks.definition import Continuous, Outcome
from soccer_policies.network import NetworkPolicy
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.storage import load

Actor = Callable[[Runner, Step], Any]
"""From a batch and its latest step to the actions, by game and agent."""
Measure = Callable[[NDArray[Any], NDArray[np.float64]], NDArray[Any]]
"""A number for each finished episode, from its last record and its seats' returns."""


class Trials(NamedTuple):
    """An entry for each episode."""

    outcomes: NDArray[np.int8]
    cycles: NDArray[np.int64]
    scores: NDArray[np.float64]
    """The first agent's return, unless something else is measured."""

    @property
    def successes(self) -> NDArray[np.bool_]:
        return np.equal(self.outcomes, Outcome.SUCCESS)


def evaluate(
    task: TaskLike,
    player: Any = None,
    episodes: int = 1000,
    *,
    seed: int = EVALUATION_SEED,
    batch: int = 1000,
    **options: Any,
) -> Trials:
    """Episode i starts from `seed` + i, whoever plays, and `batch` of them run side by side.

    `player` is a policy or what `load` takes, an Actor, or None for the task's scripts. `options`
    are the Runner's, and go before a policy's `task_options`.
    """
    games = min(whole_number("episodes", episodes, 1), whole_number("batch", batch, 1))
    firsts = range(whole_number("seed", seed, 0), seed + episodes, games)
    if isinstance(player, (str, PathLike)):
        player = load(player)
    if hasattr(player, "act"):
        player, options = acting(player), {**getattr(player, "task_options", {}), **options}
    with closing(runner_for(task, player, games, **options)) as runner:
        agents = options.get("agents") or None
        batches = [play_rounds(runner, player, first, agents=agents) for first in firsts]
    return Trials(*(np.concatenate(each)[:episodes] for each in zip(*batches, strict=True)))


def runner_for(task: TaskLike, actor: Actor | None, games: int, **options: Any) -> Runner:
    """One for `play_rounds`. Without an actor, scripts play every seat."""
    if not (actor is None or callable(actor)):
        raise TypeError(f"A player is a policy, a function or None; got {actor!r}")
    options |= {} if actor else {"agents": ()}
    return Runner(task, games, autoreset=Autoreset.NEXT_STEP, **options)


def play_rounds(
    runner: Runner,
    actor: Actor | None,
    seed: int,
    rounds: int = 1,
    measure: Measure | None = None,
    agents: Seats = None,
) -> Trials:
    """The first `rounds` episodes of every game, round by round.

    A game's n-th start depends only on its seed. Taking instead the first episodes to end would
    favour the short ones. If the runner has no agents, the first seat of `agents` is scored.
    """
    shape, seat = (rounds, runner.num_envs), runner.agent_seats or seats_named(runner.task, agents)
    trials = Trials(np.zeros(shape, np.int8), np.zeros(shape, np.int64), np.zeros(shape))
    step, played = runner.reset(seed), np.zeros(runner.num_envs, int)
    returns, nobody = np.zeros(runner.games["rewards"].shape), np.zeros((runner.num_envs, 0), int)
    while played.min() < rounds:
        step = runner.step(actor(runner, step) if actor else nobody)
        games = runner.games
        returns += games["rewards"]
        ended = np.flatnonzero((games["outcome"] != Outcome.RUNNING) & (played < rounds))
        if len(ended):
            at, earned = (played[ended], ended), returns[ended]
            trials.outcomes[at], trials.cycles[at] = games["outcome"][ended], games["cycle"][ended]
            trials.scores[at] = measure(games[ended], earned) if measure else earned[:, seat[0]]
            returns[ended] = 0.0
            played[ended] += 1
    return Trials(trials.outcomes.ravel(), trials.cycles.ravel(), trials.scores.ravel())


def acting(policy: Any) -> Actor:
    if isinstance(policy, NetworkPolicy):  # It would otherwise work out the masks anew.
        return lambda runner, step: policy.act(
            runner, step.observations, step.masks if runner.mask_size else None
        )
    return lambda runner, step: policy.act(runner, step.observations)


def at_random(seed: int) -> Actor:
    """Uniform over the actions that the masks allow, or over the box."""
    dice = np.random.default_rng(seed)

    def act(runner: Runner, step: Step) -> Any:
        if isinstance(runner.action_space, Continuous):
            return dice.uniform(-1, 1, (*step.rewards.shape, runner.action_space.size))
        allowed = runner.allowed(step.masks)
        return (allowed + dice.random(allowed.shape)).argmax(axis=-1)

    return act
