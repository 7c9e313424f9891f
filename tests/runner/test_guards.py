"""A user's task may be wrong in any way, and gets an error in place of corrupted memory."""

import math
from dataclasses import replace
from enum import IntEnum
from typing import Annotated

import numpy as np
import pytest

import fetch_task
import soccer_policies
from fetch_task import FEATURES, FETCH, Fetch
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner.guards import needs_checks
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array
from soccer_envs.sim.world import kick_reach
from soccer_envs.skills.team import Team
from soccer_envs.tasks.definition import Continuous, Feature, Game, Outcome, Seat, teams
from soccer_envs.tasks.hassle import hassle


class Fault(IntEnum):
    NONE = 0
    LONG_OBSERVATION = 1
    SHORT_OBSERVATION = 2
    LONG_MASK = 3
    SEAT = 4
    OWN_ARRAY = 5
    INSIDE_THE_PACKAGE = 6
    REWARD_SEAT = 7
    NAN_REWARD = 8
    NO_OUTCOME = 9


class Faulty(Fetch):
    fault: Fault = Fault.NONE
    notes: Annotated[Array[float], 2]


@jit
def observe(game, params, seat, out):
    if game.fault != Fault.SHORT_OBSERVATION:
        fetch_task.observe(game, params, seat, out)
    if game.fault == Fault.LONG_OBSERVATION:
        out[2] = 1.0
    if game.fault == Fault.SEAT:
        game.world.players[seat + 1].x = 0.0
    if game.fault == Fault.OWN_ARRAY:
        game.notes[-3] = 1.0
    if game.fault == Fault.INSIDE_THE_PACKAGE:
        game.world.players[0].type = 18
        out[0] = kick_reach(game.world.players[0], params)


@jit
def mask(game, params, seat, out):
    out[3 if game.fault == Fault.LONG_MASK else 1] = 1


@jit
def judge(game, params, rewards):
    if game.fault == Fault.REWARD_SEAT:
        rewards[1] += 1.0
    if game.fault == Fault.NAN_REWARD:
        rewards[0] = math.nan
    return 57 if game.fault == Fault.NO_OUTCOME else 0


FAULTY = replace(FETCH, name="faulty", game=Faulty, observe=observe, mask=mask, judge=judge)


def failure(fault, error):
    runner = Runner(FAULTY, 3, fault=["none", fault, "none"])
    with pytest.raises(error) as caught:
        runner.reset(0)
        runner.step([[0]] * 3)
    runner.reset(0, options={"fault": Fault.NONE})
    assert runner.step([[0]] * 3).masks.tolist() == [[[0, 1, 0]]] * 3
    return caught


@pytest.mark.parametrize(
    ("fault", "line"),
    [
        ("long_observation", "out[2] = 1.0"),
        ("long_mask", "out[3 if"),
        ("seat", "players[seat + 1]"),
        ("own_array", "notes[-3]"),
        ("inside_the_package", "params.types["),
        ("reward_seat", "rewards[1]"),
    ],
)
def test_an_index_out_of_bounds_is_an_error_at_its_line(fault, line):
    last = failure(fault, IndexError).traceback[-1]
    assert line in last.path.read_text("utf-8").splitlines()[last.lineno]


@pytest.mark.parametrize(
    ("fault", "message"),
    [("short_observation", "unwritten"), ("nan_reward", "NaN"), ("no_outcome", "no Outcome")],
)
def test_an_unsound_result_is_an_error_that_names_its_hook(fault, message):
    failure(fault, ValueError).match(f"hook of 'faulty' .*{message}")


@jit
def forgets_to_return(game, params, *rest):
    pass


@jit
def sometimes_returns(game, params, rewards):
    if game.cycle > 3:
        return Outcome.SUCCESS


@jit
def returns_a_flag(game, params, rewards):
    return game.cycle > 3


@pytest.mark.parametrize(
    ("hook", "function", "message"),
    [
        ("commands", forgets_to_return, "a command; it returns none"),
        ("decides", forgets_to_return, "True or False"),
        ("judge", sometimes_returns, "an Outcome; it returns None on some path"),
        ("judge", returns_a_flag, "an Outcome; it returns bool"),
    ],
)
def test_a_hook_that_returns_the_wrong_type_is_named(hook, function, message):
    runner = Runner(replace(FAULTY, **{hook: function}))
    runner.started = True  # Spares the test the compiling of a reset.
    with pytest.raises(TypeError, match=f"The {hook} hook of 'faulty' must always .*{message}"):
        runner.step([[0]])


def test_only_tasks_with_something_of_a_users_are_checked():
    for name in CATALOGUE:
        assert not needs_checks(Runner(name).task)
    assert not needs_checks(Runner(hassle, vision="limited", observation="state").task)
    assert not needs_checks(soccer_policies.load("pass_selection").games(1).task)
    assert needs_checks(Runner("match", left_team=Team(blocking=forgets_to_return)).task)
    shortened = replace(hassle(), features=FEATURES)
    assert needs_checks(shortened) and needs_checks(Runner(shortened, vision="limited").task)


def test_the_switch_checks_a_built_in_task_whose_unchecked_kernel_is_on_disk(monkeypatch):
    Runner("hassle").reset(0)
    monkeypatch.setattr("numba.core.config.BOUNDSCHECK", 1)  # As NUMBA_BOUNDSCHECK=1 sets it.
    runner = Runner(hassle())
    runner.reset(0)
    runner.games["world"]["players"]["type"] = 18
    with pytest.raises(IndexError):
        runner.reset(mask=[False])


class Labelled(Game):
    label: str = "a"


class Stepping(Game):
    steps: int = 5


class Noisy(Game):
    noise: bool = True


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"place": print}, "marked with @jit"),
        ({"game": dict}, "subclass of Game"),
        ({"game": Labelled}, "Labelled.label must be a float"),
        ({"game": Stepping}, "Every game has a field 'steps'"),
        ({"game": Noisy}, "Every task has the option 'noise'"),
        ({"seats": ()}, "at least one Seat"),
        ({"seats": teams(12, 0)}, "from 1 to 11"),
        ({"seats": (Seat("a", 1, 1, actions=0),)}, "seat's actions must be at least 1"),
        ({"agents": "left_1"}, "agents must be a tuple"),
        ({"agents": ("left_2",)}, "Unknown seat"),
        ({"actions": 0}, "actions must be at least 1"),
        ({"actions": 2.0}, "actions must be a whole number"),
        ({"actions": Continuous(0)}, "size of continuous actions"),
        ({"actions": Continuous(1), "mask": mask}, "have no mask"),
        ({"features": FEATURES[0]}, "at least one Feature"),
        ({"states": 4}, "only feature runs from 0 to 3"),
        ({"max_cycles": 0}, "max_cycles must be"),
    ],
)
def test_an_unsound_declaration_is_refused(changes, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Runner(replace(FETCH, **changes))


@pytest.mark.parametrize("numbers", [(1, 1, 1), (0, math.inf, 1), (math.nan, 1, 1), (0, 1, 0)])
def test_a_feature_needs_finite_bounds(numbers):
    with pytest.raises(ValueError, match="finite low < high"):
        Feature("x", *numbers[:2], "m", numbers[2])


def test_an_option_holds_what_its_dtype_can():
    class Small(Fetch):
        level: Annotated[int, np.int8] = 1
        gain: Annotated[float, np.float32] = 1.0

    assert Runner(replace(FETCH, game=Small), gain=0.5).games["gain"] == 0.5
    with pytest.raises(ValueError, match="level must be between -128 and 127"):
        Runner(replace(FETCH, game=Small), level=300)
