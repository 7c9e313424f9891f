"""Worked examples of the rules that the sample recordings hold little or nothing of."""

import pytest

from soccer_envs.sim.commands import (
    catch_command,
    dash_command,
    kick_command,
    move_command,
    tackle_command,
)
from soccer_envs.sim.modes import mode_word, parse_mode, restart_side
from soccer_envs.sim.physics.catching import catch_probability
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.referee import (
    Notice,
    award,
    is_marked_offside,
    offside_line,
    start_match,
    was_called,
)
from soccer_envs.sim.referee.restarts import stop_play
from soccer_envs.sim.world import LEFT, RIGHT, Mode, holds_ball, put, seat_of_shirt

SURE = {"foul_detect_probability": 1.0}


def foul_from_behind(game, x):
    """l2 runs through r2, who has the ball, at `x`."""
    put(game.players["l2"], x, 5.0)
    put(game.players["r2"], x + 0.61, 5.0)
    game.play(r2=dash_command(0.0))
    put(game.ball, x + 1.0, 5.0)
    return game.play(l2=tackle_command(0.0, True))


@pytest.mark.parametrize(
    ("x", "spot", "restart"),
    [
        (10.0, (10.0, 5.0), "free_kick_r"),
        (40.0, (36.0, 20.16), "free_kick_r"),
        (-40.0, (-40.0, 5.0), "indirect_free_kick_r"),
        (-50.0, (-47.0, 5.0), "indirect_free_kick_r"),
    ],
)
def test_where_a_foul_is_taken(scene, x, spot, restart):
    game = scene((0, 0), params=SURE, l2=(0, 0, 0), r2=(0, 0, 0))
    assert foul_from_behind(game, x) == ["foul_charge_l", "yellow_card_l_2"]
    assert (game.ball.x, game.ball.y) == pytest.approx(spot)
    assert (game.players["r2"].charged, game.players["l2"].tackle) == (4, 0)
    assert restart_side(game.world) == RIGHT
    assert game.play(29) == []
    assert game.play() == [restart]


def test_a_second_yellow_card_sends_the_player_off(scene):
    game = scene((0, 0), params=SURE, l2=(0, 0, 0), r2=(0, 0, 0))
    offender = game.players["l2"]
    offender.yellow_card = True
    assert foul_from_behind(game, 10.0)[1:] == ["yellow_card_l_2", "red_card_l_2"]
    assert was_called(game.world, Notice.RED_CARD)
    game.play(3, l2=dash_command(100.0))
    assert offender.red_card and not offender.active
    assert (offender.x, offender.y) == (-6.0, -37.0)


def test_no_goal_counts_straight_from_an_indirect_free_kick(scene):
    for mode, call in ((Mode.FREE_KICK, "goal_l_1"), (Mode.INDIRECT_FREE_KICK, "goal_kick_r")):
        game = scene((47, 0), l2=(46.4, 0, 0))
        award(game.world, mode, LEFT, game.params)
        assert game.play(l2=kick_command(100.0, 0.0)) + game.play(3) == ["play_on", call]


def test_a_ball_placed_by_a_task_can_score_in_the_first_cycle(scene):
    game = scene((52.0, 7.5), l2=(0, 0, 0))
    game.ball.vx, game.ball.vy = 0.7, -2.5
    assert game.play() == ["goal_l_1"]


def test_the_offside_line_is_the_second_last_opponent_or_the_ball(scene):
    game = scene((5, 0), l2=(4.5, 0, 0), l3=(31, 9, 0), r1=(50, 0, 0), r2=(30, -9, 0))
    assert (offside_line(game.world, LEFT), offside_line(game.world, RIGHT)) == (30.0, 0.0)
    game.play(l2=kick_command(10.0, 0.0))
    assert [is_marked_offside(game.world, seat) for seat in range(4)] == [False, True, False, False]
    assert seat_of_shirt(game.world, game.world.referee.toucher) == 0
    game.ball.x = 40.0
    assert offside_line(game.world, LEFT) == 40.0


def test_a_goalie_moves_twice_with_the_ball(scene):
    game = scene((49, 0), r1=(50, 0, 180))
    assert game.play(r1=catch_command(0.0)) == ["goalie_catch_ball_r", "free_kick_r"]
    for y in (1.0, 2.0, 3.0):
        game.play(r1=move_command(-40.0, y))
    assert holds_ball(game.world, game.players["r1"])
    assert (game.ball.x, game.ball.y) == pytest.approx((40.0 - 0.385, -2.0))


def test_without_a_referee_a_catch_moves_the_goalie_but_does_not_stop_play(scene):
    game = scene((49, 0), physics=play_cycle, r1=(50, 0, 180))
    game.play(r1=catch_command(0.0))
    assert game.players["r1"].touched and game.world.mode == Mode.PLAY_ON
    assert game.players["r1"].x == pytest.approx(49.385)


def test_a_stretched_catch_fades_with_distance(scene):
    game = scene((0, 0), l1=(0, 0, 0))
    game.params.types[0].catchable_area_l_stretch = 1.25
    for x, expected in ((-0.1, 0.0), (0.9, 1.0), (1.2, 0.5), (1.51, 0.0)):
        game.ball.x = x
        chance = catch_probability(game.players["l1"], game.ball, 0.0, game.params)
        assert chance == pytest.approx(expected)


def test_a_match_runs_by_itself_and_players_may_move_at_half_time(scene):
    game = scene((9, 9), params={"half_time": 2}, l2=(-20, 0, 0), r2=(20, 0, 0))
    start_match(game.world, game.params)
    assert (game.world.mode, game.world.mode_side, game.ball.x) == (Mode.KICK_OFF, LEFT, 0.0)
    assert game.play(20, l2=dash_command(100.0, 90.0)) == ["half_time", "before_kick_off"]
    assert game.play(10, r2=move_command(-1.0, 2.0)) == ["kick_off_r"]
    assert (game.players["r2"].x, game.players["r2"].y) == (1.0, -2.0)
    assert game.players["l2"].stamina == 8000.0
    assert game.play(25) == ["time_up", "time_over"]
    assert game.world.time == 40


def test_half_time_is_not_missed_when_a_wait_ends_on_it(scene):
    game = scene((52, 0), params={"half_time": 2}, l2=(-20, 0, 0))
    game.world.time, game.ball.vx = 18, 1.0
    assert game.play(53) == ["goal_l_1", "kick_off_r", "half_time", "before_kick_off"]
    assert game.world.time == 20


def test_a_world_from_the_second_half_just_plays_on(scene):
    game = scene((0, 0), l2=(-20, 0, 0))
    game.world.time = 4321
    assert game.play(3) == []


def test_neither_seat_is_favoured_when_the_order_of_commands_decides(scene):
    """Of two kicks of equal strength, the one served last is the last touch."""
    touchers = []
    for seed in range(200):
        game = scene((0, 0), seed=seed, l2=(-0.5, 0, 0), r2=(0.5, 0, 180))
        game.play(l2=kick_command(0.0, 0.0), r2=kick_command(0.0, 0.0))
        touchers.append(game.world.referee.toucher)
    assert 70 < touchers.count(2) == 200 - touchers.count(-2) < 130


def test_mode_words():
    assert parse_mode("goal_kick_r") == (Mode.GOAL_KICK, RIGHT)
    assert parse_mode("goal_l_12") == parse_mode("goal_l") == (Mode.GOAL, LEFT)
    assert parse_mode("before_kick_off") == (Mode.BEFORE_KICK_OFF, 0)
    assert parse_mode("drop_ball") is parse_mode("play_on_l") is parse_mode("kick_in") is None
    assert mode_word(Mode.GOALIE_CATCH_BALL, LEFT) == "goalie_catch_ball_l"


def test_a_tackle_that_restarts_play_after_a_catch_fault_marks_offside(scene):
    game = scene((5, 0), l2=(4.5, 0, 0), l3=(31, 9, 0), r1=(50, 0, 0), r2=(30, -9, 0))
    stop_play(game.world, Mode.CATCH_FAULT, RIGHT)
    assert game.play(l2=tackle_command(0.0)) == ["play_on"]
    assert is_marked_offside(game.world, 1)


@pytest.mark.parametrize("y", [0.0, 3.0, 20.0])
def test_a_player_who_rests_on_the_goal_line_stays_there(scene, y):
    """After 400 cycles the square of its speed underflows, which must not look like a post."""
    game = scene((0, 0), physics=play_cycle, r1=(52.4, y, 90 if y < 7 else -90))
    game.play(r1=dash_command(50.0))
    game.play(450)
    assert (game.players["r1"].x, abs(game.players["r1"].y - y)) == pytest.approx((52.4, 0.5))
