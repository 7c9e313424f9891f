import json
import runpy
import sys
from pathlib import Path

import soccer_envs
import soccer_policies

SCRIPT = Path(__file__).parents[2] / "train" / "self_play.py"


def test_self_play_learns_and_leaves_an_opponent(monkeypatch, tmp_path):
    arguments = ["--steps", "150000", "--generations", "2"]
    monkeypatch.setattr(sys, "argv", ["self_play.py", *arguments, "--out", str(tmp_path)])
    runpy.run_path(str(SCRIPT), run_name="__main__")
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["score"] > metrics["baselines"]["untrained"] + 0.5
    assert metrics["against"]["untrained"] > 1.0
    command = soccer_policies.describe(tmp_path)["command"]
    assert command == " ".join(["python train/self_play.py", *arguments])

    policy = soccer_policies.load(tmp_path)
    env = soccer_envs.parallel_env("match", **policy.opponent_options)
    observations, _ = env.reset(seed=0)
    while env.agents:
        observations, *_ = env.step(policy.act(env, observations))
    assert env.possible_agents == ["left_1", "left_2", "left_3"]
    assert env.runner.games["tally"]["kicks"][0] > 10
