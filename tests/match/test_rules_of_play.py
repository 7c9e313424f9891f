"""The scripted team's restarts and the task's hooks, on small scenes in plain Python."""

import numpy as np
import pytest

from scenes import PlainGame, set_ball
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.referee import Notice, award
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.match import action_names, match

MISHAPS = [Notice.DROP_BALL, Mode.FREE_KICK_FAULT, Mode.CATCH_FAULT, Mode.BACK_PASS]
FORMS = ["skills", "commands", "continuous"]


def in_play(task, ball, **options):
    game = PlainGame(task, **options)
    game.world.mode, game.world.mode_side = Mode.PLAY_ON, 0
    set_ball(game.world, *ball)
    game.survey()
    return game


def turn_round(world):
    """The same scene with the sides changed over, as seen from the other touchline."""
    half = len(world.players) // 2
    for name in ("x", "y", "vx", "vy"):
        world.ball[name] = -world.ball[name]
        world.players[name] = -np.roll(world.players[name], half)
    world.players["body"] = np.roll(world.players["body"], half) % 360.0 - 180.0
    for name in ("stamina", "tackle", "touched", "hit_ball"):
        world.players[name] = np.roll(world.players[name], half)
    world.mode_side = -world.mode_side


@pytest.mark.parametrize("size", range(1, 12))
def test_every_size_lines_up_legally_and_apart(size):
    world = PlainGame(match(size, 12 - size)).world
    players = world.players
    assert (players["side"] * players["x"] < 0).all()
    assert (np.hypot(players["x"], players["y"])[size:] > 9.45).all()
    assert np.hypot(players["x"][size - 1], players["y"][size - 1]) < 1.0
    gaps = np.hypot(*(players[axis][:, None] - players[axis] for axis in "xy"))
    assert np.sort(gaps)[:, 1].min() > 2.0
    assert players["goalie"].sum() == (size > 1) + (size < 11)


@pytest.mark.parametrize(("left", "right"), [(1, 1), (2, 2), (4, 3)])
@pytest.mark.parametrize(
    ("mode", "x", "y"),
    [
        (Mode.KICK_IN, -10.0, 34.0),
        (Mode.CORNER_KICK, 51.5, -33.0),
        (Mode.GOAL_KICK, -47.0, 9.16),
        (Mode.INDIRECT_FREE_KICK, 38.0, 2.0),
    ],
)
def test_set_pieces_are_taken_in_time_and_without_a_fault(left, right, mode, x, y):
    game = in_play(match(left, right), (x, y))
    put(game.world.players[left - 1], x - 6.0, 0.8 * y)
    award(game.world, mode, LEFT, game.params)
    game.survey()
    for _ in range(75):
        game.cycle()
    tally = game.game.tally
    assert tally.kicks > 0 and tally.calls[Mode.PLAY_ON] > 0
    assert not tally.calls[MISHAPS].any()


def test_a_goalie_catches_carries_the_ball_out_and_sends_it_upfield():
    game = in_play(match(4, 4), (-35.0, 1.0, -2.0, 0.0))
    put(game.world.players[1], -20.0, 10.0)
    while game.world.mode == Mode.PLAY_ON:
        game.cycle()
    assert game.world.mode == Mode.GOALIE_CATCH_BALL
    while game.world.mode != Mode.PLAY_ON:
        game.cycle()
    assert game.world.players[0].x > -40.0
    for _ in range(25):
        game.cycle()
    assert game.world.ball.x > -25.0 and not game.game.tally.calls[MISHAPS].any()


def test_a_player_beyond_the_line_comes_back_and_is_not_passed_to():
    game = in_play(match(3, 3), (0.0, 0.0))
    for player, (x, y) in zip(
        game.world.players[1:], [(-0.6, 0), (25, 0), (50, 0), (12, 25), (12, -25)], strict=True
    ):
        put(player, x, y)
    game.survey()
    game.command(2)
    assert game.game.minds[2].x < 12.0
    game.command(1)
    assert game.game.minds[1].carry_left > 0


@pytest.mark.parametrize("form", FORMS)
def test_both_sides_see_and_act_alike(form):
    task = match(4, 4, form)
    game, mirror, rng = PlainGame(task), PlainGame(task), np.random.default_rng(0)
    for cycle in range(60):
        game.cycle()
        if cycle % 6 != 5:
            continue
        mirror.game.minds = np.zeros_like(game.game.minds)
        game.game.minds = np.zeros_like(game.game.minds)
        mirror.game.world = game.world
        turn_round(mirror.world)
        mirror.survey()
        for seat in range(8):
            twin = (seat + 4) % 8
            assert game.features(seat) == pytest.approx(mirror.features(twin), abs=1e-6)
            action = rng.uniform(-1, 1, 5) if form == "continuous" else rng.integers(task.actions)
            for each in (action, None):
                assert game.command(seat, each) == pytest.approx(
                    mirror.command(twin, each), abs=1e-5
                )


def test_features_say_what_their_names_say():
    game = in_play(match(2, 3), (10.0, 5.0, 1.0, 0.0))
    game.world.left_score, game.world.time = 2, 1500
    for player, (x, y) in zip(
        game.world.players, [(-50, 0), (0, 3), (50, 0), (14, 2), (20, -8)], strict=True
    ):
        put(player, x, y)
    game.world.players[4].active = False
    game.survey()
    seen = game.features(3)
    expected = {
        "x": -14, "y": -2, "body_cos": 1, "ball_dx": 4, "ball_dy": -3, "ball_vx": -1, "lead": -2,
        "ball_cos": 0.8, "ball_sin": -0.6, "time_left": 0.75, "is_fastest": 1, "goalie": 0,
        "mate_1_dx": -36, "mate_1_confidence": 1, "mate_2_dx": 0, "mate_2_confidence": 0,
        "rival_2_dx": 14, "rival_2_dy": -1, "rival_3_confidence": 0, "rival_offside_x": -14,
    }  # fmt: skip
    assert {name: seen[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert np.isfinite(list(seen.values())).all()


@pytest.mark.parametrize("form", FORMS[:2])
def test_a_masked_action_never_plays_the_ball(form):
    game, names = in_play(match(3, 3, form), (20.0, 20.0)), action_names(form, 3)
    masked = [action for action, allowed in enumerate(game.mask(2)) if not allowed]
    assert {"shoot", "pass_1", "dribble_0", "kick_100_0", "tackle"} & set(names) <= {
        names[a] for a in masked
    }
    assert all(game.command(2, action).kind == Kind.NONE for action in masked)
    put(game.world.players[2], 19.3, 20.0)
    game.survey()
    kicks = [
        a
        for a, name in enumerate(names)
        if name.split("_")[0] in ("kick", "shoot", "clear", "hold", "pass", "lead", "dribble")
    ]
    assert game.mask(2)[kicks].all()
    assert all(game.command(2, action).kind == Kind.KICK for action in kicks)


def test_a_player_who_is_sent_off_can_only_wait_and_cannot_be_passed_to():
    game, names = PlainGame(match(3, 3)), action_names("skills", 3)
    game.world.players[1].active = False
    game.survey()
    assert game.mask(1).tolist() == [1] + [0] * (len(names) - 1)
    assert game.mask(2)[[names.index("pass_1"), names.index("pass_2")]].tolist() == [1, 0]


def test_an_agent_cannot_touch_the_ball_twice_at_a_restart():
    game, names = PlainGame(match(2, 2, "commands")), action_names("commands")
    for name in ["kick_30_0", "dash_100_0", "kick_100_0", "dash_100_0", "kick_100_0"]:
        game.cycle({1: names.index(name)})
    assert game.game.tally.kicks == 1 and game.world.mode == Mode.PLAY_ON


@pytest.mark.parametrize("scorer", [LEFT, RIGHT])
def test_a_goal_is_rewarded_once_and_idle_agents_are_lined_up_after_it(scorer):
    game = in_play(match(2, 2, "commands"), (scorer * 52.0, 6.0, scorer * 2.0, 0.0), duration=5)
    for player in game.world.players:
        put(player, scorer * 30.0, 5.0 * player.unum * player.side)
    total, outcome, idle = 0.0, Outcome.RUNNING, dict.fromkeys(range(4), 0)
    while outcome == Outcome.RUNNING:
        outcome, rewards = game.cycle(idle)
        total += rewards
    assert total.tolist() == [scorer, scorer, -scorer, -scorer]
    assert outcome == (Outcome.WIN if scorer == LEFT else Outcome.LOSS)
    taker = game.world.players[3 if scorer == LEFT else 1]
    assert game.world.mode == Mode.KICK_OFF and np.hypot(taker.x, taker.y) < 1.0


def test_shaping_pays_for_progress_and_adds_up_to_its_difference():
    game = PlainGame(match(1, 1), shaping=2.0)
    game.world.mode, game.world.mode_side = Mode.PLAY_ON, 0
    set_ball(game.world, 21.0, 0.0)
    put(game.world.players[0], 21.0, 0.56)
    assert game.cycle({0: 0, 1: 0})[1][0] == pytest.approx(2.0 * 21.0 / 52.5)
    assert game.cycle({0: 0, 1: 0})[1][0] == 0.0


def test_the_referee_ends_a_short_match_after_two_halves():
    game, outcome = PlainGame(match(1, 1), params={"half_time": 1}), Outcome.RUNNING
    while outcome == Outcome.RUNNING:
        outcome, _ = game.cycle()
    assert (outcome, game.world.time, game.world.mode) == (Outcome.DRAW, 20, Mode.TIME_OVER)


def test_heterogeneous_sides_get_the_same_distinct_types():
    assert not PlainGame(match()).world.players["type"].any()
    left, right = PlainGame(match(), heterogeneous=True).world.players["type"].reshape(2, 11)
    assert left[0] == 0 and len(set(left)) == 11 and (left == right).all()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"left": 12}, ValueError, "left must be from 1 to 11"),
        ({"right": 2.5}, TypeError, "right must be a whole number"),
        ({"actions": "skill"}, ValueError, "Did you mean 'skills'"),
        ({"left_team": "strong"}, TypeError, "left_team must be a Team"),
        ({"goalies": "no"}, TypeError, "True or False"),
    ],
)
def test_bad_options_are_named(options, error, words):
    with pytest.raises(error, match=words):
        match(**options)
