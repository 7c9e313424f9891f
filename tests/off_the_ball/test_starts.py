"""What the starts in open play hand on to an episode's first cycle."""

import pytest

from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.sim.commands import kick_command, no_command
from soccer_envs.sim.world import can_kick, type_of
from soccer_envs.tasks.marking import marking
from soccer_envs.tasks.pass_selection import pass_selection
from soccer_envs.tasks.positioning import positioning


@pytest.mark.parametrize("factory", [marking, positioning, pass_selection])
def test_a_heterogeneous_player_starts_with_its_own_types_effort(factory):
    scene = PlainGame(factory(size=5), heterogeneous=True)
    players = scene.world.players
    assert list(players["effort"]) == [type_of(it, scene.params).effort_max for it in players]
    assert players["effort"].min() < 1.0


def test_a_pass_in_the_first_cycle_is_measured_from_the_ball():
    scene = PlainGame(positioning(size=5))
    world, params = scene.world, scene.params
    start = world.ball.x, world.ball.y
    commands = [
        kick_command(50.0, 0.0) if can_kick(player, world.ball, params) else no_command()
        for player in world.players
    ]
    scene.task.physics(world, commands, params)
    scene.survey()
    scene.task.judge(scene.game, params, scene.game.rewards)
    assert (scene.game.tally.pass_x, scene.game.tally.pass_y) == start


def test_an_option_that_could_do_nothing_is_refused():
    with pytest.raises(ValueError, match="Unknown option 'act_every'"):
        Runner("pass_selection", act_every=4)
