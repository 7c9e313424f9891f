"""Running, intercepting, tackling and keeping goal, each against the simulator with noise on."""

import math

import numpy as np
import pytest

from scenes import PARAMS, advance, scene
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import distance, polar, speed
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.sim.world import LEFT, RIGHT, Mode, can_kick, kick_reach
from soccer_envs.skills.chasing import NOBODY, SLACK, fastest, receive
from soccer_envs.skills.goalkeeping import guard, guard_point, keep_goal
from soccer_envs.skills.interception import HORIZON, intercept, meet_ball
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.tackling import aimed_tackle

REACH = 0.935


def rolling_ball(seed):
    rng = np.random.default_rng(seed)
    ball = (0.0, 0.0, *polar(rng.uniform(0.3, 2.5), rng.uniform(-180, 180)))
    return scene(seed, ball, (LEFT, *rng.uniform(-10, 10, 2), rng.uniform(-180, 180)))


def cycles_to_ball(world, skill):
    for cycle in range(1, 80):
        advance(world, skill(world.players[0], world.ball))
        if can_kick(world.players[0], world.ball, PARAMS):
            return cycle
    return math.inf


@pytest.mark.parametrize("seed", range(15))
def test_go_to_comes_to_rest_at_the_point_without_dawdling(seed):
    rng = np.random.default_rng(seed)
    world, (x, y) = (
        scene(seed, (40, 30), (LEFT, 0, 0, rng.uniform(-180, 180))),
        rng.uniform(-15, 15, 2),
    )
    player = world.players[0]
    for _ in range(int(1.15 * math.hypot(x, y)) + 10):
        advance(world, command := go_to(player, x, y, 0.3, 100.0, PARAMS))
    assert command.kind == Kind.NONE
    assert math.hypot(player.x - x, player.y - y) < 0.35
    assert speed(player) < 0.03


def test_interception_takes_about_as_long_as_predicted():
    late = []
    for seed in range(40):
        world = rolling_ball(seed)
        predicted = meet_ball(world.players[0], world.ball, REACH, 1, HORIZON, PARAMS).cycles
        taken = cycles_to_ball(world, lambda player, ball: intercept(player, ball, REACH, PARAMS))
        late.append(taken - predicted)
    assert np.isfinite(late).all()
    assert abs(np.median(late)) <= 1


def test_a_sidestep_meets_a_ball_that_a_turn_would_miss():
    def stepping(player, ball):
        return receive(player, ball, REACH, 0.0, PARAMS)

    def turning(player, ball):
        return intercept(player, ball, REACH, PARAMS)

    for seed in range(10):
        close_pass = (seed, (2.0, 1.1, -2.0, 0.0), (LEFT, 0, 0))
        assert cycles_to_ball(scene(*close_pass), stepping) == 1
    close_pass = (0, (2.0, 1.25, -2.0, 0.0), (LEFT, 0, 0))
    assert cycles_to_ball(scene(*close_pass), turning) > 5


@pytest.mark.parametrize("seed", range(60))
def test_the_bounds_never_hide_the_fastest_player(seed):
    rng = np.random.default_rng(seed)
    players = [(LEFT, *rng.uniform(-25, 25, 2), rng.uniform(-180, 180)) for _ in range(10)]
    world = scene(seed, (0, 0, *rng.uniform(-2, 2, 2)), *players)
    for player in world.players:
        player.vx, player.vy = polar(rng.uniform(0, 0.4), player.body)
    exact = [
        meet_ball(player, world.ball, kick_reach(player, PARAMS) - SLACK, 1, HORIZON, PARAMS).cycles
        for player in world.players
    ]
    seat, meeting = fastest(world, 0, 10, NOBODY, PARAMS)
    assert meeting.cycles == exact[seat] == min(exact)
    assert fastest(world, 0, 10, seat, PARAMS)[1].cycles == sorted(exact)[1]


@pytest.mark.parametrize("body", range(-180, 180, 30))
def test_a_tackle_in_front_of_goal_is_no_own_goal(body):
    dx, dy = polar(1.0, body)
    world = scene(body + 180, (-45 + dx, dy), (LEFT, -45, 0, body), (RIGHT, -30, 20))
    advance(world, aimed_tackle(world, world.players[0], PARAMS))
    assert world.players[0].touched
    for _ in range(40):
        advance(world, physics=play_refereed_cycle)
    assert world.right_score == 0


def test_a_tackle_at_the_other_end_is_a_shot():
    world = scene(0, (45.8, 0), (LEFT, 45, 0), (RIGHT, 30, 20))
    advance(world, aimed_tackle(world, world.players[0], PARAMS))
    for _ in range(10):
        advance(world, physics=play_refereed_cycle)
    assert world.left_score == 1


def face_shot(seed, side, hands=True, moves=True):
    """A shot at full speed from 22 m, after the goalie has had time to take its place."""
    rng = np.random.default_rng(seed)
    x, y, target = -side * 30.5, rng.uniform(-10, 10), rng.uniform(-6, 6)
    world = scene(seed, (x, y), (side, -side * 50.0, 0))
    goalie, ball = world.players[0], world.ball
    goalie.goalie = True
    for _ in range(15):
        advance(world, guard(goalie, x, y, PARAMS))
    assert math.dist((goalie.x, goalie.y), guard_point(side, x, y, PARAMS)) < 0.7
    ball.vx, ball.vy = polar(2.6, math.degrees(math.atan2(target - y, -side * 22.0)))
    advance(world)
    while world.mode == Mode.PLAY_ON and (hands or distance(goalie, ball) > 1.085):
        command = keep_goal(goalie, ball, -side * 70.0, 0.0, HORIZON, hands, PARAMS)
        assert hands or command.kind != Kind.CATCH
        advance(world, *[command][:moves], physics=play_refereed_cycle)
    return world.mode


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_the_goalie_catches_long_shots_that_would_go_in(side):
    assert sum(face_shot(seed, side, moves=False) == Mode.GOAL for seed in range(20)) >= 17
    assert sum(face_shot(seed, side) == Mode.GOALIE_CATCH_BALL for seed in range(20)) >= 17


def test_the_goalie_meets_a_back_pass_with_its_feet():
    assert sum(face_shot(seed, LEFT, hands=False) == Mode.PLAY_ON for seed in range(10)) >= 8
