"""Both feature sets, against worked examples and plain trigonometry."""

import numpy as np
import pytest

from half_field_scenes import staged
from scenes import PlainGame
from soccer_envs.tasks.half_field import half_field
from soccer_envs.tasks.half_field.high_features import goal_opening


def near(metres):
    return 1.0 - 2.0 * metres / np.hypot(52.5, 68.0)


@pytest.mark.parametrize(("attackers", "defenders"), [(1, 0), (3, 0), (1, 1), (2, 3), (4, 5)])
def test_sizes_are_the_published_ones_and_every_seat_gets_all(attackers, defenders):
    mates = attackers - 1
    sizes = {"low": 59 + 9 * mates + 9 * defenders, "high": 12 + 6 * mates + 3 * defenders}
    for features, size in sizes.items():
        game = PlainGame(half_field(attackers, defenders, features=features))
        assert len({feature.name for feature in game.task.features}) == size
        for seat in range(attackers + defenders):
            assert np.isfinite([*game.features(seat).values()]).all()


def test_low_level_features_have_the_indices_that_published_code_reads():
    names = [feature.name for feature in half_field().features]
    assert [names[index] for index in (7, 12, 13, 15, 46, 51, 53, 55)] == [
        "stamina", "can_kick", "goal_bearing_sin", "goal_proximity", "halfway_line_proximity",
        "ball_bearing_sin", "ball_proximity", "ball_speed",
    ]  # fmt: skip


def test_low_level_features_of_a_worked_example():
    places = (22.5, 0.0), (22.5, 20.0), (22.5, -10.0), (27.5, 0.0)
    game = staged((25.5, 4.0, 0.0, -2.5), *places, attackers=3, defenders=1)
    game.world.players[0].body, game.world.players[0].vx = 90.0, 0.23
    expected = {
        "body_sin": 1, "speed": 0, "drift_sin": 1, "stamina": 1, "can_kick": -1,
        "goal_bearing_sin": -1, "goal_proximity": near(30), "centre_spot_bearing_sin": 1,
        "top_post_bearing_cos": -7.01 / np.hypot(30, 7.01), "area_middle_proximity": near(13.5),
        "corner_bottom_bearing_cos": 34 / np.hypot(30, 34), "halfway_top_bearing_sin": 0.55187,
        "goal_line_proximity": 1 - 60 / 57.75, "top_line_proximity": 1 - 68 / 71.4,
        "ball_bearing_sin": -0.6, "ball_bearing_cos": 0.8, "ball_proximity": near(5),
        "ball_speed": 0, "ball_course_sin": -1,
        "other_1_proximity": near(10), "other_1_bearing_cos": -1, "other_1_unum": 9,
        "other_2_proximity": near(20), "other_2_speed": -1, "other_2_unum": 8,
        "other_3_proximity": near(5), "other_3_body_cos": -1, "other_3_unum": 1,
    }  # fmt: skip
    seen = game.features(0)
    assert {name: seen[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_high_level_features_of_a_worked_example():
    places = (26.25, 0.0), (26.25, 18.7), (36.25, 0.0)
    game = staged((26.85, 0.0), *places, attackers=2, defenders=1, features="high")
    beside_goalie = np.arctan(7.01 / 26.25) - np.arctan(0.5425 / 10.0)
    shared = {
        "goal_opening": 2 * beside_goalie / np.pi - 1,
        "receiver_1_pass_opening": 0.0,  # All 90 degrees.
        "receiver_1_opponent_proximity": near(np.hypot(10, 18.7)),
        "opponent_proximity": near(10),
    }
    own = {"x": 0, "can_kick": 1, "other_1_y": 0.5, "other_2_x": 10 / 31.5, "other_2_unum": 1}
    for seat, expected in ((0, shared | own), (2, shared | {"can_kick": -1, "other_1_unum": 7})):
        seen = game.features(seat)
        assert {name: seen[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_the_goals_opening_is_the_longest_run_of_free_rays():
    rng = np.random.default_rng(0)
    for _ in range(40):
        me, rivals = rng.uniform((35, -10), (44, 10)), rng.uniform((40, -6), (52, 6), (5, 2))
        game = staged((0.0, 0.0), me, *rivals, defenders=5)
        rays = np.linspace(*np.arctan2([-7.01, 7.01] - me[1], 52.5 - me[0]), 4000)
        dx, dy = (rivals - me).T
        apart = np.abs(np.angle(np.exp(1j * (rays[:, None] - np.arctan2(dy, dx)))))
        shut = np.flatnonzero((apart < np.arctan2(0.5425, np.hypot(dx, dy))).any(axis=1))
        longest = np.diff([0, *shut, len(rays)]).max() * np.degrees(rays[1] - rays[0])
        found = goal_opening(game.world, game.world.players[0], game.params)
        assert found == pytest.approx(longest, abs=0.05)
