"""Starts, ends and rewards, against the benchmark's definition."""

import numpy as np
import pytest

from half_field_scenes import staged
from scenes import PlainGame, set_ball
from soccer_envs import Runner
from soccer_envs.sim.commands import catch_command, no_command
from soccer_envs.sim.world import put
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.half_field import half_field

PER_METRE = 2.0 / np.hypot(52.5, 68.0)


def idle(game, commands=None):
    """One cycle in which nobody acts, but for those with a command."""
    seats = range(len(game.world.players))
    sent = [(commands or {}).get(seat, no_command()) for seat in seats]
    game.task.physics(game.world, sent, game.params)
    game.game.cycle += 1
    rewards = np.zeros(len(seats))
    return Outcome(game.task.judge(game.game, game.params, rewards)), rewards


def ending(game):
    while (outcome := idle(game)[0]) == Outcome.RUNNING:
        pass
    return outcome, game.game.cycle


def test_starts_fill_the_published_ranges():
    runner = Runner("half_field", 20_000)
    runner.reset(0)
    ball, player = runner.games["world"]["ball"], runner.games["world"]["players"][:, 0]
    spans = [(each.min(), each.max()) for each in (ball["x"], ball["y"], player["y"])]
    np.testing.assert_allclose(spans, [(0, 10.5), (-27.2, 27.2), (-27.2, 27.2)], atol=0.05)
    assert player["x"].min() == -0.1
    for axis in "xy":
        assert 31.0 < (player[axis] - ball[axis]).max() < 31.5
    assert player["body"].std() > 100.0


@pytest.mark.parametrize("on_ball", [False, True])
def test_nobody_overlaps_at_the_start_of_the_largest_game(on_ball):
    task, owners = half_field(4, 5), set()
    for seed in range(100):
        world = PlainGame(task, seed, on_ball=on_ball).world
        places = np.c_[world.players["x"], world.players["y"]]
        gaps = np.linalg.norm(places[:, None] - places, axis=-1) + np.eye(9)
        from_ball = np.linalg.norm(places - [world.ball.x, world.ball.y], axis=-1)
        assert gaps.min() > 0.6 and from_ball.min() > 0.385
        assert places[4].tolist() == [52.5, 0.0]
        assert (places[5:, 0] >= 42.0).all() and (abs(places[5:, 1]) <= 27.2).all()
        if on_ball:
            assert np.count_nonzero(from_ball < 1.085) == 1
            owners.add(from_ball.argmin())
    assert owners == (set(range(4)) if on_ball else set())


@pytest.mark.parametrize(
    ("ball", "outcome"),
    [
        ((51.0, 6.0, 2.0, 0.0), Outcome.SUCCESS),
        ((52.0, 5.0, 1.5, 2.5), Outcome.SUCCESS),  # It is wide of the post only after the line.
        ((52.0, 9.5, 1.5, -2.5), Outcome.ERRONEOUS),  # And this one only before it.
        ((1.0, 0.0, -2.0, 0.0), Outcome.ERRONEOUS),
        ((20.0, -33.0, 0.0, -2.0), Outcome.ERRONEOUS),
    ],
)
def test_goals_and_balls_out(ball, outcome):
    assert ending(staged(ball, (10.0, 10.0))) == (outcome, 1)


def test_time_runs_out():
    assert ending(staged((20.0, 0.0), (10.0, 0.0))) == (Outcome.TIMEOUT, 100)
    assert ending(staged((20.0, 0.0), (19.4, 0.0))) == (Outcome.TIMEOUT, 500)
    duel = staged((20.0, 0.0), (19.4, 0.0), (50.0, 0.0), defenders=1)
    duel.game.cycle = 990
    assert ending(duel) == (Outcome.TIMEOUT, 1000)


@pytest.mark.parametrize(("goalie", "cycles"), [(True, 1), (False, 2)])
def test_a_capture_takes_a_goalie_one_cycle_and_a_defender_two(goalie, cycles):
    game = staged((45.0, 0.0), (44.4, 0.0), (45.8, 0.0), defenders=1, goalie=goalie)
    assert ending(game) == (Outcome.FAILURE, cycles)


def test_an_attacker_alone_on_the_ball_undoes_a_capture():
    game = staged((45.0, 0.0), (44.4, 0.0), (45.8, 0.0), defenders=1, goalie=False)
    for x in (45.8, 48.0, 45.8):
        put(game.world.players[1], x, 0.0)
        assert idle(game)[0] == Outcome.RUNNING


def test_a_caught_shot_is_no_goal():
    game = staged((51.0, 0.2, 2.5, 0.0), (30.0, 0.0), (52.0, 0.0), defenders=1)
    assert idle(game, {1: catch_command(0.0)})[0] == Outcome.FAILURE


def test_the_reward_is_that_of_the_benchmark_worked_out_from_the_features():
    def distances(features):
        seen = [*features.values()]
        ball, goal = 1.0 - seen[53], 1.0 - seen[15]
        cosine = seen[51] * seen[13] + seen[52] * seen[14]
        return ball, np.sqrt(ball**2 + goal**2 - 2.0 * ball * goal * cosine)

    game, outcome, reached = PlainGame(half_field(), seed=3), Outcome.RUNNING, False
    while outcome == Outcome.RUNNING:
        before = distances(game.features(0))
        outcome, rewards = game.cycle()
        after, kicks = distances(game.features(0)), game.features(0)["can_kick"] > 0
        expected = before[0] - after[0] + 3.0 * (before[1] - after[1]) + (kicks and not reached)
        assert rewards[0] == pytest.approx(expected + 5.0 * (outcome == Outcome.SUCCESS))
        reached |= kicks
    assert outcome == Outcome.SUCCESS


def test_attackers_share_a_reward_and_defenders_get_its_opposite():
    places = (10.0, 0.0), (5.0, 20.0), (50.0, 20.0)
    game = staged((20.0, 0.0), *places, attackers=2, defenders=1)
    idle(game)
    set_ball(game.world, 20.0, 0.0, 1.0, 0.0)
    gain = (3.0 - 1.0) * PER_METRE  # A metre nearer the goal, and one farther from the attacker.
    assert idle(game)[1] == pytest.approx([gain, gain, -gain])


def test_without_shaping_only_goals_pay():
    runner = Runner("half_field", 50, agents=(), shaping=0.0)
    episodes = runner.play(1, seed=0)
    assert (episodes.outcomes == Outcome.SUCCESS).all() and (episodes.returns == 5.0).all()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"attackers": 5}, ValueError, "attackers must be from 1 to 4"),
        ({"defenders": -1}, ValueError, "defenders must be from 0 to 5"),
        ({"attackers": 1.5}, TypeError, "whole number"),
        ({"goalie": "no"}, TypeError, "True or False"),
        ({"actions": "mid"}, ValueError, "middle"),
        ({"features": "middle"}, ValueError, "feature set"),
    ],
)
def test_bad_options_are_named(options, error, words):
    with pytest.raises(error, match=words):
        Runner("half_field", **options)
