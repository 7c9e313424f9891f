"""What the look-around skill promises, with noise on."""

import numpy as np
import pytest

from soccer_envs.sim.commands import dash_command, turn_command
from soccer_envs.sim.geometry import distance, polar
from soccer_envs.sim.world import put


@pytest.mark.parametrize("direction", range(-165, 180, 30))
def test_a_lost_ball_is_found_anywhere_without_turning_the_body(scene, direction):
    game = scene(ball=(10.0, 0.0))
    put(game.ball, *polar(20.0, direction))
    for _ in range(9):
        game.play(look=True)
    assert distance(game.believed.ball, game.ball) < 1.5


def test_the_ball_stays_in_view_of_a_player_that_runs_and_turns(scene):
    game, rng, ages = scene(ball=(8.0, -6.0)), np.random.default_rng(0), []
    game.ball.vy = 1.0
    for _ in range(80):
        turn = turn_command(rng.uniform(-120, 120))
        game.play(turn if rng.random() < 0.3 else dash_command(60.0), look=True)
        ages.append(game.belief.ball_age)
    assert np.mean(ages) < 1.2 and max(ages) <= 5


def test_players_on_every_side_are_looked_at_in_turn(scene):
    game = scene(ball=(6.0, 0.0), others=[polar(10.0, angle) for angle in (-100, -50, 50, 100)])
    oldest = 0
    for _ in range(60):
        game.play(look=True)
        oldest = max(oldest, game.belief.tracks["age"].max())
        assert game.belief.ball_age <= 2
    assert oldest <= 15
