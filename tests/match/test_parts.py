"""Replacing a team's parts, for one side only."""

from typing import Annotated

import numpy as np
import pytest

from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import SEATS, Array, Record
from soccer_envs.skills.striking import Kick
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import PARTS
from soccer_envs.tasks.match import match


class Punts(Record):
    punt_speed: float = 2.0
    punts: Annotated[Array[int], SEATS]


@jit
def punt(game, params, seat, floor):
    game.punts[seat] += 1
    return Kick(game.world.players[seat].side * 50.0, 0.0, game.punt_speed, 1.0, 1.0)


def test_a_compiled_part_has_its_own_memory_and_an_option_for_each_game():
    team = Team(passing=punt, records=(Punts,))
    runner = Runner(
        "match", 2, left=2, right=2, actions="continuous", agents=(), left_team=team,
        punt_speed=[0.8, 2.0], noise=False,
    )  # fmt: skip
    runner.reset(seed=0)
    while not runner.games["tally"]["kicks"].all():
        runner.step(np.zeros((2, 0, 5)))
    assert runner.games["world"]["ball"]["vx"] == pytest.approx([0.8 * 0.94, 2.0 * 0.94])
    for _ in range(300):
        runner.step(np.zeros((2, 0, 5)))
    punts = runner.games["punts"]
    assert punts[:, :2].sum() > 2 and not punts[:, 2:].any()
    runner.reset(seed=0)
    assert not runner.games["punts"].any()


def test_every_part_is_asked_and_only_for_its_own_side():
    asked = {name: set() for name in PARTS}

    def spy(name):
        @jit
        def part(game, params, seat, *rest):
            asked[name].add(int(game.world.players[seat].side))
            return getattr(Team(), name)(game, params, seat, *rest)

        return part

    game = PlainGame(match(3, 3, right_team=Team(**{name: spy(name) for name in PARTS})))
    for _ in range(1000):
        game.cycle()
        if all(asked.values()):
            break
    assert asked == {name: {-1} for name in PARTS}


def test_faulty_parts_are_refused_by_name():
    class Clashing(Record):
        shaping: float = 1.0

    with pytest.raises(TypeError, match="marking part must be a function marked with @jit"):
        Team(marking=lambda game, params, seat, x, y: (x, y))
    with pytest.raises(TypeError, match=r"blocking part must take \(game, params, seat\)"):
        Team(blocking=punt)
    with pytest.raises(TypeError, match="tuple of Record classes"):
        Team(records=Punts)
    with pytest.raises(ValueError, match="Clashing declares fields that are taken"):
        match(left_team=Team(records=(Clashing,)))
