"""The duel's starts, actions, features and endings, on worked positions."""

import math

import numpy as np
import pytest

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.actions import moves
from soccer_envs.tasks.hassle.features import FEATURES, PAPER_FEATURES, mirror

NAMES = [feature.name for feature in FEATURES]
STILL = 57  # A turn of 0.
KICK_100_AHEAD = 76 + 24 + 5


def scene(defender, attacker, ball, **options):
    """Both duellists as agents without noise. A player is (x, y, body), the ball (x, y, vx, vy)."""
    runner = Runner("hassle", agents=("defender", "attacker"), noise=False, **options)
    runner.reset(0)
    game = runner.games[0]
    for player, (x, y, body) in zip(game.world.players, (defender, attacker), strict=False):
        player.x, player.y, player.body = x, y, body
    game.world.ball.x, game.world.ball.y, game.world.ball.vx, game.world.ball.vy = ball
    game.ball_x, game.ball_y = ball[:2]
    game.start_distance = math.hypot(ball[0] + 52.5, ball[1])
    return runner


def test_the_actions_are_40_dashes_and_36_turns():
    runner = scene((-20, 0, 0), (-10, 0, 180), (-10.5, 0, 0, 0))
    ahead = runner.look_ahead()
    column = ahead.observations[0].T
    closed = 10.0 - 3.0 * column[NAMES.index("rival_distance")]
    backward, forward = -0.7 * 0.006 * np.arange(100, 0, -5), 0.006 * np.arange(5, 101, 5)
    assert closed == pytest.approx([*backward, *forward, *[0] * 36], abs=1e-5)
    bodies = 90.0 * column[NAMES.index("own_body")]
    assert bodies[40:] == pytest.approx(range(-170, 181, 10), abs=1e-3)
    assert len(moves(19)) == 19
    with pytest.raises(ValueError, match="76 or 19"):
        Runner("hassle", actions=20)


def test_the_papers_inputs_on_a_worked_position():
    runner = scene((-22.5, 4, 0), (-22.5, 0, 150), (-23.1, 0, 0, 0))
    defender, attacker = runner.games[0].world.players[:2]
    defender.vx, defender.stamina, attacker.vy = 0.3, 2000.0, 0.2
    seen = runner.reset(mask=[False]).observations[0, 0, :11]
    in_units = seen * [feature.scale for feature in PAPER_FEATURES]
    # The frame's x is the pitch's -y, so its y is the pitch's +x.
    expected = [4.0, 29.4, 0.0, 0.3, 0.2, 4.0, -0.6, 90.0, -30.0, -90.0, 0.25]
    assert in_units == pytest.approx(expected, abs=1e-4)


def test_reflecting_a_game_multiplies_its_features_by_the_mirror():
    runner = Runner("hassle", 200, varied_starts=1.0)
    before = runner.reset(0).observations
    world = runner.games["world"]
    for things, names in ((world["ball"], "y vy"), (world["players"], "y vy body")):
        for name in names.split():
            things[name] *= -1
    after = runner.reset(mask=np.zeros(200, bool)).observations
    np.testing.assert_allclose(after, before * mirror(FEATURES), atol=1e-5)


def test_standard_starts_are_those_of_the_real_servers_duel():
    runner = Runner("hassle", 3000)
    seen = dict(zip(NAMES, runner.reset(1).observations[:, 0].T, strict=True))
    players = runner.games["world"]["players"]
    x, y = players["x"][:, 1] + 52.5, players["y"][:, 1]
    for values, low, high in (
        (x, 15, 45),
        (y, -25, 25),
        (3 * seen["rival_distance"], 3, 5),
        (90 * seen["strategic_angle"], -90, 90),
        (90 * seen["rival_body_to_goal"], -45, 45),
        (players["body"][:, 0], -180, 180),
    ):
        slack = 0.02 * (high - low)
        assert low - 1e-3 <= values.min() < low + slack
        assert high - slack < values.max() <= high + 1e-3
    assert np.hypot(x, y).min() >= 20
    assert seen["rival_ball_distance"] == pytest.approx(0.5)
    assert not players["vx"].any()
    assert (players["stamina"] == 8000).all()


def test_training_starts_vary_all_that_the_paper_lists():
    runner = Runner("hassle", 500, varied_starts=1.0, tired_starts=1.0)
    seen = dict(zip(NAMES, runner.reset(1).observations[:, 0].T, strict=True))
    for name in ("own_vx", "rival_speed", "own_body", "rival_ball_distance", "stamina"):
        assert seen[name].std() > 0.1, name
    assert runner.games["world"]["ball"]["x"].max() > 20
    assert len(set(runner.games["dribbler"]["caution"])) == 500


@pytest.mark.parametrize(
    ("defender", "attacker", "ball", "kick", "options", "outcome", "reward"),
    [
        ((-20, 33.5, 90), (-15, 30, 0), (-20, 34, 0, 0.2), STILL, {}, "ERRONEOUS", 0.0),
        ((-21.08, 0, 180), (-19, 0, 0), (-20, 0, 0, 0), STILL, {}, "SUCCESS", 1.0),
        ((-21.09, 0, 180), (-19, 0, 0), (-20, 0, 0, 0), STILL, {}, "RUNNING", 0.0),
        # A tackle's chance is 0.75 at 1.587 m straight ahead.
        ((-21.58, 0, 0), (-19, 0, 0), (-20, 0, 0, 0), STILL, {}, "SUCCESS", 1.0),
        ((-21.59, 0, 0), (-19, 0, 0), (-20, 0, 0, 0), STILL, {}, "RUNNING", 0.0),
        ((-21.5, 0, 0), (-19, 0, 0), (-20, 0, 0, 0), STILL, {"tackle_counts": False}, "RUNNING", 0),
        ((-30, 9, 0), (-20, 0, 180), (-20.5, 0, 0, 0), KICK_100_AHEAD, {}, "PANIC", -0.9),
        ((-30, 9, 0), (-20, 0, -90), (-20, -0.5, 0, 0), KICK_100_AHEAD, {}, "PANIC", -0.7),
        ((-30, 9, 0), (-20, 0, 180), (-20.5, 0, -2.5, 0), STILL, {}, "RUNNING", 0.0),
        ((-17, 0, 0), (-20, 0, 0), (-20.5, 0, 0, 0), STILL, {}, "FAILURE", -1.0),
        ((-18, 0, 0), (-20, 0, 0), (-20.5, 0, 0, 0), STILL, {}, "RUNNING", 0.0),
        ((-48, 0, 0), (-43, 0, 0), (-43.5, 0, 0, 0), STILL, {"failure_reward": -5}, "FAILURE", -5),
        ((-30, 0, 0), (-20, 0, 0), (-21, 0, -1.5, 0), STILL, {"time_limit": 1}, "TIMEOUT", -0.815),
    ],
)
def test_endings(defender, attacker, ball, kick, options, outcome, reward):
    step = scene(defender, attacker, ball, **options).step([[STILL, kick]])
    assert Outcome(step.outcomes[0]).name == outcome
    assert step.rewards[0] == pytest.approx([reward, -reward])
    assert (step.terminated[0], step.truncated[0]) == (outcome != "RUNNING", False)


def test_a_callers_limit_truncates_where_the_time_out_terminates():
    runner = Runner("hassle", 50, max_steps=1, autoreset=Autoreset.NEXT_STEP)
    runner.reset(0)
    step = runner.step(np.full((50, 1), STILL))
    assert step.truncated.all()
    assert (step.outcomes[~step.terminated] == Outcome.TRUNCATED).sum() > 40


@pytest.mark.parametrize("agents", [["defender"], ["attacker", "defender"]])
def test_duels_observed_abreast_show_what_each_shows_alone(agents):
    runner = Runner("hassle", 37, agents=agents, autoreset=Autoreset.SAME_STEP, varied_starts=0.5)
    runner.reset(seed=0)
    rng = np.random.default_rng(0)
    for _ in range(40):
        abreast = runner.step(rng.integers(76, size=(37, len(agents)))).observations
        assert np.array_equal(abreast, runner.reset(mask=np.zeros(37, bool)).observations)
