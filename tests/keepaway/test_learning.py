"""The shipped keepers, and the script that trains them."""

import json
import runpy
from pathlib import Path

import gymnasium
import pytest

import soccer_policies
from soccer_policies.baselines.learning import Learner
from soccer_policies.experiments.runs import Run, RunError
from soccer_policies.keepaway.evaluation import hold_time
from soccer_policies.keepaway.learning import ppo_settings, race, whole_curve

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(str(ROOT / "train" / "keepaway.py"))
Arguments, main = SCRIPT["Arguments"], SCRIPT["main"]


def test_the_shipped_keepers_beat_the_hand_coded_and_the_published():
    learned = hold_time(1500, **soccer_policies.load("keepaway").opponent_options)
    assert learned["low"] > hold_time(1500, length=25, width=25)["high"] > 21.6


def test_they_play_through_gymnasium():
    policy, cycles = soccer_policies.load("keepaway"), 0
    env = gymnasium.make("Soccer/Keepaway-v0", **policy.task_options)
    for seed in range(10):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            observation, reward, over, _, _ = env.step(policy.act(env, observation))
            cycles += reward
    assert cycles / 10 > 200


def test_a_short_run_learns_to_pass_though_stopped_and_resumed(tmp_path, monkeypatch):
    wishes = {"out": tmp_path, "size": 20.0, "steps": 100_000, "episodes": 200}
    save, saved = Run.save_checkpoint, []

    def save_and_stop(run, tensors, progress):
        save(run, tensors, progress)
        saved.extend(point["seconds"] for point in progress["curve"])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "save_checkpoint", save_and_stop)
        main(Arguments(**wishes))
    main(Arguments(resume=True, **wishes))
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    seconds = [point["seconds"] for point in metrics["curve"]]
    assert (seconds[:3], len(seconds)) == (saved, 8)
    assert metrics["score"] > metrics["baselines"]["random"]
    assert soccer_policies.load(tmp_path).task_options["length"] == 20.0
    assert {path.name for path in tmp_path.glob("*.png")} == {"learning.png", "play.png"}


def test_a_race_keeps_the_best_start_and_counts_the_others_steps():
    scores, probed = iter([9, 1, 0, 3, 0, 2]), []

    def probe(policy):
        probed.append(policy.network.layers[0][0].tolist())
        return next(scores)

    learner = Learner("keepaway", ppo_settings(steps=4096), 0)
    race(learner, probe)
    kept = learner.policy().network.layers[0][0].tolist()
    assert [kept == weights for weights in probed[1::2]] == [False, True, False]
    assert [(point.steps, point.score) for point in whole_curve(learner)] == [(2560, 0), (3072, 3)]


@pytest.mark.parametrize("wrong", [{"size": 5.0}, {"keepers": 9}, {"steps": 0}, {"episodes": 1}])
def test_bad_arguments_leave_no_folder(tmp_path, wrong):
    with pytest.raises(RunError, match=f"--{next(iter(wrong))}"):
        main(Arguments(out=tmp_path / "run", **wrong))
    assert not any(tmp_path.iterdir())
