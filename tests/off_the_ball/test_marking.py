"""The marking task, and the matching as its agent."""

import numpy as np
import pytest

import soccer_policies
from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.runner import Autoreset, loop
from soccer_envs.runner.compiler import callee
from soccer_envs.runner.limited_vision import believe
from soccer_envs.sim.vision.perception import sense
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.skills.assignment import UNMATCHED
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.duties import Duty, duty_of
from soccer_envs.skills.team.state import Strength
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.marking import marking
from soccer_envs.tasks.marking.factors import board_drawer, weight
from soccer_envs.tasks.marking.markers import matched, nearest, ranked
from soccer_policies.marking.policy import MatchingMarker
from soccer_policies.marking.study import LITERAL

draw_up = board_drawer(Team().formation)
# Four a side. Seat 3 blocks the ball's owner, seat 5, which leaves seats 1 and 2 for 6 and 7.
PLACES = [(-50, 0), (-24, 4), (-30, 30), (-3, 0), (50, 0), (0.5, 0), (-21, 0), (-21, 10)]


def staged(places=PLACES, **options):
    options = {**LITERAL, "mark_ranges": (50.0, 0.0, 0.0), **options}
    play = PlainGame(marking(4), **options)
    put(play.world.ball, 0.0, 0.0)
    for player, place in zip(play.world.players, places, strict=True):
        put(player, *place)
    play.game.start_distance = 52.5
    play.survey()
    return play


def board_of(play):
    draw_up(play.game, play.params, LEFT, play.game)
    return play.game.marking_board


def test_the_factors_and_equation_2_by_hand():
    play = staged(mark_coefficients=(0.1, 0.2, 0.3, 0.4, 0.5, 0.6))
    play.world.players[6].confidence = 0.5
    board = board_of(play)
    marker, mark = board.markers[0], board.marks[1]
    assert (mark.x, mark.y, marker.home_x, marker.home_y) == pytest.approx((-22.5, 0, -8.2, 0))
    factors = [
        100 / (100 + 14.3**2),
        100 / (100 + 1.5**2 + 4**2),
        0.5,
        400 / 841,
        0.25,
        22.5 / 52.5,
    ]
    seen = [value for name, value in play.features(1).items() if name.startswith("attacker_1_")]
    assert seen[:8] == pytest.approx([1.5, -4.0, *factors])
    expected = np.dot(factors, play.game.mark_coefficients) / 6
    assert weight(marker, mark, play.game) == pytest.approx(expected)


def test_a_lone_marker_prefers_the_attacker_whom_it_is_surer_of():
    play = staged(mark_coefficients=(0, 1, 1, 0, 0, 0))
    assert matched(board_of(play), 0, play.game, False) == 1
    play.world.players[6].confidence = 0.3
    assert matched(board_of(play), 0, play.game, False) == 2


@pytest.mark.parametrize("kind", ["strong", "medium", "hassling"])
def test_a_second_player_near_the_ball_either_presses_or_marks(kind):
    hassling, marks = kind == "hassling", kind != "strong"
    team = soccer_policies.load("hassle").joined(Team()) if hassling else Team()
    play = PlainGame(marking(4, team), **LITERAL, **{"hassle_lunges": False} if hassling else {})
    play.game.mark_ranges = 50.0
    play.game.left_strength = Strength.MEDIUM if kind == "medium" else Strength.STRONG
    put(play.world.ball, 0.0, 0.0)
    for player, place in zip(play.world.players, [PLACES[0], (0, 3), *PLACES[2:]], strict=True):
        put(player, *place)
    play.world.players[1].body, play.world.players[3].x = -90.0, -2.9
    play.survey()
    duty = team.duty(play.game, play.params, 1, duty_of(play.game, play.params, 1))
    assert duty == (Duty.TAKE_POSITION if marks else Duty.CHASE)
    assert (board_of(play).markers[0].range > 0.0) == marks


def test_the_matching_shares_out_attackers_whom_nearness_would_crowd():
    places = [*PLACES[:2], (-24, -4), *PLACES[3:]]
    play = staged(places, mark_ranges=(50.0, 50.0, 50.0), mark_coefficients=(0, 1, 0, 0, 0, 0))
    board = board_of(play)
    assert [nearest(board, me) for me in range(3)] == [1, 1, UNMATCHED]
    assert [matched(board, me, play.game, False) for me in range(3)] == [2, 1, UNMATCHED]


@pytest.mark.parametrize(
    ("action", "reach", "target"),
    [
        (0, 50.0, (-8.2, 0.0)),
        (1, 50.0, (-22.5, 0.0)),
        (1, 15.0, (-22.5, 0.0)),
        (2, 15.0, (-8.2, 0.0)),
    ],
)
def test_an_action_names_an_attacker_and_a_masked_one_means_home(action, reach, target):
    play = staged(mark_ranges=(reach, 0.0, 0.0))
    assert play.mask(1).tolist() == [1, 1, reach == 50.0, 0]
    play.command(1, action)
    assert (play.game.minds[1].x, play.game.minds[1].y) == pytest.approx(target)


@pytest.mark.parametrize(
    ("moves", "call", "outcome", "reward"),
    [
        ({}, None, Outcome.RUNNING, 0.0),
        ({"ball": (-3.5, 0)}, None, Outcome.SUCCESS, 1.0),
        ({"ball": (11, 0), 5: (11.5, 0)}, None, Outcome.SUCCESS, 0.5),
        ({"ball": (-47, 0), 5: (-46.5, 0), 0: (-40, 20)}, None, Outcome.FAILURE, -1.0),
        ({}, (Mode.GOAL, RIGHT), Outcome.FAILURE, -1.0),
        ({}, (Mode.KICK_IN, RIGHT), Outcome.SUCCESS, 0.5),
        ({}, (Mode.OFFSIDE, RIGHT), Outcome.SUCCESS, 1.0),
        ({}, (Mode.FOUL_CHARGE, LEFT), Outcome.ERRONEOUS, 0.0),
    ],
)
def test_the_rule_base(moves, call, outcome, reward):
    play, rewards = staged(), np.zeros(8)
    for what, place in moves.items():
        put(play.world.ball if what == "ball" else play.world.players[what], *place)
    play.world.mode, play.world.mode_side = call or (Mode.PLAY_ON, 0)
    play.survey()
    assert play.task.judge(play.game, play.params, rewards) == outcome
    assert rewards.tolist() == [reward] * 4 + [-reward] * 4


def test_from_observations_scipy_chooses_as_the_compiled_matching_does():
    policy = MatchingMarker(mark_coefficients=(0.3, 0.9, 0.2, 0.7, 0.5, 0.1))
    runner = Runner("marking", 4, autoreset=Autoreset.SAME_STEP, **policy.task_options)
    out, marked = runner.reset(0), 0
    seats, params = runner.agent_seats, runner.setups[0].params
    for _ in range(4):
        actions = policy.act(runner, out.observations)
        assert np.take_along_axis(out.masks, actions[..., None], -1).all()
        for game, row in zip(runner.snapshot(), actions, strict=True):
            draw_up(game, params, LEFT, game)
            for seat, action in zip(seats, row.tolist(), strict=True):
                chosen = matched(game.marking_board, seat - 1, game, False)
                assert (action == 0) == (chosen == UNMATCHED)
                assert ranked(game.marking_board, seat - 1, action - 1) == chosen
        out, marked = runner.step(actions), marked + np.count_nonzero(actions)
    assert marked > 40


def test_the_shipped_matching_beats_marking_the_nearest():
    def score(**options):
        return Runner("marking", 200, agents=(), **options).play(15, 0).returns[..., 0].mean()

    assert score(**soccer_policies.load("marking").task_options) > score(method="nearest") + 0.02


def test_under_limited_vision_f3_is_the_trackers_confidence():
    """The runner's own loop, as plain Python."""
    runner = Runner("marking", agents=(), size=4, vision="limited", method="matching")
    game, setup, task = runner.games[0], runner.setups[0], runner.task
    game.episodes.state, seen = 1, set()
    callee(loop.begin, task)(game, setup)
    for _ in range(6):
        callee(loop.give_commands, task)(game, setup, np.zeros(0, int))
        task.physics(game.world, game.commands, setup.params)
        callee(loop.close_cycle, task)(game, setup.params)
        for seat, eyes in enumerate(game.eyes):
            sense(game.world, seat, eyes, setup.params, game.senses)
            callee(believe, task)(game, setup, seat, game.senses)
    names, out = [feature.name for feature in task.features], np.zeros(len(task.features))
    for seat in (1, 2, 3):
        callee(loop.show_belief, task)(game, setup, seat)
        task.observe(game, setup.params, seat, out)
        found = [out[names.index(f"attacker_{rank}_confidence")] for rank in (1, 2, 3)]
        assert sorted(found) == sorted(game.beliefs[seat].world.players["confidence"][5:])
        seen.update(found)
    assert min(seen) < max(seen) == 1.0
