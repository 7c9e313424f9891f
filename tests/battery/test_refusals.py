"""Bad input is refused by name, before any kernel sees it, and changes nothing."""

import math
from enum import IntEnum

import numpy as np
import pytest

from doors import same, started
from soccer_envs import Runner
from soccer_envs.runner.options import option_fields
from soccer_envs.sim.records import fields_of
from soccer_envs.tasks.definition import Game

REFUSED = TypeError, ValueError, UserWarning  # PettingZoo's API allows only a warning.


def bad_actions(door):
    if not door.is_continuous:
        count = int(door.runner.action_space.max())
        return [count, -1, 2**70, np.uint64(2**63), 0.5, math.nan, None, "1", [0]]
    good = door.action().tolist()
    return [0.5, good[1:], good * 2, None, *([*good[1:], it] for it in (math.nan, math.inf, "1"))]


def bad_snapshots(door):
    """Pairs of a snapshot from another moment with one fault, and words of its error."""
    good = door.env.snapshot()
    good["world"]["ball"]["x"] += 1.0
    yield good.repeat(3), "must hold 1 or"
    for foreign in (None, good[0], good.tobytes(), np.zeros(len(good)), good[["world"]]):
        yield foreign, "not a snapshot"
    for field, value in (("x", math.nan), ("vx", 1e300), ("type", 18), ("side", 0)):
        edited = good.copy()
        edited["world"]["players"][field][-1, -1] = value
        yield edited, field
    edited = good.copy()
    edited["world"]["players"]["goalie"] ^= True
    yield edited, "differ from the seats"
    for name, field in fields_of(door.runner.task.game).items():
        if field.kind in (int, bool) and field.default is None and name not in fields_of(Game):
            edited = good.copy()
            edited[name][-1] ^= True
            yield edited, "memory have changed|must be between"


def refusals(door):
    """Pairs of a call and words of its error. Most calls have a good part too."""
    env, runner, batched = door.env, door.runner, door.kind in ("vector", "sb3")
    for action in bad_actions(door):
        yield lambda it=action: door.step(it, door.action(1)), "[Aa]ction"
        yield lambda it=action: env.look_ahead([[it]] * runner.num_envs if batched else [it]), None

    fields = option_fields(runner.task)
    good = {
        name: np.broadcast_to(it.limits.high if it.limits else 3.0, runner.games[name].shape[1:])
        for name, it in fields.items()
        if it.kind is float
    }
    for bad in [{"nonsense": 1}, *({name: math.nan} for name in list(fields)[-1:])]:
        yield lambda it=bad: door.reset(9, good | it), next(iter(bad))
        yield lambda it=bad: runner.set_options(**good | it), next(iter(bad))
    yield lambda: door.reset(9, "all"), "options"
    for seed in (-1, 1.5, True, "1", [1, 2, 3]):
        yield lambda it=seed: door.reset(it, None if door.kind == "sb3" else good), "seed"
    for mask in ([1, 0], [True] * 3, True, np.ones((runner.num_envs, 1), bool)):
        yield lambda it=mask: runner.reset(9, it, good), "mask"

    for snapshot, words in bad_snapshots(door):
        yield lambda it=snapshot: env.restore(it, 9), words
    yield lambda: env.restore(env.snapshot(), -1), "seed"
    yield lambda: runner.set_networks({"left": None}), "network"
    yield lambda: setattr(runner, "max_steps", 0), "step limit"


@pytest.mark.filterwarnings("error:reset.. ignores")
def test_a_refused_call_leaves_the_environment_as_it_was(name, kind):
    door, twin = started(kind, name, 3), started(kind, name, 3)
    for each in (door, twin) if kind == "aec" else ():
        for _ in door.runner.agents[1:]:  # The last agent's action would move the game.
            each.step(each.action())
    before = door.whole_state()
    for call, words in refusals(door):
        with pytest.raises(REFUSED, match=words):
            call()
    assert door.whole_state() == before
    assert same(door.run(4), twin.run(4))


def test_every_option_refuses_what_is_outside_its_range(name):
    runner = Runner(name, 2)
    for option, field in option_fields(runner.task).items():
        values = [math.nan, math.inf, -1e300, 2**62, None, "nonsense", [field.default] * 3, [[], 1]]
        values += [field.limits.low - 1, field.limits.high + 1] if field.limits else []
        values += [0] if issubclass(field.kind, IntEnum) else []
        for value in values:
            with pytest.raises(REFUSED, match=option):
                runner.set_options(**{option: value})
