"""A wheel, built from the source archive, in a new environment far from the clone."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from markdown_pages import ROOT, blocks_of

SOURCES = {
    "soccer_envs": ROOT / "soccer_envs",
    "soccer_policies": ROOT / "policies" / "soccer_policies",
    "soccer_train": ROOT / "train",
}
SESSION = ("PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")


def build(builder, project, version, folder):
    [built] = builder(str(project)).build(directory=str(folder), versions=[version])
    return built


def unpack_source(folder):
    shutil.unpack_archive(build(SdistBuilder, ROOT, "standard", folder), folder)
    return next(folder.glob("*/"))


class Environment:
    """Our packages come from the wheel. The others are borrowed, to spare downloading them."""

    def __init__(self, folder, wheel):
        venv.create(folder / "env", symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", dict.fromkeys(("base", "platbase"), folder / "env"))
        self.folder, self.scripts, self.site = folder, paths["scripts"], Path(paths["purelib"])
        install = ["install", "--quiet", "--no-deps", "--no-index", "--no-compile", wheel]
        subprocess.run(
            [sys.executable, "-m", "pip", "--python", folder / "env", *install], check=True
        )
        (self.site / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def run(self, program, *arguments, status=0):
        variables = {name: value for name, value in os.environ.items() if name not in SESSION}
        done = subprocess.run(
            [shutil.which(program, path=self.scripts), *arguments],
            cwd=self.folder,
            env={**variables, "LC_ALL": "C"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    return build(WheelBuilder, unpack_source(folder), "standard", folder)


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("user") / "Données d'été"
    environment = Environment(folder, wheel)
    # The other tests have compiled these already. The small kernels are compiled anew.
    for kernel in ROOT.glob("soccer_envs/runner/__pycache__/*.nb?"):
        if "reset" not in kernel.name:
            (cache := environment.site / kernel.parent.relative_to(ROOT)).mkdir(exist_ok=True)
            shutil.copy(kernel, cache)
    return environment


def test_it_holds_the_three_packages_and_a_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    metadata = {name for name in held if ".dist-info/" in name}
    assert held - metadata == {
        f"{package}/{path.relative_to(folder).as_posix()}"
        for package, folder in SOURCES.items()
        for pattern in ("*.py", "py.typed", "*.safetensors")
        for path in folder.rglob(pattern)
    }
    assert {"soccer_envs/py.typed", "soccer_policies/shipped/hassle.safetensors"} < held
    assert any(name.endswith("LICENSE") for name in metadata)


def test_the_main_job_runs_and_the_readmes_snippets_follow(installed):
    installed.run("soccer-train", "hassle", "--steps", "20000", "--eval-episodes", "20")
    run = installed.folder / "runs" / "hassle-1"
    assert json.loads((run / "metrics.json").read_text("utf-8"))["eval_episodes"] == 20
    code = "".join(block.code for block in blocks_of(ROOT / "README.md", "python"))
    assert code
    afterwards = """
import sys, soccer_envs, soccer_policies, soccer_train
for package in (soccer_envs, soccer_policies, soccer_train):
    assert package.__path__[0].startswith(sys.prefix), package
soccer_policies.load("runs/hassle-1")
"""
    installed.run("python", "-c", code + afterwards)


def test_the_command_lists_its_scripts(installed):
    assert "hassle" in installed.run("soccer-train", "--help")
    refusal = installed.run("soccer-train", "hasle", status=1)
    assert "'hasle'" in refusal and "hassle" in refusal and "Traceback" not in refusal


def test_a_missing_extra_names_a_command_that_needs_no_clone(installed):
    code = "from soccer_envs.extras import import_extra; import_extra('absent', 'formation')"
    assert 'pip install "artlib>=' in installed.run("python", "-c", code, status=1)


def test_an_editable_install_follows_the_clones_scripts(tmp_path):
    clone = unpack_source(tmp_path)
    environment = Environment(tmp_path / "user", build(WheelBuilder, clone, "editable", tmp_path))
    (clone / "train" / "hassle.py").write_text("print('Edited')")
    assert environment.run("soccer-train", "hassle").strip() == "Edited"
