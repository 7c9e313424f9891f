"""The dribble task's rules, on hand-built scenes in plain Python."""

import numpy as np
import pytest

import soccer_envs
from scenes import PlainGame
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import heading, wrap
from soccer_envs.sim.world import can_kick, put
from soccer_envs.skills.team import Team, scripted_player
from soccer_envs.skills.team.duties import Duty, duty_of
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.dribble import dribble
from soccer_envs.tasks.dribble.scripted import TEAM_DRIBBLER
from soccer_envs.tasks.dribble.touches import ACTION_NAMES, UNPLAYABLE
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, Defender

TASK = dribble()


def duel(defender_at, attacker_at=(-10.0, 0.0), task=TASK, seed=0, **options):
    """The attacker faces the goal at x = -52.5 with the ball at its feet; the defender stands."""
    play = PlainGame(task, seed, defender=Defender.STANDING, **options)
    defender, attacker, _ = play.world.players
    put(defender, *defender_at)
    put(attacker, *attacker_at)
    put(play.world.ball, attacker.x - 0.5, attacker.y)
    defender.body, attacker.body, play.game.start_distance = 0.0, 180.0, 42.0
    return play


def take(play, name):
    """One decision: the cycles that it lasts, the outcome and the rewards."""
    cycles, total = 0, 0.0
    while True:
        play.game.cycle += 1
        outcome, rewards = play.cycle({ATTACKER: ACTION_NAMES.index(name)})
        cycles, total = cycles + 1, total + rewards
        if outcome != Outcome.RUNNING or TASK.decides(play.game, play.params):
            return cycles, outcome, total


@pytest.mark.parametrize(
    ("defender_x", "attacker_x", "ball", "expected"),
    [
        (-20.0, -25.0, (-25.6, 0.0), Outcome.SUCCESS),
        (-20.0, -24.0, (-24.6, 0.0), Outcome.RUNNING),  # Short of 15 m.
        (-30.0, -25.0, (-25.6, 0.0), Outcome.RUNNING),  # Not past the defender.
        (-20.0, -25.0, (-28.0, 0.0), Outcome.RUNNING),  # Not on the ball.
        (-24.9, -26.5, (-25.6, 0.0), Outcome.FAILURE),  # Both can kick.
        (-16.5, -14.5, (-15.0, 0.0), Outcome.FAILURE),  # A tackle would hit.
        (-20.0, -25.0, (-25.0, 34.2), Outcome.ERRONEOUS),
    ],
)
def test_endings(defender_x, attacker_x, ball, expected):
    play = duel((defender_x, 0.0), (attacker_x, 0.0))
    put(play.world.ball, *ball)
    assert TASK.judge(play.game, play.params, np.zeros(3)) == expected


def test_a_run_past_the_defender_pays_once_for_the_ground_and_once_for_success():
    play, outcome, total = duel((-12.0, 8.0)), Outcome.RUNNING, 0.0
    while outcome == Outcome.RUNNING:
        _, outcome, rewards = take(play, "run_on" if play.game.dribbler.cycles_left > 1 else "+0_6")
        total += rewards
    assert outcome == Outcome.SUCCESS
    assert total == pytest.approx([-1.3, 1.3, 0.0])


def test_holding_keeps_the_ball_until_time_is_up():
    play = duel((-14.0, 0.0), time_limit=5)
    steps = [take(play, "hold")[:2] for _ in range(5)]
    assert steps == [(1, Outcome.RUNNING)] * 4 + [(1, Outcome.TIMEOUT)]


@pytest.mark.parametrize("side", [1.0, -1.0])
def test_a_negative_swerve_leads_away_from_the_defender(side):
    play = duel((-16.0, 3.0 * side))
    take(play, "-50_14")
    ball = play.world.ball
    assert wrap(heading(ball.vx, ball.vy) - 180.0) == pytest.approx(50.0 * side, abs=10.0)


def test_mirrored_duels_look_alike_and_clearances_show_the_defender():
    left, right = (duel((-16.0, y), (-10.0, 0.3 * y)).features(ATTACKER) for y in (2.0, -2.0))
    assert left == pytest.approx(right, abs=1e-6)
    assert left["clearance_+25_6"] < 0.0 < left["clearance_-80_2"]


def test_a_touch_over_the_line_is_marked_and_becomes_a_hold():
    play = duel((-14.0, 27.0), (-10.0, 30.0))
    assert play.features(ATTACKER)["clearance_-80_14"] == UNPLAYABLE
    hold = play.command(ATTACKER, ACTION_NAMES.index("hold"))
    assert play.command(ATTACKER, ACTION_NAMES.index("-80_14")) == hold


def test_an_agent_defends_by_choosing_a_script_and_leaves_the_option_alone():
    play = duel((-16.0, 0.0))
    assert play.command(DEFENDER, Defender.NAIVE).kind == Kind.DASH
    assert play.command(DEFENDER).kind == Kind.NONE


def test_starts_are_at_rest_and_on_the_ball():
    for seed in range(100):
        play = PlainGame(TASK, seed)
        defender, attacker, _ = players = play.world.players
        assert can_kick(attacker, play.world.ball, play.params)
        assert 3.0 <= np.hypot(defender.x - attacker.x, defender.y - attacker.y) <= 10.0
        assert not (players["vx"].any() or players["vy"].any())
        assert (players["stamina"] == play.params.stamina_max).all()


def test_the_rewards_of_hassle_alone_are_refused():
    with pytest.raises(ValueError, match="Unknown option 'shot_reward'"):
        soccer_envs.Runner("dribble", shot_reward=1.0)


def test_the_baseline_plays_as_the_team_does():
    """Far from the goal and with nobody to pass to, the whole team's script gives its commands."""
    decide, compared = scripted_player(Team()).decide, 0
    for seed in range(8):
        play = duel((10.0, seed - 4.0), (17.0, 0.0), dribble(TEAM_DRIBBLER), seed)
        for _ in range(20):
            minds = play.game.minds.copy()
            ours = play.command(ATTACKER)
            play.game.minds[:] = minds
            if duty_of(play.game, play.params, ATTACKER) in (Duty.HANDLE_BALL, Duty.CARRY):
                assert decide(play.game, play.params, ATTACKER)[:3] == pytest.approx(ours[:3])
                compared += ours.kind == Kind.KICK
            play.game.minds[:] = minds
            play.cycle()
    assert compared >= 16
