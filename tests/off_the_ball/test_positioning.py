"""The positioning task, and the weighing of points as its agent."""

import math

import numpy as np
import pytest
from scipy.spatial import KDTree

import soccer_policies
from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.runner import Autoreset
from soccer_envs.sim.records import check_records, new_records
from soccer_envs.sim.world import put
from soccer_envs.skills.team.formation import formation
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.positioning import positioning
from soccer_envs.tasks.positioning.factors import FACTORS, appraise, best_point, lay_out
from soccer_envs.tasks.positioning.points import Points, spread
from soccer_policies.positioning.policy import PointWeigher
from soccer_policies.positioning.study import LITERAL

# Four a side. Seat 1 has the ball, and seat 3 is asked.
PLACES = [(-50, 0), (19.5, 0), (10, -20), (32.5, 3), (52, 0), (36.5, -6), (29.5, 25), (20, -30)]


def staged(**moves):
    play = PlainGame(positioning(4), **LITERAL)
    put(play.world.ball, 20.0, 0.0)
    for seat, player in enumerate(play.world.players):
        put(player, *moves.get(f"seat_{seat}", PLACES[seat]))
        player.body = -90.0
    play.survey()
    return play


def factors_at_home(play):
    assert lay_out(play.game, 3, 32.5, 0.0, play.game)
    appraise(play.game, play.params, 3)
    return dict(zip(FACTORS, play.game.support_outlook.factors[::41], strict=True))


@pytest.mark.parametrize("apart", [0.0, 4.0, 12.0, 19.0])
def test_forty_points_fill_the_overlap(apart):
    rng, points = np.random.default_rng(0), new_records(Points, 1)[0]
    for angle in rng.uniform(0.0, math.tau, 5):
        home = np.array([12.0, -3.0])
        player = home + apart * np.array([math.cos(angle), math.sin(angle)])
        spread(points, 1, *player, *home)
        found = np.column_stack([points.x, points.y])
        assert found[0].tolist() == home.tolist()

        def is_inside(places, centres=(home, player)):
            return np.linalg.norm(places[:, None] - centres, axis=2).max(axis=1) <= 10.0

        assert is_inside(found[1:]).all()
        samples = home + rng.uniform(-10.0, 10.0, (40_000, 2))
        gaps, nearest = KDTree(found[1:]).query(samples[is_inside(samples)])
        assert gaps.max() < 3.0
        assert np.bincount(nearest).max() < 3 * len(nearest) / 40


def test_the_factors_by_hand():
    expected = {
        "near_goal_line": 1 - 20 / 70,
        "goal_view": 2 * math.degrees(math.atan(7.01 / 20)) / 90,
        "free_ahead": math.hypot(4, 6) / 10,
        "pass_odds": 1.0,
        "soon_reached": 1 - 3 / 14,
        "near_home": 1.0,
        "near_ball": 1 - 12.5 / 50,
        "spacing": 1.0,
    }
    found = factors_at_home(staged())
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_an_opponent_in_the_lane_spoils_the_pass_but_is_not_face_to_face():
    found = factors_at_home(staged(seat_7=(30, 0)))
    assert found["pass_odds"] == found["threat"] == 0.0
    assert found["free_ahead"] == pytest.approx(math.hypot(4, 6) / 10)


def test_an_action_names_a_point_which_is_onside():
    for action in (0, 7, 40):
        play = staged()
        play.command(3, action)
        outlook, mind = play.game.support_outlook, play.game.minds[3]
        assert (mind.x, mind.y) == (outlook.x[action], outlook.y[action])
        assert outlook.x.max() < 36.5 and play.mask(3).all()


def test_without_an_overlap_only_home_is_left():
    play = staged(seat_3=(-10, 3))
    assert play.mask(3).tolist() == [1] + [0] * 40
    play.command(3, 17)
    home = formation(play.game, play.params, 3, 20.0, 0.0)
    assert (play.game.minds[3].x, play.game.minds[3].y) == pytest.approx(home)


def test_the_return_is_the_chance_and_the_passes_received():
    runner = Runner("positioning", 200, agents=())
    played, passes = runner.play(1, 0), runner.games["tally"]["completed"]
    chances = played.outcomes[0] == Outcome.SUCCESS
    assert 10 < chances.sum() < 60 and passes.mean() > 1.0
    assert played.returns[0, :, 0] == pytest.approx(chances + 0.01 * passes)


def test_from_observations_it_chooses_as_the_compiled_part_does():
    policy = PointWeigher(support_coefficients=(0.9, 0.5, 0.3, 0.4, 0.5, 0.2, 0.4, 0.8, 0.3))
    runner = Runner("positioning", 2, autoreset=Autoreset.SAME_STEP, **policy.task_options)
    out, params, chosen = runner.reset(0), runner.setups[0].params, set()
    for _ in range(3):
        actions = policy.act(runner, out.observations)
        for game, row in zip(runner.snapshot(), actions, strict=True):
            for seat, action in zip(runner.agent_seats, row, strict=True):
                home = formation(game, params, seat, game.survey.focus_x, game.survey.focus_y)
                lay_out(game, seat, *home, game)
                appraise(game, params, seat)
                assert action == best_point(game.support_outlook, game)
        out, chosen = runner.step(actions), chosen | set(actions.flat)
    assert len(chosen) > 8


def test_the_shipped_weights_beat_a_random_point():
    def score(**options):
        return Runner("positioning", 200, agents=(), **options).play(10, 0).returns[..., 0].mean()

    assert score(**soccer_policies.load("positioning").task_options) > score(method="random") + 0.03


def test_a_snapshot_may_order_a_player_to_any_point_but_to_no_other():
    runner = Runner("positioning")
    snapshot = runner.setups["blank"].copy()
    snapshot["orders"] = runner.task.actions
    check_records(runner.task.game, snapshot)
    snapshot["orders"] += 1
    with pytest.raises(ValueError, match="orders must be between"):
        runner.restore(snapshot)
