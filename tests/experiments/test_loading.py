"""Policies as people really pass them on."""

import copy
import json
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import soccer_policies
from soccer_policies import storage
from soccer_policies.network import NetworkPolicy
from soccer_policies.storage import CHECKPOINT, KINDS, WEIGHTS
from soccer_policies.tensor_files import KEY, encode, read_tensors

STORED = Path(__file__).parents[1] / "formats" / "1" / "weights"
TRIES = int(os.environ.get("FUZZ_TRIES", 60))
ODD = [None, True, -1, 0, 10**30, 1e308, float("nan"), "", "x", [], [4096] * 999, [[]], {}, {"": 1}]


def forge(folder, tensors, about):
    """Without a checksum, so that what lies behind it is tried."""
    tensors = {name: np.asarray(values, order="C") for name, values in tensors.items()}
    (folder / WEIGHTS).write_bytes(safetensors.numpy.save(tensors, {KEY: json.dumps(about)}))


@pytest.fixture
def run(tmp_path):
    soccer_policies.load("keepaway").save(tmp_path / "run", score=1.5)
    return tmp_path / "run"


def test_a_folder_may_be_renamed_and_cluttered_and_named_in_any_way(run):
    moved = run.rename(run.with_name("Läufe (copy) [1]"))
    for name in (".DS_Store", f"._{WEIGHTS}", "Thumbs.db", CHECKPOINT, "metrics.json"):
        (moved / name).write_bytes(b"\0\5")
    renamed = shutil.copy(moved / WEIGHTS, moved / "best.bin")
    for source in (moved, f"{moved}/", moved / WEIGHTS, renamed):
        assert soccer_policies.describe(source)["score"] == 1.5
        assert soccer_policies.load(source).task_options["keepers"] == 3


def test_what_is_nearly_a_policys_folder_gets_a_hint(run):
    with pytest.raises(ValueError, match=r"run\.zip is a zip archive"):
        soccer_policies.load(shutil.make_archive(run, "zip", run))
    with pytest.raises(FileNotFoundError, match=rf"Did you mean .*run.{WEIGHTS}"):
        soccer_policies.load(run.parent)
    (run / WEIGHTS).rename(run / "weights (1).safetensors")
    with pytest.raises(FileNotFoundError, match=r"Did you mean .*weights \(1\)"):
        soccer_policies.load(run)
    (run / CHECKPOINT).write_bytes(encode({}, {"task": "hassle", "settings": {}, "progress": {}}))
    with pytest.raises(FileNotFoundError, match="--resume"):
        soccer_policies.load(run)
    with pytest.raises(ValueError, match="is a checkpoint"):
        soccer_policies.load(run / CHECKPOINT)
    with pytest.raises(FileExistsError, match="holds a training run"):
        soccer_policies.load("keepaway").save(run)
    with pytest.raises(FileNotFoundError, match="shipped ones are dribble, "):
        soccer_policies.load("hasle")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "cut off"),
        (lambda data: data[:-10], "cut off"),
        (lambda data: data[:-999] + bytes(999), "checksum"),
        (lambda data: data.replace(b"\n", b"\r\n"), "damaged"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs"),
        (lambda data: b"<!DOCTYPE html>", "no safetensors"),
        (lambda data: safetensors.numpy.save({"a": np.ones(1)}), "not written by soccer-envs"),
    ],
)
def test_a_spoilt_file_is_named(run, spoil, cause):
    (run / WEIGHTS).write_bytes(spoil((run / WEIGHTS).read_bytes()))
    with pytest.raises(ValueError, match=rf"{WEIGHTS} .*{cause}"):
        soccer_policies.load(run)


def test_a_file_past_the_limit_is_not_read(run, monkeypatch):
    monkeypatch.setattr(storage, "MOST_BYTES", 1000)
    with pytest.raises(ValueError, match="too large"):
        soccer_policies.load(run)


@pytest.mark.parametrize(
    ("kind", "tensors", "about", "settings", "cause"),
    [
        ("network", {}, {"format": 2}, {}, "newer soccer-envs: format 2"),
        ("network", {}, {"task": ["hassle"]}, {}, "'task' must be text"),
        ("network", {}, {"kind": "os:system"}, {}, "no kind of policy"),
        ("network", {"0.weight": np.ones((32, 12))}, {}, {}, "13 features"),
        ("network", {}, {}, {"squashed": "no"}, "'squashed' must be true or false"),
        ("network", {}, {}, {"task_options": {"backend": "server"}}, "may not choose the backend"),
        ("neuro_hassle", {"2.bias": [np.nan]}, {}, {}, "'2.bias' holds NaN"),
        ("neuro_hassle", {"2.bias": [1e300]}, {}, {}, "'2.bias' holds NaN or infinity"),
        ("neuro_hassle", {}, {}, {"hidden": [4096] * 10**4}, "'hidden' must hold up to 16"),
        ("neuro_hassle", {}, {}, {"hidden": [4096] * 16}, "'0.weight' must have shape"),
        ("neuro_hassle", {}, {}, {"activation": "tanh"}, "activation must be one of"),
        ("dribbler", {"slopes": np.ones(37)}, {}, {}, r"'slopes' must have shape \(38,\)"),
        ("marking", {"mark_alert": np.ones(5)}, {}, {}, "'mark_alert' must have shape"),
    ],
)
def test_a_wrong_part_is_named(tmp_path, kind, tensors, about, settings, cause):
    sound, described = read_tensors(STORED / f"{kind}.safetensors")
    described["settings"] |= settings
    forge(tmp_path, sound | tensors, described | about)
    with pytest.raises(ValueError, match=rf"{WEIGHTS} .*{cause}"):
        soccer_policies.load(tmp_path)


def test_a_network_is_not_saved_without_the_options_that_it_needs(tmp_path):
    network = soccer_policies.load("keepaway").network
    with pytest.raises(ValueError, match="Use the options it was trained with"):
        NetworkPolicy(network, {"keepers": 4}).save(tmp_path / "run")
    assert not any(tmp_path.iterdir())


def mutate(tensors, about, dice):
    """Returns whether a tensor's shape has changed."""
    name, places = dice.choice(sorted(tensors)), [about, about["settings"]]
    values, way = tensors[name], dice.randrange(5)
    if way == 0:
        place = dice.choice([*places, places[1].get("task_options", about)])
        place[dice.choice(sorted(place))] = dice.choice(ODD)
    elif way == 1:
        del (place := dice.choice([*places, tensors]))[dice.choice(sorted(place))]
    elif way == 2:
        tensors[name] = values.astype(dice.choice(["f2", "f8", "i1", "i8", "u8", "?"]))
    elif way == 3:
        values.flat[dice.randrange(values.size)] = np.array(dice.choice([-1, 1e30, np.nan]))
    else:
        cuts = values[..., 1:], values[:0], values[None], values.flat[0], values.repeat(2, 0)
        tensors[name] = dice.choice(cuts)
    return way == 4


@pytest.mark.filterwarnings("ignore:.*encountered in cast")
@pytest.mark.parametrize("kind", KINDS)
def test_a_mangled_policy_loads_or_is_refused_by_name(tmp_path, kind):
    sound, dice = read_tensors(STORED / f"{kind}.safetensors"), random.Random(0)
    for _ in range(TRIES):
        tensors, about = copy.deepcopy(sound)
        tensors = {name: values.astype(float) for name, values in tensors.items()}
        reshaped = mutate(tensors, about, dice)
        forge(tmp_path, tensors, about)
        try:
            soccer_policies.load(tmp_path)
        except ValueError as error:
            assert WEIGHTS in str(error)
        else:
            assert not reshaped  # Compiled code would read past its end.


def test_no_changed_byte_passes_for_the_weights(run):
    whole, dice = (run / WEIGHTS).read_bytes(), random.Random(0)
    clean = soccer_policies.load(run).tensors()
    for _ in range(5 * TRIES):
        data = bytearray(whole)
        data[dice.randrange(dice.choice([8, 800, len(data)]))] ^= 1 << dice.randrange(8)
        (run / WEIGHTS).write_bytes(data)
        try:
            np.testing.assert_equal(soccer_policies.load(run).tensors(), clean)
        except ValueError as error:
            assert WEIGHTS in str(error)
