"""Files that earlier releases wrote, in a folder for each version of the format.

They are never written again. A new version gets a new folder, and the old ones must still open.
"""

import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

import soccer_policies
from scripts import SCRIPTS, shorten, train
from soccer_policies import tensor_files
from soccer_policies.baselines.algorithms import DQNSettings
from soccer_policies.baselines.learning import Learner
from soccer_policies.experiments import jobs, runs
from soccer_policies.storage import CHECKPOINT, KINDS
from soccer_policies.tensor_files import read_tensors

HERE = Path(__file__).parent
FIRST = HERE / "1"

# The sum of the sizes of all its numbers, something that the policy tells, and what that was.
WEIGHTS = {
    "dribbler": (1601.817, lambda it: it.network(torch.ones(56))[1].item(), -2.3294),
    "formation": (2780.0, lambda it: it.homes((20, 0))[3].tolist(), [13.0, 3.0]),
    "marking": (75.438, lambda it: it.numbers["mark_coefficients"][3], 0.74654),
    "mental_simulation": (1337.286, lambda it: it.tensors["recall"][-2], -0.10193),
    "network": (443.197, lambda it: it.outputs(np.ones(13)), [-10.5995, -8.9762, 20.6809]),
    "neuro_hassle": (140.703, lambda it: it.network(torch.ones(11)).item(), -0.9061),
    "pass_tables": (176.0, lambda it: it.tables[3, 0, 0, 7], 1.0),
    "positioning": (146.614, lambda it: it.numbers["support_pushes"], [2.5, 7.0, 6.0]),
}
# The command that goes on, and what holds for the next checkpoint only if it did not start afresh.
CHECKPOINTS = {
    "dribble --rounds 2": lambda _, kept: (len(kept["curve"]), kept["seconds"] > 51) == (2, True),
    "formation --generations 2": lambda _, kept: kept["leads"][:-1] == [0.5],
    "hassle --paper --steps 30000": lambda _, kept: kept["episodes"][:-2] == [1084, 558],
    "keepaway --size 20 --steps 16000": lambda _, kept: len(kept["curve"]) > 5,
    "mental_simulation --watched 1 --rounds 1 --practised 1": lambda _, kept: kept["rounds"] == 2,
    "pass_selection --runs 2 --episodes 40": lambda _, kept: list(kept) == ["paper", "random"],
    "positioning --particles 2 --generations 1 --attacks 32": lambda tensors, _: len(tensors) == 2,
}
SAME_LOOP = {"keepaway": {"baseline", "half_field", "self_play"}, "positioning": {"marking"}}


def test_every_kind_and_version_has_its_file():
    for version in range(1, tensor_files.FORMAT_VERSION + 1):
        weights, loops = (
            {path.stem for path in HERE.glob(f"{version}/{part}/*")}
            for part in ("weights", "checkpoints")
        )
        assert weights == set(KINDS) == set(WEIGHTS)
        assert loops == {"replay", *(command.split()[0] for command in CHECKPOINTS)}
        assert loops.union(*SAME_LOOP.values()) == {"replay", *SCRIPTS}
    for name, newest in (("metrics", runs.METRICS_VERSION), ("job", jobs.FORMAT_VERSION)):
        assert all((HERE / f"{version}/{name}.json").exists() for version in range(1, newest + 1))


@pytest.mark.parametrize("kind", WEIGHTS)
def test_weights(kind):
    (total, ask, answer), path = WEIGHTS[kind], FIRST / "weights" / f"{kind}.safetensors"
    tensors = read_tensors(path)[0]
    assert sum(np.abs(it, dtype=float).sum() for it in tensors.values()) == pytest.approx(
        total, abs=1e-3
    )
    assert ask(soccer_policies.load(path)) == pytest.approx(answer, abs=1e-4)


@pytest.mark.parametrize("training", CHECKPOINTS)
def test_a_checkpoint_resumes(training, tmp_path, monkeypatch):
    def check_and_stop(run, tensors, progress):
        assert CHECKPOINTS[training](tensors, progress)
        raise KeyboardInterrupt

    shutil.copy(FIRST / "checkpoints" / f"{training.split()[0]}.safetensors", tmp_path / CHECKPOINT)
    shorten(monkeypatch)
    monkeypatch.setattr(runs.Run, "save_checkpoint", check_and_stop)
    with pytest.raises(SystemExit, match="130"):
        train(training, "--out", tmp_path, "--resume")


@pytest.mark.parametrize("task", ["hassle"])
def test_a_checkpoint_with_games_and_a_replay_buffer_resumes(task):
    tensors, about = read_tensors(FIRST / "checkpoints" / "replay.safetensors")
    sizes = {"games": 2, "hidden": (2,), "batch_size": 4, "learning_starts": 4, "buffer_size": 16}
    learner = Learner(task, DQNSettings(steps=32, **sizes), 0)
    learner.resume(tensors, about["progress"])
    np.testing.assert_equal(learner.networks(), {it: tensors[it] for it in learner.networks()})
    learner.train(points=2)
    assert [point.steps for point in learner.curve] == [16, 32]


def test_metrics():
    metrics = runs.read_metrics(FIRST)
    assert (metrics["metric"], metrics["eval_episodes"]) == ("hold time, s", 20)
    assert (metrics["score"], metrics["baselines"]["random"]) == pytest.approx((2.255, 5.335))
    assert len(metrics["curve"]) == 8 and metrics["settings"]["steps"] == 16_000


def test_a_jobs_result():
    kept = jobs.run_jobs(pytest.fail, {"job": {"seed": 3, "sizes": (1, 2)}}, FIRST)
    assert kept == {"job": {"cycles": [12, 35], "mean": 23.5}}
