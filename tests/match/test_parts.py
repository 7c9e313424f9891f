"""Replacing a team's parts, for one side only."""

from typing import Annotated

import pytest

from markdown_pages import ROOT, blocks_of, run_block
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
    """With the page's example, whose kernel is compiled anyway."""
    page, example = ROOT / "docs" / "agent.md", {"__name__": __name__}
    run_block(page, blocks_of(page, "python")[0], example)
    eager = Runner("match", 2, agents=(), left_team=example["team"], eagerness=[0.0, 0.1])
    plain = Runner("match", agents=())
    eager.play(seed=[0, 0]), plain.play(seed=0)
    balls = eager.games["world"]["ball"]["x"]
    assert balls[0] == plain.games["world"]["ball"]["x"][0] != balls[1]
    thoughts = eager.games["thoughts"]
    assert thoughts[:, :11].sum() > 2 and not thoughts[:, 11:].any()
    eager.reset(seed=0)
    assert not eager.games["thoughts"].any()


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
