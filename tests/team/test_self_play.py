import soccer_envs
import soccer_policies
from scripts import train
from soccer_policies.experiments.runs import read_metrics


def test_self_play_learns_and_leaves_an_opponent(tmp_path):
    train("self_play --steps 150000 --generations 2 --out", tmp_path)
    metrics = read_metrics(tmp_path)
    assert metrics["score"] > metrics["baselines"]["untrained"] + 0.5
    assert metrics["against"]["untrained"] > 1.0

    policy = soccer_policies.load(tmp_path)
    env = soccer_envs.parallel_env("match", **policy.opponent_options)
    observations, _ = env.reset(seed=0)
    while env.agents:
        observations, *_ = env.step(policy.act(env, observations))
    assert env.possible_agents == ["left_1", "left_2", "left_3"]
    assert env.runner.games["tally"]["kicks"][0] > 10
