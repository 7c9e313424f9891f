import math
from enum import IntEnum

import numpy as np
import pytest

from soccer_envs.runner.ranges import BLOCK, LARGEST, check_ranges
from soccer_envs.sim.records import Share, check_records, new_records
from soccer_envs.tasks.hassle.game import Hassle


class Phase(IntEnum):
    EARLY = 1
    LATE = 3


class Own(Hassle):
    wanted: Phase = Phase.LATE
    phase: Phase
    closest: float
    progress: Share


def games_of(record, count):
    games = new_records(record, count, seats=3)
    games["world"]["players"]["unum"] = 1
    return games


def leaves(values):
    if values.dtype.names is None:
        yield values
    for name in values.dtype.names or ():
        yield from leaves(values[name])


def verdict(check, *arguments):
    try:
        check(*arguments)
    except ValueError as error:
        return str(error)


def test_the_quick_comparison_agrees_with_the_check_of_each_field():
    games, rng, verdicts = games_of(Hassle, BLOCK + 1), np.random.default_rng(0), []
    extremes = {"f": [math.nan, -2e15, 1.5, -0.5], "i": [-2, -1, 12, 127]}
    for values in (each for each in leaves(games) if each.dtype.kind in extremes):
        kept = values.flat[-1]
        values.flat[-1] = rng.choice(extremes[values.dtype.kind])
        verdicts.append(verdict(check_ranges, Hassle, games))
        assert verdicts[-1] == verdict(check_records, Hassle, games, LARGEST)
        values.flat[-1] = kept
    assert 20 < verdicts.count(None) < len(verdicts) - 20


def test_a_users_memory_is_held_only_to_the_ranges_that_it_declares():
    games = games_of(Own, 2)
    games["closest"] = math.inf, math.nan  # And no phase has been set yet.
    check_ranges(Own, games)
    for name, value in (("progress", 1.5), ("wanted", 2), ("start_distance", math.inf)):
        edited = games_of(Own, 2)
        edited[name][1] = value
        with pytest.raises(ValueError, match=f"{name} must be"):
            check_ranges(Own, edited)
