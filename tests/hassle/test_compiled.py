"""The compiled policy, against the torch one."""

import numpy as np
import pytest
import torch

import soccer_policies
from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.dribble import dribble
from soccer_envs.tasks.hassle import hassle
from soccer_envs.tasks.hassle.game import DEFENDER
from soccer_policies.neuro_hassle.evaluation import play_duels
from soccer_policies.neuro_hassle.policy import NeuroHassle
from soccer_policies.neuro_hassle.settings import BEST, PAPER, Design

POLICY = soccer_policies.load("hassle")


@pytest.mark.parametrize("limit", [35, 200])  # As in training, and far more than it ever saw.
def test_whole_duels_in_the_kernel_end_as_the_torch_policys_do(limit):
    runner = Runner("hassle", 200, agents=(), threads=1, **POLICY.opponent_options)
    runner.set_options(time_limit=limit)
    outcomes = runner.play(1, 0).outcomes[0]
    # Rounding may tip a near tie between two actions.
    assert np.mean(outcomes == play_duels(POLICY.act, 200, 0, time_limit=limit)) >= 0.98
    wins = np.mean(runner.play(5, 0).outcomes == Outcome.SUCCESS)
    runner.set_options(hassle_prunes=True)
    assert np.mean(runner.play(5, 0).outcomes == Outcome.SUCCESS) > wins - 0.03 > 0.7


@pytest.mark.parametrize("design", [PAPER, Design(hidden=(12, 6))])
def test_other_designs_pick_the_torch_policys_best_action(design):
    torch.manual_seed(0)
    policy = NeuroHassle(design)
    runner = Runner("hassle", 3, varied_starts=1.0)
    now = runner.reset(0).observations[:, 0]
    play, params = policy.opponent_options["hassler"].play, runner.setups[0].params
    plain = PlainGame(hassle(**policy.opponent_options))
    tried = hassle(design.actions).commands
    for game in range(runner.num_envs):
        for name in ("ball", "players"):
            plain.world[name] = runner.games[game].world[name]
        command = play(plain.game, params)
        values = policy.appraise(runner, now).values[game]
        best = np.flatnonzero(values > values.max() - 1e-6)
        assert len(best) < 5
        assert command in [tried(plain.game, params, DEFENDER, action) for action in best]


def test_it_defends_in_dribble_as_in_hassle():
    options = POLICY.opponent_options
    duel, run = PlainGame(hassle(**options)), PlainGame(dribble(**options))
    for name in ("ball", "players"):
        run.world[name] = duel.world[name]
    assert run.command(DEFENDER) == duel.command(DEFENDER)


def test_like_weights_share_their_code_and_new_ones_do_not():
    assert soccer_policies.load("hassle").opponent_options == POLICY.opponent_options
    policy = NeuroHassle(BEST)
    before = policy.opponent_options
    policy.load_tensors(POLICY.tensors())
    assert policy.opponent_options != before
