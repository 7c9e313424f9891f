"""Every interface behind the same few calls, so that one test can try them all."""

import pickle

import gymnasium
import numpy as np

import soccer_envs
from driving import id_of
from soccer_envs.tasks.definition import Continuous

KINDS = ("single", "vector", "parallel", "aec", "sb3")


def make(kind, name, **options):
    if kind == "single":
        return gymnasium.make(id_of(name), **options)
    if kind == "vector":
        return gymnasium.make_vec(id_of(name), 2, autoreset_mode="SameStep", **options)
    makers = {"parallel": soccer_envs.parallel_env, "aec": soccer_envs.env}
    return makers.get(kind, soccer_envs.sb3_vec_env)(name, **options)


class Door:
    def __init__(self, kind, env):
        self.kind, self.env, self.runner = kind, env, env.runner
        self.is_continuous = isinstance(self.runner.action_space, Continuous)

    def reset(self, seed=None, options=None):
        if self.kind != "sb3":
            return self.env.reset(seed=seed, options=options)
        if options is not None:
            self.env.set_options(options)
        if seed is not None:
            self.env.seed(seed)
        return self.env.reset()

    def action(self, number=0):
        """One that every agent may take."""
        space = self.runner.action_space
        if self.is_continuous:
            return np.sin(number + np.arange(space.size), dtype=np.float32)
        return (0, 0, 7)[number % 3] % int(space.min())

    def step(self, action, others=None):
        """The last row or agent takes `action`, and any before it take `others`, or the same."""
        env, others = self.env, action if others is None else others
        if self.kind in ("single", "aec"):
            result = env.step(action)
            return env.last() if self.kind == "aec" and env.agents else result
        if self.kind == "parallel":
            *first, last = env.possible_agents
            return env.step(dict.fromkeys(first, others) | {last: action})
        return env.step([others] * (env.num_envs - 1) + [action])

    def run(self, steps=8):
        """The results of so many steps, and of the resets between them."""
        results = []
        for number in range(steps):
            if self.runner.games["outcome"].any():
                results.append(self.reset())
            turns = len(self.runner.agents) if self.kind == "aec" else 1
            results += [self.step(self.action(number)) for _ in range(turns) if self.is_running()]
        return results

    def is_running(self):
        return not self.runner.games["outcome"].any()

    def whole_state(self):
        """All but the buffers that hold actions on their way in."""
        return pickle.dumps({k: v for k, v in vars(self.env).items() if k not in BUFFERS})


BUFFERS = ("_game", "_actions")


def started(kind, name, limit=None, **options):
    """`limit` truncates episodes."""
    key = {"single": "max_steps", "parallel": "max_cycles", "aec": "max_cycles"}
    door = Door(kind, make(kind, name, **{key.get(kind, "max_episode_steps"): limit}, **options))
    door.reset(seed=5)
    return door


def same(first, second):
    """Whether two results, of any nesting, are equal to the last bit."""
    if isinstance(first, dict):
        return list(first) == list(second) and same(list(first.values()), list(second.values()))
    if isinstance(first, (list, tuple)) or getattr(first, "dtype", None) == np.dtype(object):
        return len(first) == len(second) and all(map(same, first, second))
    return np.array_equal(first, second) if isinstance(first, np.ndarray) else first == second
