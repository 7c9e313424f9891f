"""What every shipped policy keeps to."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import soccer_policies
from scripts import train
from soccer_envs import Runner
from soccer_envs.catalogue import CATALOGUE
from soccer_policies.experiments.runs import Run
from soccer_policies.storage import SHIPPED

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.parametrize("policy", sorted(path.stem for path in SHIPPED.iterdir()))


def test_it_says_what_made_it(policy):
    about = soccer_policies.describe(policy)
    assert about["command"].startswith(f"python train/{policy}.py")
    assert (ROOT / "train" / f"{policy}.py").is_file()
    assert f"--seed {about['seed']}" in about["command"] and isinstance(about["score"], float)
    assert f"`{policy}`" in (ROOT / "docs" / "policies.md").read_text("utf-8")


def test_its_command_still_means_the_settings_that_made_it(policy, monkeypatch):
    def stop(run):
        asked.update(run._settings)
        raise KeyboardInterrupt

    about, asked = soccer_policies.describe(policy), {}
    monkeypatch.setattr(Run, "__enter__", stop)
    with pytest.raises(SystemExit, match="130"):
        train(about["command"].removeprefix("python train/").replace(".py", ""))
    shared = asked.keys() & about["settings"].keys()
    assert asked["seed"] == about["seed"]
    assert {name: asked[name] for name in shared} == {it: about["settings"][it] for it in shared}


def test_it_loads_without_unpickling_as_agent_and_as_opponent(policy, monkeypatch):
    for name in ("load", "loads", "Unpickler"):
        monkeypatch.setattr(pickle, name, lambda *_, **__: pytest.fail("Unpickled"))
    loaded, task = soccer_policies.load(policy), soccer_policies.describe(policy)["task"]
    assert Runner(task, **loaded.task_options).agents
    seated = loaded.opponent_options
    home = "match" if "right_team" in seated else task
    assert Runner(home, **seated).task is not Runner(home).task


def test_another_version_of_its_task_refuses_it_by_name(policy, monkeypatch):
    task = soccer_policies.describe(policy)["task"]
    monkeypatch.setitem(CATALOGUE, task, replace(CATALOGUE[task], version=7))
    with pytest.raises(ValueError, match=rf"{policy}\.safetensors was made for {task} v0, .* v7"):
        soccer_policies.load(policy)
