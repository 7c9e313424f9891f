"""Kicking, holding, dribbling, passing, shooting and clearing, with noise on."""

import math

import numpy as np
import pytest

from scenes import PARAMS, advance, scene
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.geometry import distance, heading, polar, speed
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.sim.world import LEFT, RIGHT, can_kick
from soccer_envs.skills.carrying import hold, plan_carry
from soccer_envs.skills.chasing import receive
from soccer_envs.skills.dribbling import follow_touch, make_touch
from soccer_envs.skills.kicking import kick_to_velocity, strongest_kick, top_speed
from soccer_envs.skills.passing import plan_direct_pass, plan_leading_pass
from soccer_envs.skills.prospects import lane, roll_time, size_up
from soccer_envs.skills.shooting import plan_clearance, plan_shot
from soccer_envs.skills.striking import NEVER, kick_at, kick_to


def at_feet(seed, *others, x=0.0, y=0.0, side=LEFT):
    """The ball anywhere in reach of the first player, who faces anywhere."""
    rng = np.random.default_rng(seed)
    dx, dy = polar(rng.uniform(0.45, 1.0), rng.uniform(-180, 180))
    world = scene(seed, (x + dx, y + dy), (side, x, y, rng.uniform(-180, 180)), *others)
    return world, world.players[0], world.ball


def play_kick(world, x, y, first_speed):
    """Kick until the ball is out of reach, and return the number of kicks."""
    player, kicks = world.players[0], 0
    while can_kick(player, world.ball, PARAMS) and kicks < 10:
        advance(world, kick_at(player, world.ball, x, y, first_speed, PARAMS))
        kicks += 1
    return kicks


def first_to_ball(world):
    """Everybody but the kicker goes for the ball. The seat that gets it."""
    for _ in range(60):
        chases = [receive(each, world.ball, 0.935, 0.0, PARAMS) for each in world.players[1:]]
        advance(world, no_command(), *chases)
        for seat in reversed(range(1, len(world.players))):
            if can_kick(world.players[seat], world.ball, PARAMS):
                return seat
    return None


def situation(world, may_tee=False):
    return size_up(world, world.players[0], may_tee, PARAMS)


@pytest.mark.parametrize("seed", range(10))
def test_one_kick_gives_the_top_speed_that_was_promised(seed):
    world, player, ball = at_feet(seed)
    ball.vx, ball.vy = 0.3, -0.8
    promised = top_speed(ball, 1.0, 0.0, strongest_kick(player, ball, PARAMS), PARAMS)
    advance(world, command := kick_to_velocity(player, ball, promised, 0.0, PARAMS))
    assert command.first == pytest.approx(100.0)
    assert math.hypot(ball.vx / 0.94 - promised, ball.vy / 0.94) < 0.3


def test_several_kicks_reach_a_speed_that_one_cannot():
    single, reached, kicks, errors = [], [], [], []
    for seed in range(40):
        world, player, ball = at_feet(seed)
        single.append(top_speed(ball, 1.0, 0.0, strongest_kick(player, ball, PARAMS), PARAMS))
        kicks.append(play_kick(world, 40.0, 0.0, 2.9))
        reached.append(speed(ball) / 0.94)
        errors.append(abs(heading(ball.vx, ball.vy)))
    assert np.mean(single) < 2.2 and np.mean(reached) > 2.65
    assert max(kicks) <= 4 and max(errors) < 8.0


def test_a_ball_kicked_to_a_point_stops_near_it():
    misses = []
    for seed in range(20):
        world, player, ball = at_feet(seed)
        while can_kick(player, ball, PARAMS):
            advance(world, kick_to(player, ball, 12.0, -16.0, 0.0, PARAMS))
        misses.append(math.hypot(ball.x + ball.vx / 0.06 - 12.0, ball.y + ball.vy / 0.06 + 16.0))
    assert np.median(misses) < 1.0 and max(misses) < 3.0


@pytest.mark.parametrize(("first_speed", "cycles"), [(3.0, 1), (2.5, 8), (1.5, 15), (2.0, 25)])
def test_roll_time_agrees_with_the_geometric_series(first_speed, cycles):
    rolled = sum(first_speed * 0.94**cycle for cycle in range(cycles))
    assert roll_time(first_speed, rolled, PARAMS) == pytest.approx(cycles, rel=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_a_held_ball_stays_in_reach_and_away_from_an_opponent(seed):
    world, player, ball = at_feet(seed, (RIGHT, 1.4, 0.0, 180.0))
    for _ in range(20):
        advance(world, hold(world, player, PARAMS))
        assert can_kick(player, ball, PARAMS)
    assert distance(world.players[1], ball) > 1.7


def test_a_dribbler_keeps_the_ball_at_most_of_running_speed():
    gains = []
    for seed in range(10):
        (world, player, ball), left = at_feet(seed, x=-30.0), 0
        for _ in range(50):
            if left <= 0 and can_kick(player, ball, PARAMS):
                touch = plan_carry(world, player, 0.0, situation(world), NEVER, PARAMS).touch
                command, left = make_touch(world, player, touch, PARAMS), touch.cycles
            else:
                command = follow_touch(world, player, left, PARAMS)
            advance(world, command)
            left -= 1
            assert distance(player, ball) < 4.5
        gains.append((player.x + 30.0) / 50)
    assert np.mean(gains) > 0.69  # What helios-base gains unopposed.


def test_a_dribbler_does_not_run_into_an_opponent():
    world = scene(0, (0.6, 0), (LEFT, 0, 0), (RIGHT, 5, 0, 180))
    carry = plan_carry(world, world.players[0], 0.0, situation(world), NEVER, PARAMS)
    assert abs(carry.direction) > 45.0 and carry.touch.clearance > -0.5


def test_the_odds_of_a_lane_foretell_who_gets_the_ball():
    through = {True: [], False: []}
    for seed in range(120):
        rng = np.random.default_rng(seed)
        rival = (RIGHT, rng.uniform(3, 18), rng.uniform(-9, 9), rng.uniform(-180, 180))
        world = scene(seed, (0.6, 0), (LEFT, 0, 0), (LEFT, 18.6, 0, 180), rival)
        odds, _ = lane(world, LEFT, 1.0, 0.0, 2.4, 18.0, 0.0, PARAMS)
        if not 0.1 < odds < 0.9:
            advance(world, kick_to_velocity(world.players[0], world.ball, 2.4, 0.0, PARAMS))
            through[odds > 0.5].append(first_to_ball(world) == 1)
    assert min(map(len, through.values())) > 20
    assert np.mean(through[True]) > 0.9 and np.mean(through[False]) < 0.25


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize("plan", [plan_direct_pass, plan_leading_pass])
def test_passes_arrive(plan, side):
    gains = []
    for seed in range(10):
        others = (side, side * 12.0, 9.0, 90.0), (-side, side * 8.0, -9.0)
        world, player, ball = at_feet(seed, *others, side=side)
        kick = plan(world, player, world.players[1], situation(world, True), NEVER, PARAMS)
        play_kick(world, kick.x, kick.y, kick.speed)
        assert kick.odds > 0.8 and first_to_ball(world) == 1
        gains.append(side * ball.x - 12.0)
    assert np.mean(gains) > 4.0 if plan is plan_leading_pass else abs(np.mean(gains)) < 4.0


def test_a_covered_receiver_gets_poor_odds():
    world, player, _ = at_feet(0, (LEFT, 15, 0), (RIGHT, 8, 0.5))
    assert (
        plan_direct_pass(world, player, world.players[1], situation(world), NEVER, PARAMS).odds
        < 0.1
    )


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_shot_goes_for_the_open_corner_and_scores(side):
    goals = 0
    for seed in range(15):
        world, player, ball = at_feet(seed, (-side, side * 50.0, 3.0), x=side * 41.0, side=side)
        goalie = world.players[1]
        shot = plan_shot(world, player, situation(world), PARAMS)
        assert shot.y < -2.0
        play_kick(world, shot.x, shot.y, shot.speed)
        for _ in range(12):
            if not can_kick(goalie, ball, PARAMS):
                dive = receive(goalie, ball, 1.0, 0.0, PARAMS)
                advance(world, no_command(), dive, physics=play_refereed_cycle)
        goals += world.left_score + world.right_score
    assert goals >= 13


@pytest.mark.parametrize("seed", range(10))
def test_a_clearance_goes_far_and_past_the_opponents(seed):
    rivals = (RIGHT, -41.0, 0.0, 180.0), (RIGHT, -42.0, 4.0, 180.0)
    world, player, ball = at_feet(seed, *rivals, x=-45.0)
    kick = plan_clearance(world, player, situation(world), PARAMS)
    play_kick(world, kick.x, kick.y, kick.speed)
    assert speed(ball) > 1.3 and 20.0 < abs(heading(ball.vx, ball.vy)) < 105.0
    assert first_to_ball(world) and math.hypot(ball.x + 52.5, ball.y) > 18.0
