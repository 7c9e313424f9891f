"""Compiled play and learning. All of it shares one team kernel."""

import numpy as np
import pytest
import torch

import soccer_policies
from soccer_envs.sim.records import check_records, new_records
from soccer_policies.mental_simulation.evaluation import contest, lead_of, new_runner
from soccer_policies.mental_simulation.experience import consult
from soccer_policies.mental_simulation.learning import Learner, Settings, lambda_returns
from soccer_policies.mental_simulation.practice import GLANCE
from soccer_policies.mental_simulation.records import DISCOUNT, Activations

POLICY = soccer_policies.load("mental_simulation")


def test_a_decision_depends_on_neither_the_true_noise_nor_other_minds():
    """Game 0 plays on. Before each cycle game 1 is its scrambled twin, and game 2 a moved one."""
    runner, dice = new_runner(POLICY, 3, threads=1), np.random.default_rng(0)
    runner.reset(seed=0)
    runner.setups["by_cycle"] = True
    games, thoughts, decisions, noticed = runner.games, runner.games["mental_thought"], 0, 0
    for _ in range(500):
        games[1] = games[2] = games[0]
        twin, number, squads = games[1], thoughts["number"][0], games["survey"]["squads"][0]
        others = ~np.isin(np.arange(22), squads["fastest"][squads["cycles"] == 0])
        twin.world.noise.state, twin.dice.state, twin.episodes.state = dice.integers(2**62, size=3)
        for name in ("x", "y", "course", "power"):
            twin.minds[name][others] = dice.uniform(-30, 30, others.sum())
        twin.minds["patience"][others] = 9
        twin.mental_plans["direction"][others] = 77.0
        twin.mental_thought.courses["total"] = twin.mental_thought.courses["recalled"] = 9.0
        games["world"]["players"]["x"][2, others] += 0.1
        runner.step(np.zeros((3, 0), int))
        if thoughts["number"][0] > number and not others[seat := thoughts["seat"][0]]:
            first, second, moved = (
                it["courses"]["total"][: it["count"]].tolist() for it in thoughts
            )
            assert first == second and games["commands"][0, seat] == games["commands"][1, seat]
            assert games["world"]["ball"][0] != games["world"]["ball"][1]
            decisions, noticed = decisions + 1, noticed + (first != moved)
    assert noticed > 0.9 * decisions > 15
    check_records(runner.task.game, games[:1])


def test_the_shipped_policy_beats_the_scripted_team_within_its_budget():
    result = contest(POLICY, 6, seed=0, threads=1, mental_rollouts=8)
    assert lead_of(result).low > 0
    assert result["decisions"] < result["rollouts"] < 8 * result["decisions"]
    assert min(result["accepted"], result["amended"], result["surprises"]) > 0


def test_compiled_code_runs_the_network_that_torch_trained():
    learner, room = Learner(Settings(), 0), new_records(Activations, 1)[0]
    room.cues[:] = np.random.default_rng(0).normal(size=len(room.cues))
    consult(learner.policy().tensors["appraisal"], room.cues, room)
    with torch.no_grad():
        expected = learner.networks["appraisal"](torch.tensor(room.cues))
    assert room.out == pytest.approx(expected.numpy(), abs=1e-5)


def test_returns_blend_later_values_and_stop_at_a_goal():
    values, goals = np.array([[0.0], [0.2], [0.6], [0.4]]), np.array([[0], [-1], [0], [0]])
    fade = DISCOUNT**GLANCE
    expected = [fade * (0.75 * -1 + 0.25 * 0.2), -1, fade * 0.4]
    assert lambda_returns(values, goals, 0.75).ravel() == pytest.approx(expected)
