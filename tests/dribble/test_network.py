"""The dribbling network: its learning, its file, and its play in other tasks."""

import pickle

import gymnasium
import numpy as np
import pytest

import soccer_policies
from scenes import PlainGame
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.skills.team import Team
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.dribble.scripted import TEAM_DRIBBLER
from soccer_envs.tasks.dribble.touches import ACTION_NAMES, FIRST_CLEARANCE, UNPLAYABLE
from soccer_envs.tasks.hassle import hassle
from soccer_envs.tasks.hassle.game import Defender
from soccer_envs.tasks.match import match
from soccer_policies.dribbler import compiled, learning
from soccer_policies.dribbler.evaluation import play, successes
from soccer_policies.storage import save


@pytest.fixture(scope="module")
def shipped():
    return soccer_policies.load("dribble")


def test_the_shipped_network_beats_the_scripts_against_every_defender(shipped):
    network = successes(shipped, 1000).mean(axis=1)
    for script in ({"attacker": TEAM_DRIBBLER}, {}):
        assert (network - successes(None, 1000, **script).mean(axis=1) > [0.05, 0.1, 0.0]).all()


def test_the_compiled_network_plays_as_the_torch_one(shipped):
    """Their rounding differs, which may flip a close choice."""
    by_torch, in_kernel = play(shipped, 500), play(None, 500, attacker=shipped.attacker)
    assert (by_torch == in_kernel).mean() > 0.98 and len(set(by_torch)) > 2


def test_the_compiled_network_holds_only_if_it_may_and_plays_only_what_it_can(shipped):
    choose, net = compiled.chooser(shipped.tensors), new_records(compiled.Activations, 1)[0]
    net.inputs[FIRST_CLEARANCE:] = UNPLAYABLE
    net.inputs[FIRST_CLEARANCE + ACTION_NAMES.index("hold")] = 2.0
    assert ACTION_NAMES[choose(net, True)] == "hold"
    net.inputs[FIRST_CLEARANCE + ACTION_NAMES.index("+150_2")] = -1.0
    assert ACTION_NAMES[choose(net, False)] == "+150_2"


def test_it_acts_on_one_observation_and_refuses_another_tasks(shipped):
    env = gymnasium.make("Soccer/Dribble-v0")
    observation, _ = env.reset(seed=0)
    action = shipped.act(env, observation)
    assert env.action_space.contains(action)
    both = dict.fromkeys(("attacker", "defender"), observation)
    assert shipped.act(env, both) == {"attacker": action}
    assert pickle.loads(pickle.dumps(shipped)).act(env, observation) == action
    with pytest.raises(ValueError, match="58 features"):
        shipped.act(env, observation[:30])
    with pytest.raises(ValueError, match="needs a dribble env"):
        shipped.act(gymnasium.make("Soccer/Hassle-v0"), observation)


def test_damaged_weights_are_refused(shipped, tmp_path):
    for slopes in (np.zeros(3, np.float32), shipped.tensors["slopes"] * np.nan):
        save(tmp_path, "dribbler", "dribble", {**shipped.tensors, "slopes": slopes}, {})
        with pytest.raises(ValueError, match=r"whole dribbler|finite"):
            soccer_policies.load(tmp_path)


def test_it_attacks_in_hassle(shipped):
    task = hassle(attacker=shipped.attacker)
    for seed in range(2):
        duel = PlainGame(task, seed, defender=Defender.STANDING)
        outcomes = (duel.cycle()[0] for _ in range(35))
        assert next(filter(None, outcomes)) == Outcome.FAILURE  # The defender's.


@pytest.mark.parametrize(
    ("option", "seat", "side"), [("left_team", 0, LEFT), ("right_team", 1, RIGHT)]
)
def test_it_dribbles_for_either_team(shipped, option, seat, side):
    game = PlainGame(match(1, 1, **{option: shipped.joined(Team())}))
    game.world.mode, me, ball = Mode.PLAY_ON, game.world.players[seat], game.world.ball
    put(me, -20.0 * side, 0.0)
    put(ball, -19.5 * side, 0.0)
    put(game.world.players[1 - seat], -26.0 * side, 3.0)
    game.survey()
    game.game.dribble_range = 3.0
    assert game.command(seat).kind == Kind.KICK and not game.game.activations.scores.any()
    game.game.dribble_range, game.game.minds[seat].carry_left = 10.0, 0
    assert game.command(seat).kind == Kind.KICK and game.game.activations.scores.any()
    for _ in range(30):
        game.cycle()
    assert side * me.x > -15.0 and abs(ball.x - me.x) < 5.0


def test_a_short_run_learns(monkeypatch):
    monkeypatch.setattr(learning, "ROUND", learning.ROUND // 2)
    learner = learning.Learner(learning.Settings(rounds=3), 0)
    untrained, *_, trained = learner.dribbler(), *map(learner.learn, range(3))
    assert successes(trained, 200).mean() > successes(untrained, 200).mean() + 0.1
