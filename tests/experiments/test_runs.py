"""A run's folder, under a toy script that is stopped and misused in every way."""

import errno
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import soccer_policies
from soccer_policies.experiments import runs
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import METRICS, Run, RunArguments, read_metrics, run_script
from soccer_policies.storage import CHECKPOINT, WEIGHTS, Weights
from soccer_policies.tensor_files import encode, read_tensors


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments):
    rounds: int = 2
    script: str = "toy"
    address: str | None = None


def experiment(arguments):
    with Run(arguments.script, "hassle", arguments, {"rounds": arguments.rounds}) as run:
        with run.resuming() as (tensors, kept):
            total, done = (tensors["total"], kept["done"]) if kept else (np.zeros(3), 0)
        for number in range(done, arguments.rounds):
            total = total + np.random.default_rng([arguments.seed, number]).random(3)
            run.save_checkpoint({"total": total}, {"done": number + 1})
        score = run_jobs(total.sum, {"score": {}}, run.jobs)["score"]
        weights = Weights("network", "hassle", {"total": total}, {})
        counts = {"eval_episodes": 1, "train_seconds": 1.0, "spread": float("nan")}
        pictures = {f"{arguments.script}.png": b"A picture"}
        run.finish(weights, pictures, metric="sum", score=score, baselines={"zero": 0.0}, **counts)


@pytest.fixture
def toy(monkeypatch):
    def run(folder, *words):
        monkeypatch.setattr(sys, "argv", ["toy.py", *["--out", str(folder)] * bool(folder), *words])
        run_script(Arguments, experiment)

    monkeypatch.setattr(runs, "_png", bytes)
    return run


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != runs.LOCK]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_run_killed_at_any_write_ends_as_an_unbroken_one(toy, tmp_path, monkeypatch):
    """A copy of the folder is what a kill would leave: nothing gets to tidy up."""
    whole, left, replace = tmp_path / "whole", [], Path.replace

    def copy_folder():
        copy = tmp_path / str(len(left))
        left.append(shutil.copytree(whole, copy, ignore=shutil.ignore_patterns(runs.LOCK)))

    def replace_and_copy(draft, target):
        copy_folder()
        replace(draft, target)
        copy_folder()

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_and_copy)
        toy(whole)
    assert len(left) == 2 * 7  # Three checkpoints, a job, and the three files of the result.
    for folder in left:
        assert not (folder / METRICS).exists() or contents(whole).keys() <= contents(folder).keys()
        toy(folder, "--resume")
        assert contents(folder) == contents(whole)


def test_each_file_is_on_the_disk_before_it_takes_its_place(toy, tmp_path, monkeypatch):
    flushed, replace = set(), Path.replace

    def replace_if_flushed(draft, target):
        flushed.remove(draft.stat().st_ino)
        replace(draft, target)

    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(Path, "replace", replace_if_flushed)
    toy(tmp_path)
    assert read_metrics(tmp_path)["spread"] is None  # Strict JSON has no NaN.


@pytest.mark.parametrize("full_at", [CHECKPOINT, WEIGHTS, "toy.png", METRICS])
def test_a_full_disk_names_the_file_and_spoils_nothing(toy, tmp_path, monkeypatch, full_at):
    def write_half(path, data):
        write(path, data[: len(data) // 2] if path.name == full_at else data)
        if path.name == full_at:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    toy(tmp_path)
    before, write = contents(tmp_path), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", write_half)
    again = ("--overwrite", "--seed", "1") if full_at == CHECKPOINT else ("--resume",)
    with pytest.raises(SystemExit, match=rf"Error: .*No space left.*{full_at}") as stop:
        toy(tmp_path, *again)
    assert contents(tmp_path) == before and ".saving" not in str(stop.value)


def test_ctrl_c_says_how_to_go_on(toy, tmp_path, monkeypatch, capsys):
    def interrupt(figure):
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runs, "_png", interrupt)
    for number in (1, 2):
        with pytest.raises(SystemExit, match="130"):
            toy(None)
        assert f"--out {Path('runs', f'toy-{number}')} --resume" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("out", "words", "answer"),
    [
        ("run", "", "not empty"),
        ("run", "--resume --seed 1", "used seed=0; .*`python train/toy.py --seed 0`"),
        ("run", "--resume --rounds 3", "used rounds=2"),
        ("run", "--resume --script other", "used another script"),
        ("run", "--resume --overwrite", "no --overwrite"),
        ("run/metrics.json", "--overwrite", "is a file"),
        ("run/metrics.json/below", "", "metrics.json"),
        ("missing", "--resume", "no folder"),
        ("", "", "not empty"),
        ("", "--resume", "has no checkpoint"),
    ],
)
def test_a_refusal_changes_nothing(toy, tmp_path, out, words, answer):
    toy(tmp_path / "run")
    before = contents(tmp_path), set(tmp_path.rglob("*"))
    with pytest.raises(SystemExit, match=answer):
        toy(tmp_path / out, *words.split())
    assert (contents(tmp_path), set(tmp_path.rglob("*"))) == before


def test_an_unusable_checkpoint_is_named_and_kept(toy, tmp_path):
    toy(tmp_path)
    whole, about = (tmp_path / CHECKPOINT).read_bytes(), read_tensors(tmp_path / CHECKPOINT)[1]
    for bad in (whole[:-1], whole[:-8] + bytes(8), contents(tmp_path)[WEIGHTS], encode({}, about)):
        (tmp_path / CHECKPOINT).write_bytes(bad)
        with pytest.raises(SystemExit, match=CHECKPOINT):
            toy(tmp_path, "--resume")
        assert (tmp_path / CHECKPOINT).read_bytes() == bad


@pytest.mark.parametrize("words", [(), ("--resume",), ("--overwrite",)])
def test_a_second_run_cannot_enter_the_folder_of_one_that_is_running(toy, tmp_path, words):
    first = Run("toy", "hassle", Arguments(out=tmp_path), {"rounds": 2})
    with first, pytest.raises(SystemExit, match="Another run is writing"):
        toy(tmp_path, *words)
    toy(tmp_path, "--resume")


def test_overwriting_removes_all_of_the_old_run_and_nothing_else(toy, tmp_path):
    own = {"notes.txt": b"Mine", "photo.png": b"Mine too"}
    toy(tmp_path / "fresh", "--seed", "1", "--script", "other")
    toy(tmp_path / "used")
    for name, data in own.items():
        (tmp_path / "used" / name).write_bytes(data)
    toy(tmp_path / "used", "--seed", "1", "--script", "other", "--overwrite")
    assert contents(tmp_path / "used") == contents(tmp_path / "fresh") | own


def test_a_finished_run_says_so_and_stays_as_it_is(toy, tmp_path, monkeypatch, capsys):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    toy("~/run/")
    before = contents(tmp_path / "run")
    toy("~/run", "--resume")
    assert capsys.readouterr().out.count("has ended before") == 1
    assert contents(tmp_path / "run") == before and soccer_policies.describe("~/run/")["seed"] == 0


def test_a_cluster_that_cannot_be_used_is_found_out_first(toy, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(SystemExit, match="pip install"):
        toy(tmp_path / "run", "--address", "auto")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_documents_saved_again_on_windows_read_the_same(toy, tmp_path, encoding):
    toy(tmp_path)
    clean = read_metrics(tmp_path)
    for path in tmp_path.rglob("*.json"):
        path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert read_metrics(tmp_path) == read_metrics(tmp_path / METRICS) == clean
    assert run_jobs(pytest.fail, {"score": {}}, tmp_path / runs.JOBS)["score"] == clean["score"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"format": 1,\n"met', "line 3"),
        ("", "line 1"),
        ("[]", "expected an object"),
        ('{"format": 2}', "newer"),
        ('{"format": 1, "metric": "sum", "score": "high"}', "'score' must be a number"),
        ("[" * 33 + "]" * 33, "32 levels"),
        ("[" * 10**5, "32 levels"),
    ],
    ids=range(7),
)
def test_bad_metrics_are_named_with_the_place(tmp_path, text, cause):
    (tmp_path / METRICS).write_text(text, "utf-8")
    with pytest.raises(ValueError, match=rf"metrics\.json .*{cause}"):
        read_metrics(tmp_path)
