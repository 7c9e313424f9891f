"""Compiled 11v11. benchmarks/tasks/football.py makes the same checks on far more matches."""

import numpy as np
import pytest

from scenes import PlainGame, set_ball
from soccer_envs import Runner
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.world import Mode
from soccer_envs.tasks.match import action_names, match
from soccer_envs.tasks.match.tally import count_events
from tasks import football


def test_scripted_matches_run_their_course_without_mishaps():
    games = football.play(6, seed=0)
    assert (games["world"]["mode"] == Mode.TIME_OVER).all() and games.itemsize < 16 * 1024
    assert games["tally"]["calls"][:, list(football.MISHAPS)].sum() <= 1
    figures = football.statistics(games)
    for name, target in football.REFERENCE.items():
        assert target / 3 < figures[name].mean() < target * 3, name


@pytest.mark.parametrize(("upper", "lower"), [("strong", "medium"), ("medium", "weak")])
def test_the_stronger_team_wins_from_either_side(upper, lower):
    home = football.scores(football.play(5, 0, left_strength=upper, right_strength=lower)).sum(0)
    away = football.scores(football.play(5, 5, left_strength=lower, right_strength=upper)).sum(0)
    assert home[0] > home[1] and away[1] > away[0]


def test_agents_that_ignore_their_masks_break_no_rule_and_lose():
    runner, rng = Runner("match", 2, duration=1500, autoreset=1), np.random.default_rng(0)
    runner.reset(seed=0)
    total = 0.0
    while True:
        step = runner.step(rng.integers(runner.task.actions, size=(2, 11)))
        total += step.rewards[0, 0]
        if step.terminated[0]:
            break
    game = runner.games[0]
    assert total == game.world.left_score - game.world.right_score < 0
    assert not game.tally.calls[[Mode.FREE_KICK_FAULT, Mode.CATCH_FAULT, Mode.BACK_PASS]].any()


def test_holding_an_action_is_the_same_as_repeating_it():
    held, repeated = Runner("match", act_every=4), Runner("match")
    actions = np.full((1, 11), action_names().index("support"))
    held.reset(seed=0)
    repeated.reset(seed=0)
    step = held.step(actions)
    for _ in range(4):
        last = repeated.step(actions)
    assert step.cycles[0] == 4 and (step.observations == last.observations).all()


def test_the_tally_follows_its_definitions():
    game = PlainGame(match(2, 2))
    world, tally = game.world, game.game.tally
    world.mode, world.referee.call_count = Mode.PLAY_ON, 0
    for x, seats, kind in [
        (0.0, [0], Kind.KICK),
        (5.0, [0], Kind.KICK),  # A dribble.
        (15.0, [1], Kind.KICK),  # A pass of 10 m.
        (17.0, [0], Kind.KICK),  # Too short for one.
        (27.0, [2], Kind.TACKLE),  # Cut out, but nobody has possession yet.
        (30.0, [3], Kind.KICK),  # Now they have.
        (35.0, [1, 2], Kind.KICK),  # A contested pass.
        (45.0, [3], Kind.KICK),
    ]:
        world.players["touched"] = game.game.survey.touches = 0
        set_ball(world, x, 0.0)
        count_events(tally, game.game)
        world.players["touched"][seats], world.players["did"][seats] = True, kind
        game.game.survey.touches = len(seats)
        count_events(tally, game.game)
    assert (tally.kicks, tally.tackles, tally.passes, tally.completed) == (8, 1, 3, 1)
    assert (tally.passed_metres, tally.possession_changes) == (10.0, 1)


def test_an_edited_snapshot_is_observed_as_it_now_stands():
    runner = Runner("match")
    runner.reset(seed=0)
    snapshot, seat = runner.snapshot(), 3
    world = snapshot[0].world
    world.mode, world.mode_side = Mode.PLAY_ON, 0
    set_ball(world, world.players[seat].x + 0.6, world.players[seat].y)
    names = [feature.name for feature in runner.task.features]
    fastest = runner.restore(snapshot).observations[0, :, names.index("is_fastest")]
    assert fastest.nonzero()[0].tolist() == [seat]
