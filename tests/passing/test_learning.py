"""Automata inside the compiled game, and the training script. All share one kernel."""

import gymnasium
import numpy as np
import pytest

import soccer_envs
import soccer_policies
from scripts import train
from soccer_envs.tasks.best_corner import Corner, best_corner
from soccer_policies.automata import PassTables, evaluate, learn, search
from soccer_policies.automata.comparison import share_of_gap
from soccer_policies.automata.methods import METHODS, ONE_HOT, UNIFORM
from soccer_policies.experiments.runs import read_metrics

FORWARD = [Corner.N, Corner.NE, Corner.NW]


def test_the_papers_rule_turns_to_forward_kicks():
    learned = learn(4, 600)
    assert learned.tables[:, 1:, 0][..., FORWARD].sum(axis=-1).mean() > 0.5  # From 3/8.
    assert (learned.tables[:, 0] == UNIFORM).all(), "The goalie never chooses"
    assert (learned.tables[:, :, 0] == learned.tables[:, :, 1]).all()


def test_our_variant_beats_random_in_unseen_matches():
    tables = learn(2, 500, **METHODS["pooled"].options).tables.repeat(10, axis=0)
    assert evaluate(tables, 20).goal_difference.value > evaluate(UNIFORM, 20).goal_difference.high


def test_a_run_does_not_depend_on_its_batch():
    together = learn(3, 30, scheme=["linear", "q_learning", "krylov"])
    alone = learn(2, 30, scheme="q_learning")
    assert (together.tables[1] == alone.tables[1]).all()
    assert (together.tables[0] != alone.tables[0]).any()


def test_spread_teaches_the_other_states_less():
    alone, spread = learn(2, 1, pooled=True, feedback="graded", spread=[0.0, 0.5]).tables[:, 0, 0]
    assert (alone == UNIFORM).all(axis=1).any()
    assert (spread != UNIFORM).all() and len(np.unique(spread, axis=0)) > 1


def test_a_second_table_and_a_pooled_one():
    second, pooled = learn(2, 50, second_table=[True, False], pooled=[False, True]).tables
    assert (second[:, 1] != UNIFORM).any() and (second[:, 1] != second[:, 0]).any()
    assert (pooled == pooled[0]).all() and (pooled != UNIFORM).any()


def test_the_search_finds_a_planted_table(monkeypatch):
    planted, rng = np.array([3, 1, 4, 1, 5, 2, 6, 5]), np.random.default_rng(0)

    def leads(choices, seed, options):
        return rng.normal(-5.0 + 0.5 * (choices == planted).sum(axis=1), 0.5)

    monkeypatch.setattr(search, "_leads", leads)
    assert (search.search_table() == ONE_HOT[planted]).all()


def test_the_share_of_the_gap():
    noise = np.random.default_rng(0).normal(0.0, 1.0, (3, 400))
    own, floor, ceiling = noise - noise.mean(axis=1, keepdims=True) + [[-7.0], [-10.0], [-6.0]]
    gap = share_of_gap(own, floor, ceiling)
    error = np.sqrt(1 + 0.25**2 + 0.75**2) / 20 / 4  # By the delta method.
    assert (gap.low, gap.value, gap.high) == pytest.approx(
        (0.75 - 1.96 * error, 0.75, 0.75 + 1.96 * error), abs=0.006
    )


def test_the_policy_acts_on_each_agents_state():
    policy = PassTables(np.roll(ONE_HOT, 1, axis=1))
    zoo = soccer_envs.parallel_env("pass_selection")
    actions = policy.act(zoo, zoo.reset(seed=0)[0])
    world = zoo.runner.games[0].world
    assert list(actions.values()) == [(best_corner(world, seat) + 1) % 8 for seat in range(1, 11)]
    turns = soccer_envs.env("pass_selection")
    turns.reset(seed=0)
    turns.step(0)
    assert policy.act(turns, turns.last()[0]) == actions[turns.agent_selection]
    env = gymnasium.make("Soccer/PassSelection-v0")
    action = policy.act(env, env.reset(seed=0)[0])
    assert action == (best_corner(env.runner.games[0].world, 10) + 1) % 8
    with pytest.raises(ValueError, match="add up to 1"):
        PassTables(np.ones((8, 8)))


def test_resuming_adds_methods_to_a_finished_run(tmp_path):
    train("pass_selection --runs 2 --episodes 40 --methods random --out", tmp_path)
    first = read_metrics(tmp_path)["score"]
    train("pass_selection --runs 2 --episodes 40 --methods paper --resume --out", tmp_path)
    assert read_metrics(tmp_path)["baselines"] == {"random": first}
    assert (soccer_policies.load(tmp_path).tables == learn(2, 40).tables[0]).all()
