"""Each action does what its name says, and the scripts and the shipped striker can play."""

import numpy as np
import pytest

import soccer_policies
from half_field_scenes import staged
from scenes import PlainGame
from soccer_envs.sim.commands import Kind
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.half_field import action_names, half_field
from soccer_policies.evaluation import at_random, evaluate

FAR = (5.0, 30.0)


def box(level, defenders=0, **numbers):
    names = action_names(level, 1, defenders)
    assert set(numbers) <= set(names)
    return np.array([numbers.get(name, 0.0) for name in names])


def repeat(game, actions, cycles):
    for _ in range(cycles):
        if (outcome := game.cycle(actions)[0]) != Outcome.RUNNING:
            return outcome
    return Outcome.RUNNING


def place_of(thing):
    return thing.x, thing.y


def high(name, attackers=1, side="left"):
    return action_names("high", attackers, side=side).index(name)


@pytest.mark.parametrize("defenders", [0, 1])
def test_low_level_actions_are_the_servers_commands(defenders):
    game = PlainGame(half_field(defenders=defenders))
    given = {"dash_power": 0.5, "dash_direction": -0.5, "turn_moment": 0.25}
    given |= {"kick_power": -0.5, "kick_direction": 1.0}
    expected = {"dash": (Kind.DASH, 75, -90), "turn": (Kind.TURN, 45, 0)}
    expected["kick"] = Kind.KICK, 25, 180
    if defenders:
        given["tackle_direction"], expected["tackle"] = 0.1, (Kind.TACKLE, 18, 0)
    for name, command in expected.items():
        assert game.command(0, box("low", defenders, **given, **{name: 0.1}))[:3] == command


def test_middle_level_actions_reach_their_targets():
    target = pytest.approx((26.25 + 0.2 * 31.5, -0.25 * 37.4), abs=1.5)
    game = staged((20.0, 0.0), (19.4, 0.0), actions="middle")
    repeat(game, {0: box("middle", move_to=1, move_x=0.2, move_y=-0.25)}, 30)
    assert place_of(game.world.players[0]) == target and game.world.ball.x < 21.0

    game = staged((20.0, 0.0), (10.0, 5.0), actions="middle")
    dribble, gaps = {0: box("middle", dribble_to=1, dribble_x=0.2, dribble_y=-0.25)}, []
    for _ in range(50):
        game.cycle(dribble)
        gaps.append(np.hypot(game.world.ball.x - 32.55, game.world.ball.y + 9.35))
    assert min(gaps) < 1.5

    game = staged((20.0, 0.0), (19.4, 0.0), actions="middle")
    repeat(game, {0: box("middle", kick_to=1, kick_x=0.2, kick_y=-0.25, kick_speed=-0.375)}, 70)
    assert place_of(game.world.ball) == target  # At 0.94 m a cycle, a ball rolls 15.6 m.

    game = staged((20.0, 0.0, 0.5, 0.5), (30.0, 15.0), actions="middle")
    repeat(game, {0: box("middle", intercept=1)}, 15)
    assert game.game.reached


def test_dribbling_and_then_shooting_scores():
    game, outcome = staged((10.0, 20.0), (5.0, 0.0), actions="high"), Outcome.RUNNING
    while outcome == Outcome.RUNNING:
        shoots = game.world.ball.x > 38.0 and game.features(0)["can_kick"] > 0
        outcome, _ = game.cycle({0: high("shoot" if shoots else "dribble")})
    assert outcome == Outcome.SUCCESS


@pytest.mark.parametrize(("name", "y"), [("pass_1", -10.0), ("pass_2", 15.0)])
def test_passes_count_team_mates_nearest_first(name, y):
    game = staged(
        (20.6, 0.0), (25.0, 15.0), (20.0, 0.0), (25.0, -10.0), attackers=3, actions="high"
    )
    repeat(game, {0: high("wait"), 1: high(name, 3), 2: high("wait")}, 4)
    ball = game.world.ball
    assert ball.vy / ball.vx == pytest.approx((y - ball.y) / (25.0 - ball.x), rel=0.1)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("defend_goal", (48.0, 0.0)),
        ("reduce_angle", (32.0, 0.0)),
        ("mark_1", (40.0, 18.0)),
        ("mark_2", (32.0, 0.0)),
    ],
)
def test_defenders_go_where_their_actions_say(name, place):
    places = (29.4, 0.0), (40.0, 20.0), (45.0, 12.0)
    game = staged((30.0, 0.0), *places, attackers=2, defenders=1, goalie=False, actions="high")
    action = high(name, 2, "right")
    if name == "mark_2":  # On the way there, the second-nearest attacker would become the nearest.
        command = game.command(2, action)
        aim = np.degrees(np.arctan2(place[1] - 12.0, place[0] - 45.0))
        assert command.kind == Kind.TURN and command.first == pytest.approx(aim + 180.0, abs=3.0)
        return
    repeat(game, {0: high("wait"), 1: high("wait"), 2: action}, 40)
    assert place_of(game.world.players[2]) == pytest.approx(place, abs=0.7)


def test_masks_follow_the_ball():
    places = (49.3, 0.0), FAR, (51.1, 0.0), (45.0, 9.0)
    game = staged((50.0, 0.0), *places, attackers=2, defenders=2, actions="high")

    def barred(seat, side):
        names, mask = action_names("high", 2, side=side), np.ones(9, np.int8)
        game.task.mask(game.game, game.params, seat, mask)
        assert not mask[len(names) :].any()
        return [name for name, allowed in zip(names, mask, strict=False) if not allowed]

    assert [barred(0, "left"), barred(1, "left")] == [[], ["shoot", "pass_1"]]
    assert [barred(2, "right"), barred(3, "right")] == [[], ["catch"]]
    assert game.cycle({0: high("wait"), 2: high("catch", 2, "right")})[0] == Outcome.FAILURE


@pytest.mark.parametrize("level", ["low", "commands", "middle", "high"])
def test_any_action_of_any_seat_gives_a_finite_command(level):
    task, rng = half_field(2, 3, actions=level), np.random.default_rng(0)
    game = PlainGame(task, on_ball=True)
    for _ in range(40):
        actions = {
            seat: rng.integers(each.actions or task.actions)
            if isinstance(task.actions, int)
            else rng.uniform(-1, 1, task.actions.size)
            for seat, each in enumerate(task.seats)
        }
        assert np.isfinite([game.command(*each) for each in actions.items()]).all()
        game.cycle(actions)


def test_scripted_attackers_score_unless_defenders_stop_them():
    def goals(*size):
        games = (PlainGame(half_field(*size), seed) for seed in range(4))
        return sum(repeat(game, None, 300) == Outcome.SUCCESS for game in games)

    assert goals(2, 0) == 4 and goals(1, 3) <= 1


def test_the_shipped_striker_beats_the_published_rate_and_random_play_never_scores():
    striker = soccer_policies.load("half_field")
    assert evaluate("half_field", striker, 5000, seed=7 * 10**9).successes.mean() >= 0.997
    assert not evaluate("half_field", at_random(0), 200).successes.any()


def test_the_script_plays_alike_whatever_the_agents_level():
    commands, box = (evaluate("half_field", None, 10, **it) for it in ({"actions": "commands"}, {}))
    np.testing.assert_array_equal(commands, box)
