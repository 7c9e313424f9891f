"""Beliefs against the truth that they never see."""

import numpy as np
import pytest

from localisation import RECORDING, single_sight_errors
from soccer_envs.sim.commands import (
    View,
    dash_command,
    kick_command,
    no_command,
    tackle_command,
    turn_command,
    with_head,
)
from soccer_envs.sim.geometry import distance, length, wrap
from soccer_envs.sim.tracker.update import start_unaware
from soccer_envs.sim.vision.senses import Detail
from soccer_envs.sim.world import LEFT, Mode, put


def speed_error(believed, true):
    return length(believed.vx - true.vx, believed.vy - true.vy)


def test_one_sight_of_the_real_server_places_the_player():
    errors = single_sight_errors(RECORDING)
    for view in ("narrow", "normal", "wide"):
        metres, degrees = np.median(errors[view], axis=0)
        assert metres < 0.1 and degrees < 0.5


def test_sights_come_when_the_latest_view_width_has_been_waited_for(scene):
    game, sights = scene(), []
    for view in [View.WIDE] * 5 + [View.NARROW] * 2 + [View.NORMAL] * 2:
        game.play(view=view)
        sights.append(int(game.senses.sees))
    assert sights == [0, 0, 1, 0, 0, 1, 1, 0, 1]


def test_dead_reckoning_between_wide_sights(scene):
    game, rng, errors = scene(ball=(40, 30), view=View.WIDE), np.random.default_rng(0), []
    for _ in range(150):
        command = (
            dash_command(100.0) if rng.random() < 0.7 else turn_command(rng.uniform(-180, 180))
        )
        game.play(with_head(command, rng.uniform(-60, 60), View.UNCHANGED))
        me = game.believed.players[0]
        errors.append((distance(me, game.me), abs(wrap(me.body - game.me.body))))
        assert (me.neck, me.stamina, me.recovery) == (
            game.me.neck,
            game.me.stamina,
            game.me.recovery,
        )
    assert (np.quantile(errors, 0.9, axis=0) < (0.15, 3.0)).all()


def test_a_player_that_is_moved_finds_itself_at_the_next_sight(scene):
    game = scene()
    put(game.me, -30.0, 12.0)
    game.me.body = 140.0
    game.play()
    assert distance(game.believed.players[0], game.me) < 0.3
    assert game.believed.players[0].body == pytest.approx(140.0, abs=0.6)


def test_a_player_that_knows_nothing_learns_what_it_sees(scene):
    game = scene(ball=(8, 1), others=[(12, -2), (-12, 0)])
    start_unaware(game.belief, 0, game.blank)
    game.play()
    assert distance(game.believed.ball, game.ball) < 0.6
    assert distance(game.believed.players[1], game.world.players[1]) < 0.8
    assert list(game.believed.players["confidence"]) == [1, 1, 0]


def test_the_own_kick_is_followed_unseen(scene):
    errors = []
    for seed in range(9):
        game = scene(ball=(0.5, 0.0), seed=seed)
        game.play(kick_command(80.0, 150.0))
        for _ in range(5):
            game.play()
        assert game.senses.ball.detail == Detail.UNSEEN
        assert 0.5 < game.believed.ball.confidence < 1.0
        errors.append(distance(game.believed.ball, game.ball) / distance(game.me, game.ball))
    assert np.median(errors) < 0.05  # About the noise of a kick and of rolling.


def test_a_kick_by_another_is_known_at_once(scene):
    game = scene(ball=(8, 0), others=[(7.4, 0.0)])
    game.play(None, kick_command(70.0, 100.0))
    assert speed_error(game.believed.ball, game.ball) < 0.1
    assert distance(game.believed.ball, game.ball) < 0.45


@pytest.mark.parametrize("seed", range(5))
def test_a_ball_behind_the_back_gets_a_velocity_from_its_places(scene, seed):
    game = scene(ball=(-1.5, -2.5), seed=seed)
    game.ball.vy = 0.8  # Unknown to the player.
    for _ in range(4):
        game.play()
        assert game.senses.ball.detail == Detail.CLOSE
    assert speed_error(game.believed.ball, game.ball) < 0.12


def test_a_ball_that_hits_the_player_is_known_to_stop_without_a_sight(scene):
    game = scene(ball=(1.7, 0.0), view=View.WIDE)
    game.ball.vx = -1.5
    game.know()
    game.play()
    assert game.senses.hit_ball and not game.senses.sees
    assert distance(game.believed.ball, game.ball) < 0.2
    assert speed_error(game.believed.ball, game.ball) < 0.03


def test_players_too_far_for_a_number_keep_their_tracks(scene):
    game = scene(others=[(45, -14), (46, -5), (48, 5), (45, 14)])
    game.world.players["body"][1:] = 90.0
    for _ in range(10):
        game.play(None, *[dash_command(100.0)] * 4)
        assert game.senses.player_count == 4 and not game.senses.players["unum"][:4].any()
    for believed, true in zip(game.believed.players, game.world.players, strict=True):
        assert distance(believed, true) < 2.6


def test_what_should_be_visible_but_is_not_is_forgotten(scene):
    game = scene(ball=(10, 0), others=[(15, 2), (-15, 0)])
    put(game.ball, -20.0, 20.0)
    put(game.world.players[1], -20.0, -20.0)
    game.play()
    assert game.believed.ball.confidence == game.believed.players[1].confidence == 0.0
    assert game.believed.players[2].confidence == 0.95


def test_a_seen_tackle_freezes_the_believed_player(scene):
    game = scene(others=[(5, 0)])
    game.play(None, tackle_command(0.0))
    game.play(turn_command(180.0))
    assert game.believed.players[1].tackle == game.world.players[1].tackle == 8


def test_the_referee_tells_where_an_unseen_ball_lies(scene):
    game = scene(ball=(-50, 20))
    game.world.mode, game.world.mode_side = Mode.GOAL_KICK, LEFT
    put(game.ball, -47.0, 9.16)
    game.play(no_command())
    assert distance(game.believed.ball, game.ball) < 1e-9
    assert (game.believed.mode, game.believed.mode_side) == (Mode.GOAL_KICK, LEFT)
