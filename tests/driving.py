"""Plays one seeded game through any interface, and writes down what happened in one form."""

from functools import cache
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

import soccer_envs
from soccer_envs.interfaces.registration import registry_id

BATCH, WATCHED = 3, 2  # Batched interfaces play other games beside the one that is written down.


class Event(NamedTuple):
    """A start or a step. Arrays have a row for each agent."""

    observations: Any
    masks: Any = None  # Left out on an episode's last step, where SAME_STEP has the next start's.
    rewards: Any = None
    terminated: bool = False
    timed_out: bool = False  # Truncated but not terminated, which is all that SB3 tells.
    outcome: str | None = None
    cycles: int | None = None


@cache
def id_of(name):
    return registry_id(name, soccer_envs.Runner(name).task.version)


def choose(space, observation):
    """An action that looks random, but depends on the observation alone."""
    bits = int(np.ascontiguousarray(observation).view(np.uint32).sum()) * 2654435761 >> 8
    if isinstance(space, Discrete):
        return bits % int(space.n)
    return np.sin(bits % 1000 + np.arange(space.shape[0])).astype(np.float32)


def event(observations, masks, rewards=None, terminated=False, truncated=False, info=None):
    def listed(values, dtype):
        return None if values is None else np.array(values, dtype).ravel().tolist()

    info = info or {}
    return Event(
        listed(observations, np.float32),
        None if terminated or truncated else listed(masks, np.int8),
        listed(rewards, np.float32),
        bool(terminated),
        bool(truncated and not terminated),
        info.get("outcome"),
        info.get("cycles"),
    )


def single(task, seed, limit, **options):
    env = gymnasium.make(id_of(task), **options, max_episode_steps=limit)
    while True:
        observation, info = env.reset(seed=seed)
        seed, ended = None, False
        yield event(observation, info.get("action_mask"))
        while not ended:
            observation, reward, *flags, info = env.step(choose(env.action_space, observation))
            if ended := any(flags):  # Gymnasium's TimeLimit does not tell the environment.
                info = {"outcome": "truncated"} | info
            yield event(observation, info.get("action_mask"), reward, *flags, info)


def vector(mode, task, seed, limit, **options):
    env = gymnasium.make_vec(
        id_of(task), BATCH, autoreset_mode=mode, max_episode_steps=limit, **options
    )
    one = gymnasium.make(id_of(task), **{**options, "agents": env.runner.agents[0]}).action_space

    def mine(info):
        return {key: info[key][WATCHED] for key in info if key[0] != "_" and key != "final_info"}

    observations, infos = env.reset(seed=seed - WATCHED)
    yield event(observations[WATCHED], mine(infos).get("action_mask"))
    was_over = False
    while True:
        rows = observations.reshape(-1, len(env.features))
        actions = np.reshape([choose(one, row) for row in rows], env.action_space.shape)
        observations, rewards, terminated, truncated, infos = env.step(actions)
        info, ended = mine(infos), terminated | truncated
        seen = info["final_obs"] if mode == "SameStep" and ended[WATCHED] else observations[WATCHED]
        if mode == "NextStep" and was_over:
            assert not (rewards[WATCHED].any() or ended[WATCHED])
            yield event(seen, info.get("action_mask"))
        else:
            flags = terminated[WATCHED], truncated[WATCHED]
            yield event(seen, info.get("action_mask"), rewards[WATCHED], *flags, info)
        was_over = ended[WATCHED]
        if mode == "Disabled" and ended.any():
            observations, infos = env.reset(options={"reset_mask": ended})
        if mode != "NextStep" and was_over:
            yield event(observations[WATCHED], mine(infos).get("action_mask"))


def _zoo_event(observations, infos, *results):
    first = next(iter(infos.values()))
    masks = [info["action_mask"] for info in infos.values()] if "action_mask" in first else None
    if not results:
        return event(list(observations.values()), masks)
    rewards, terminated, truncated = (list(each.values()) for each in results)
    return event(
        list(observations.values()), masks, rewards, all(terminated), all(truncated), first
    )


def parallel(task, seed, limit, **options):
    env = soccer_envs.parallel_env(task, max_cycles=limit, **options)
    while True:
        observations, infos = env.reset(seed=seed)
        seed = None
        yield _zoo_event(observations, infos)
        while env.agents:
            actions = {a: choose(env.action_space(a), observations[a]) for a in env.agents}
            observations, *results, infos = env.step(actions)
            yield _zoo_event(observations, infos, *results)


def aec(task, seed, limit, **options):
    env = soccer_envs.env(task, max_cycles=limit, **options)
    while True:
        env.reset(seed=seed)
        seed, turns, begun = None, {}, False
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = turns[agent] = env.last()
            over = terminated or truncated
            env.step(None if over else choose(env.action_space(agent), observation))
            if len(turns) == len(env.possible_agents):
                seen, *results, infos = ({a: turns[a][i] for a in turns} for i in range(5))
                yield _zoo_event(seen, infos, *(results if begun else ()))
                turns, begun = {}, True


def sb3(task, seed, limit, **options):
    env = soccer_envs.sb3_vec_env(task, BATCH, max_episode_steps=limit, **options)
    team = len(env.runner.agents)
    rows = slice(WATCHED * team, (WATCHED + 1) * team)

    def masks():
        return env.env_method("action_masks")[rows] if env.runner.mask_size else None

    env.seed(seed - WATCHED)
    observations = env.reset()
    yield event(observations[rows], masks())
    while True:
        actions = np.array([choose(env.action_space, row) for row in observations])
        observations, rewards, dones, infos = env.step(actions)
        info = infos[rows][0]
        if dones[rows].all():
            last = [each["terminal_observation"] for each in infos[rows]]
            timed_out = info["TimeLimit.truncated"]
            yield event(last, None, rewards[rows], not timed_out, timed_out, info)
            yield event(observations[rows], masks())
        else:
            yield event(observations[rows], masks(), rewards[rows], info=info)


def assert_interfaces_agree(task, steps, limit, **options):
    """Returns the events on which they agree."""
    drivers = {mode: vector(mode, task, 7, limit, **options) for mode in MODES}
    drivers |= {each.__name__: each(task, 7, limit, **options) for each in (aec, sb3)}
    if len(soccer_envs.Runner(task, **options).agents) == 1:
        drivers["single"] = single(task, 7, limit, **options)
    expected = parallel(task, 7, limit, **options)
    events = [next(expected) for _ in range(steps)]
    for name, driver in drivers.items():
        for index, each in enumerate(events):
            assert next(driver) == each, f"{name} departs at event {index}"
    return events


MODES = ("NextStep", "SameStep", "Disabled")


def random_actions(runner, rng, masks=None):
    """An action for every agent of every game, among those that `masks` allows."""
    shape = runner.num_envs, len(runner.agents)
    if not isinstance(runner.action_space, np.ndarray):
        return rng.uniform(-1.0, 1.0, (*shape, runner.action_space.size))
    if masks is None or not runner.mask_size:
        return rng.integers(runner.action_space.astype(int), size=shape)
    return (rng.random(masks.shape, np.float32) * runner.allowed(masks)).argmax(axis=-1)


def play(runner, steps, seed=0):
    """Each result of random steps, by game and then by step. All games get the same actions."""
    rng, results = np.random.default_rng(seed), []
    one = soccer_envs.Runner(runner.task, agents=runner.agents)
    for _ in range(steps):
        out = runner.step(random_actions(one, rng).repeat(runner.num_envs, axis=0))
        results.append(out._replace(finals=out.outcomes))  # Most of `finals` is never written.
    return [np.stack(field, axis=1) for field in zip(*results, strict=True)]


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        np.testing.assert_array_equal(one, other)
