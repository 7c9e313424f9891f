"""What every script of train/ keeps to. test_runs.py has what they all get from `Run`."""

import re

import imageio.v3
import pytest

import soccer_policies
from scripts import SCRIPTS, shorten, train
from soccer_policies.experiments import runs
from soccer_policies.storage import CHECKPOINT, WEIGHTS

TINY = [
    "baseline --algorithm dqn --steps 12000",
    "dribble --rounds 2 --episodes 20",
    "formation --generations 2 --examples 20 --matches 4",
    "half_field --steps 20000 --episodes 20",
    "hassle --steps 24000 --eval-episodes 20",
    "keepaway --size 20.0 --steps 16000 --episodes 20",
    "marking --particles 3 --generations 3 --attacks 32 --episodes 20",
    "mental_simulation --watched 1 --rounds 1 --practised 1 --matches 2 --recognition --plain 2",
    "pass_selection --runs 2 --episodes 40 --methods paper pooled",
    "positioning --particles 3 --generations 2 --attacks 32 --episodes 20",
    "self_play --steps 18000 --generations 4",
]
BAD = {
    "baseline": ["--task hasle", "--algorithm sac", "--steps 0"],
    "dribble": ["--rounds 0", "--entropy nan", "--learning-rate inf", "--episodes 0"],
    "formation": ["--generations -1", "--examples 0", "--matches 1", "--file none.conf"],
    "half_field": ["--steps -5", "--episodes 1000000000000"],
    "hassle": ["--steps 0", "--eval-episodes 0", "--paper --pairs", "--device abacus"],
    "keepaway": ["--size 5", "--size nan", "--keepers 9", "--steps 0", "--episodes 1"],
    "marking": ["--particles 1", "--attacks 33", "--threads 0", "--seed -1"],
    "mental_simulation": ["--matches 1", "--watched 0", "--plain 999", "--plain", "--threads 0"],
    "pass_selection": ["--methods papr", "--size 1", "--runs 0", "--faulty-players -1"],
    "positioning": ["--generations 0", "--episodes 0"],
    "self_play": ["--steps 0", "--generations 0", "--generations 9 --steps 8"],
}


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(it) for key, it in value.items() if "seconds" not in key}
    return [*map(timeless, value)] if isinstance(value, list) else value


def test_no_script_is_left_out():
    assert [command.split()[0] for command in TINY] == list(BAD) == SCRIPTS


@pytest.mark.parametrize("training", TINY, ids=SCRIPTS)
def test_a_run_has_its_files_and_ends_alike_from_a_checkpoint(training, tmp_path, monkeypatch):
    whole, stopped, checkpoints, save = tmp_path / "a", tmp_path / "b", [], runs.Run.save_checkpoint

    def save_and_copy(run, *state):
        save(run, *state)
        checkpoints.append((run.folder / CHECKPOINT).read_bytes())

    shorten(monkeypatch)
    monkeypatch.setattr(runs.Run, "save_checkpoint", save_and_copy)
    train(training, "--out", whole)
    metrics, about = runs.read_metrics(whole), soccer_policies.describe(whole)
    assert metrics["baselines"] and {type(it) for it in metrics["baselines"].values()} == {float}
    assert metrics["eval_episodes"] > 0 and metrics["train_seconds"] > 0
    script, options = training.split(" ", 1)
    assert about["command"] == f"python train/{script}.py --seed 0 {options}"
    assert about["score"] == metrics["score"] and soccer_policies.load(whole).opponent_options
    assert min(imageio.v3.imread(whole / name).std() for name in metrics["pictures"]) > 10

    assert len(checkpoints) > 2  # The first is empty, and the last leaves nothing to learn.
    stopped.mkdir()
    (stopped / CHECKPOINT).write_bytes(checkpoints[-2])
    checkpoints.clear()
    monkeypatch.setattr(runs, "_png", lambda figure: b"")
    train(training, "--out", stopped, "--resume")
    assert len(checkpoints) == 1
    assert (stopped / WEIGHTS).read_bytes() == (whole / WEIGHTS).read_bytes()
    assert timeless(runs.read_metrics(stopped)) == timeless(metrics)


@pytest.mark.parametrize("command", [f"{name} {it}" for name in BAD for it in BAD[name]])
def test_a_bad_argument_is_named_before_anything_is_written(command, tmp_path):
    option, *values = re.findall(r"(?<= )-*(\S+)", command)
    with pytest.raises(SystemExit, match=r"^Error: ") as refusal:
        train(command, "--out", tmp_path / "run")
    assert any(it in str(refusal.value).replace("_", "-") for it in (option, *values))
    assert not any(tmp_path.iterdir())
