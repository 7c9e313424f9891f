"""The duel with two players a side, mostly in plain Python."""

import numpy as np
import pytest

import soccer_policies
from scenes import PlainGame, set_ball
from soccer_envs import Runner
from soccer_envs.sim.world import put
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle import hassle, pairs
from soccer_envs.tasks.hassle.features import mirror
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, Defender
from soccer_envs.tasks.hassle.pair_scripts import FIRST_LOOK, plan_pass
from soccer_envs.tasks.hassle.pairs import MARKER, RECEIVER
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.neuro_hassle.settings import PAIRS

TASK = hassle(players=2)


def square_ball(defender, seed=0):
    """The attacker on the ball, with the receiver 12 m to its side."""
    plain = PlainGame(TASK, seed, passes=1.0, defender=Defender.STANDING)
    game, players = plain.game, plain.world.players
    places = {ATTACKER: (-20, 0), DEFENDER: defender, RECEIVER: (-20, 12), MARKER: (-24, 11)}
    for seat, place in places.items():
        put(players[seat], *place)
    players[ATTACKER].body = 120.0
    set_ball(plain.world, -20.3, 0.4)
    game.ball_x, game.ball_y, game.cycle, game.pass_caution = -20.3, 0.4, FIRST_LOOK, 0.0
    game.support_x, game.support_y = 0.0, 12.0
    return plain


def play_out(plain):
    outcome = Outcome.RUNNING
    while outcome == Outcome.RUNNING:
        plain.game.cycle += 1
        outcome, rewards = plain.cycle()
    return outcome, rewards


@pytest.mark.parametrize(("defender", "passes"), [((-23, 0), True), ((-20, 3), False)])
def test_a_defender_in_the_lane_stops_the_pass(defender, passes):
    plain = square_ball(defender)
    assert plan_pass(plain.game, plain.params)[0] == passes


def test_a_pass_is_played_out_and_pays_both_sides():
    plain = square_ball((-23, 0))
    plain.game.pass_reward = -0.5
    outcome, rewards = play_out(plain)
    assert outcome == Outcome.PANIC and plain.world.ball.y > 8.0
    assert rewards.tolist() == [-0.5, 0.5, 0.0, -0.5, 0.5]


def test_a_pass_that_is_cut_out_is_a_success():
    plain = square_ball((-23, 0))
    plain.cycle()
    assert pairs.is_pass(plain.world, plain.params)
    ball = plain.world.ball
    put(plain.world.players[DEFENDER], ball.x + 2 * ball.vx, ball.y + 2 * ball.vy)
    assert play_out(plain)[0] == Outcome.SUCCESS


@pytest.mark.parametrize("seed", range(10))
def test_a_reflected_game_has_mirrored_features(seed):
    plain = PlainGame(TASK, seed, varied_starts=1.0)
    before = np.array(list(plain.features(DEFENDER).values()))
    for thing in (plain.world.ball, *plain.world.players):
        thing.y, thing.vy = -thing.y, -thing.vy
    plain.world.players["body"] *= -1.0
    after = list(plain.features(DEFENDER).values())
    assert after == pytest.approx(before * mirror(pairs.FEATURES), abs=1e-6)


def test_a_policy_refuses_the_duel_whose_features_it_lacks():
    with pytest.raises(ValueError, match="'players': 2"):
        NeuroHassle(PAIRS).act(Runner("hassle"), np.zeros((1, 1, 40)))
    assert "players" not in soccer_policies.load("hassle").task_options


@pytest.mark.parametrize("players", [0, 3, True, "2"])
def test_other_sizes_are_refused(players):
    with pytest.raises(ValueError, match="players must be 1 or 2"):
        hassle(players=players)
